//go:build !js

package signaling

import (
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/ackack-rts/ackack/sim/msg"
)

// What one address may ask of a server. A whole LAN party may be behind it.
const (
	maxSocketsEach = 256
	// Each of these has a burst, and then a rate in one second.
	dialBurst, dialRate   = 256, 10
	guessBurst, guessRate = 20, 0.2

	// forgetAfter is when an idle address has its bursts back, and needs no record.
	forgetAfter = 2 * time.Minute
	maxQuotas   = 1 << 16
)

// quota is what one address uses.
type quota struct {
	sockets, rooms int
	dials, guesses *rate.Limiter
	lastGuess      string
	seen           time.Time
}

// quotas has a quota for each address that was seen lately.
type quotas struct {
	byNetwork map[netip.Prefix]*quota
	swept     time.Time
}

// Network returns what counts as one caller: an IPv4 address, or the /64 in
// which an IPv6 host can pick any.
func Network(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap().WithZone("")
	return netip.PrefixFrom(ip, min(ip.BitLen(), 64)).Masked()
}

// connect counts one more socket, or says why not.
func (qs *quotas) connect(origin netip.Addr, now time.Time) (*quota, error) {
	if now.Sub(qs.swept) > forgetAfter/4 {
		maps.DeleteFunc(qs.byNetwork, func(_ netip.Prefix, q *quota) bool {
			return q.sockets+q.rooms == 0 && now.Sub(q.seen) > forgetAfter
		})
		qs.swept = now
		if len(qs.byNetwork) == 0 {
			qs.byNetwork = map[netip.Prefix]*quota{} // a map never shrinks
		}
	}
	q := qs.byNetwork[Network(origin)]
	if q == nil {
		if len(qs.byNetwork) == maxQuotas {
			return nil, msg.Error("signaling.server_busy")
		}
		q = &quota{dials: rate.NewLimiter(dialRate, dialBurst), guesses: rate.NewLimiter(guessRate, guessBurst)}
		qs.byNetwork[Network(origin)] = q
	}
	q.seen = now
	switch {
	case q.sockets == maxSocketsEach:
		return nil, msg.Error("signaling.too_many_sockets", msg.Int("Limit", maxSocketsEach))
	case !q.dials.AllowN(now, 1):
		return nil, msg.Error("signaling.too_many_dials")
	}
	q.sockets++
	return q, nil
}

// guess counts a code that leads nowhere, unless it is the same one again. Past
// the limit a right code is refused as well, or trying them all would go on working.
func (q *quota) guess(code string, right bool, now time.Time) error {
	switch {
	case code == q.lastGuess:
	case q.guesses.TokensAt(now) < 1:
		return msg.Error("signaling.too_many_guesses")
	case !right:
		q.guesses.AllowN(now, 1)
		q.lastGuess = code
	}
	return nil
}
