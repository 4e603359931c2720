package online

import (
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
)

// relayTime is how long signals go through other members alone, and maxBackoff the longest pause between two dials.
const relayTime, maxBackoff = 8 * time.Second, 4 * time.Second

// reconnector makes new links in a running match, by two means. Where a third member hears
// both ends, it relays their signals. Where none does, a peer dials the other's own
// signalling endpoint. A silent link stays open meanwhile, and whichever works first is used.
type reconnector struct {
	*node
	retries [wire.MaxMembers]retry
}

// retry paces the attempts to link to one member.
type retry struct {
	dialAt       time.Time
	calls, dials int
	dialing      bool
}

func newReconnector(n *node) *reconnector {
	r := &reconnector{node: n}
	for seat := range r.retries {
		r.retries[seat].dialAt = time.Now().Add(silentAfter)
	}
	return r
}

// sweep tries to reach every member who is not heard, and has not left for good.
func (r *reconnector) sweep(now time.Time, left wire.Set) {
	present := r.links.present(now)
	for seat := range wire.Member(wire.MaxMembers) {
		key, retry := r.game.members[seat].key, &r.retries[seat]
		switch {
		case key == wire.Key{} || seat == r.game.seat || left.Has(seat):
		case present.Has(seat):
			retry.calls, retry.dials = 0, 0
			retry.dialAt = now
			if r.game.seat < seat { // so that two who lose each other do not both dial at once
				retry.dialAt = now.Add(silentAfter)
			}
			r.links.hangUpAll(func(l *link) bool { return l.callee == key && l.stage == rtc.Signalling })
		default:
			r.reconnect(seat, now)
		}
	}
}

func (r *reconnector) reconnect(seat wire.Member, now time.Time) {
	m, retry := &r.game.members[seat], &r.retries[seat]
	due := func(relayed bool) bool {
		unfinished := func(l *link) bool { return l.callee == m.key && !l.seated && (l.route.conn == nil) == relayed }
		return r.links.wantsAnother(r.links.all(unfinished), now)
	}
	relays := r.links.all(func(l *link) bool { return l.toPlayer() && l.fresh(now) && l.hears.Has(seat) })
	// The other end sees the same relays, so one of the two can leave it to the other.
	if len(relays) > 0 && r.game.seat > seat && due(true) {
		via := relays[retry.calls%len(relays)].remote.key
		retry.calls++
		r.links.call(route{via: via, to: m.key, call: rand.Uint32()}, time.Duration(retry.calls)*time.Second)
	}
	// A relay that swallows the signals must not be the end of it.
	if len(relays) > 0 && retry.dialAt.Before(now) && retry.dials == 0 {
		retry.dials = 1
		retry.dialAt = now.Add(relayTime)
	}
	if len(m.endpoints) > 0 && !retry.dialing && now.After(retry.dialAt) && due(false) {
		retry.dialing = true
		r.links.dial(r.endpoint.locate(m.endpoints), func(d dialResult) error {
			r.onDialed(seat, d)
			return nil // why a dial failed changes nothing
		})
	}
}

func (r *reconnector) onDialed(seat wire.Member, d dialResult) {
	retry, now := &r.retries[seat], time.Now()
	retry.dials++
	retry.dialing = false
	retry.dialAt = now.Add(min(time.Duration(retry.dials)*time.Second, maxBackoff))
	switch {
	case d.conn == nil:
	case r.links.present(now).Has(seat):
		d.conn.Close()
	default:
		retry.dialAt = now.Add(maxBackoff)
		r.links.attach(d.conn)
		r.links.call(route{conn: d.conn, peer: wire.Host}, d.took).callee = r.game.members[seat].key
	}
}
