package online

import (
	"context"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
)

// Each step of a link's set-up repeats what is lost after a pause that doubles. Under heavy loss a few
// attempts therefore stall, while most get through in seconds. So none is given up while it gets on,
// one that stalls is joined by another, and whichever is ready first is used.
const (
	// An attempt has stalled after minStall and as long again as its last step took, up to maxStall.
	minStall, maxStall = 3 * time.Second, 12 * time.Second
	// maxAttempts may be under way to one peer by one means.
	maxAttempts = 4
	// setupTimeout is how long a link that is of no use yet may stand still.
	setupTimeout = 30 * time.Second
)

func (l *link) stalled(now time.Time) bool {
	return now.Sub(l.movedAt) > min(minStall+l.lastStep, maxStall)
}

func (l *link) timedOut(now time.Time) bool { return now.Sub(l.movedAt) > setupTimeout }

// wantsAnother reports whether an attempt is due beside these, and makes room for it.
func (s *linkSet) wantsAnother(attempts []*link, now time.Time) bool {
	if slices.ContainsFunc(attempts, func(l *link) bool { return !l.stalled(now) }) {
		return false
	}
	if len(attempts) < maxAttempts {
		return true
	}
	// One that has been answered goes on checking, and is the first to notice the end of an outage.
	unanswered := slices.IndexFunc(attempts, func(l *link) bool { return l.stage == rtc.Signalling })
	if unanswered >= 0 {
		s.hangUp(attempts[unanswered])
	}
	return unanswered >= 0
}

func (s *linkSet) add(r route) *link {
	s.renewPass()
	s.lastID++
	l := &link{id: s.lastID, route: r, heard: time.Now(), movedAt: time.Now()}
	s.list = append(s.list, l)
	return l
}

// call opens a link, whose first step is expected to take so long.
func (s *linkSet) call(r route, expected time.Duration) *link {
	l := s.add(r)
	l.called = true
	l.callee = r.to
	l.lastStep = expected
	s.mesh.Call(l.id)
	return l
}

// answer opens a link for an offer, or returns nil. Each endpoint and each relay has
// its own limit of unused links, so that strangers keep no member out.
func (s *linkSet) answer(r route, signal string, limit int) *link {
	if !rtc.IsOffer(signal) {
		return nil
	}
	unused := s.all(func(l *link) bool {
		return !l.seated && !l.confirmed && l.route.conn == r.conn && l.route.via == r.via
	})
	samePeer := filter(unused, func(l *link) bool { return l.route.to == r.to })
	if r.conn == nil && len(samePeer) >= maxAttempts {
		s.hangUp(samePeer[0])
	} else if len(unused) >= limit {
		return nil
	}
	return s.add(r)
}

// dialResult is the outcome of dialling a peer's signalling endpoints.
type dialResult struct {
	conn *signaling.Conn
	err  error
	took time.Duration
	then func(dialResult) error
}

// dial tries the addresses in the background, and has then called on the session's goroutine.
func (s *linkSet) dial(addresses []string, then func(dialResult) error) {
	go func() {
		began := time.Now()
		conn, err := dialAny(s.open, addresses)
		select {
		case s.dialed <- dialResult{conn, err, time.Since(began), then}:
		case <-s.open.Done():
		}
	}()
}

// dialAny returns the first of the endpoints that answers, or else the last failure.
func dialAny(ctx context.Context, addresses []string) (*signaling.Conn, error) {
	results := make(chan dialResult, len(addresses))
	for _, address := range addresses {
		go func() {
			conn, err := signaling.Dial(ctx, address)
			results <- dialResult{conn: conn, err: err}
		}()
	}
	var first dialResult
	rest := len(addresses)
	for ; rest > 0 && first.conn == nil; rest-- {
		first = <-results
	}
	go func() {
		for range rest {
			if late := <-results; late.conn != nil {
				late.conn.Close()
			}
		}
	}()
	return first.conn, first.err
}
