//go:build !js

package signaling

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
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
		maps.DeleteFunc(qs.byNetwork, func(_ netip.Prefix, q *quota) bool { return q.sockets+q.rooms == 0 && now.Sub(q.seen) > forgetAfter })
		if qs.swept = now; len(qs.byNetwork) == 0 {
			qs.byNetwork = map[netip.Prefix]*quota{} // a map never shrinks
		}
	}
	q := qs.byNetwork[Network(origin)]
	if q == nil {
		if len(qs.byNetwork) == maxQuotas {
			return nil, errors.New("the server is too busy: try again in two minutes")
		}
		q = &quota{dials: rate.NewLimiter(dialRate, dialBurst), guesses: rate.NewLimiter(guessRate, guessBurst)}
		qs.byNetwork[Network(origin)] = q
	}
	switch q.seen = now; {
	case q.sockets == maxSocketsEach:
		return nil, fmt.Errorf("the server takes %d connections from one address, and has them from yours", maxSocketsEach)
	case !q.dials.AllowN(now, 1):
		return nil, errors.New("your address has connected too often: try again in a moment")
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
		return errors.New("too many wrong codes have come from your address: try again in five seconds")
	case !right:
		q.guesses.AllowN(now, 1)
		q.lastGuess = code
	}
	return nil
}
