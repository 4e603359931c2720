package online

import (
	"context"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
)

// Each step of a link's set-up repeats what is lost after a pause that doubles. On a lossy line a few
// attempts therefore stall, while most get through in seconds. So none is given up while it gets on,
// one that stalls is joined by another, and whichever is ready first is used.
const (
	// An attempt has stalled after minStall and as long again as its last step took, up to maxStall.
	minStall, maxStall = 3 * time.Second, 12 * time.Second
	// maxAttempts may be under way to one peer by one means.
	maxAttempts = 4
	// hopelessAfter is how long a line that is of no use yet may stand still.
	hopelessAfter = 30 * time.Second
)

// progress is how a line's set-up is getting on.
type progress struct {
	stage    rtc.Stage
	movedAt  time.Time
	lastStep time.Duration
}

func (p *progress) move(now time.Time) { p.movedAt, p.lastStep = now, now.Sub(p.movedAt) }

func (p *progress) stalled(now time.Time) bool {
	return now.Sub(p.movedAt) > min(minStall+p.lastStep, maxStall)
}

func (p *progress) hopeless(now time.Time) bool { return now.Sub(p.movedAt) > hopelessAfter }

func (b *switchboard) noteProgress(now time.Time) {
	for _, l := range b.lines {
		if stage := b.mesh.Stage(l.id); stage > l.stage {
			l.stage = stage
			l.move(now)
		}
	}
}

// wantsAnother reports whether an attempt is due beside these, and makes room for it.
func (b *switchboard) wantsAnother(attempts []*line, now time.Time) bool {
	if slices.ContainsFunc(attempts, func(l *line) bool { return !l.stalled(now) }) {
		return false
	}
	if len(attempts) < maxAttempts {
		return true
	}
	// One that has been answered goes on checking, and is the first to notice the end of an outage.
	unanswered := slices.IndexFunc(attempts, func(l *line) bool { return l.stage == rtc.Calling })
	if unanswered >= 0 {
		b.hangUp(attempts[unanswered])
	}
	return unanswered >= 0
}

// dialed is the outcome of dialling a peer's hubs.
type dialed struct {
	hub  *signaling.Conn
	err  error
	took time.Duration
	then func(dialed) error
}

// dial tries the addresses in the background, and has then called on the session's goroutine.
func (b *switchboard) dial(addresses []string, then func(dialed) error) {
	go func() {
		began := time.Now()
		hub, err := dialAny(b.open, addresses)
		select {
		case b.dialed <- dialed{hub, err, time.Since(began), then}:
		case <-b.open.Done():
		}
	}()
}

// dialAny returns the first of the hubs that answers, or else the last failure.
func dialAny(ctx context.Context, addresses []string) (*signaling.Conn, error) {
	answers := make(chan dialed, len(addresses))
	for _, address := range addresses {
		go func() {
			hub, err := signaling.Dial(ctx, address)
			answers <- dialed{hub: hub, err: err}
		}()
	}
	var answer dialed
	rest := len(addresses)
	for ; rest > 0 && answer.hub == nil; rest-- {
		answer = <-answers
	}
	go func() {
		for range rest {
			if late := <-answers; late.hub != nil {
				late.hub.Close()
			}
		}
	}()
	return answer.hub, answer.err
}
