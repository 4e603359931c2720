package lockstep

import (
	"crypto/ed25519"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	ms     = time.Millisecond
	period = 100 * ms
)

// table is a match of scripted players on a simulated network.
type table struct {
	*netsim.Network
	t       *testing.T
	players []*player
	// early lists the turns that ran before the AckAck allowed them.
	early []string
	// cheated says that not all play by the rules, so packets may be refused.
	cheated bool
}

// player drives a session as the package comment says, and watches it from outside.
type player struct {
	*Session
	table  *table
	quitAt wire.Turn // zero: never
	pad    int       // extra bytes in each bundle
	dead   bool
	exits  bool // switch off when done, as a program would

	sealedAt []time.Duration
	turns    []Turn
	ranAt    []time.Duration
	sent     int
	// told[m][a] is how far m has told this player that it holds a's bundles.
	told [wire.MaxMembers][wire.MaxMembers]wire.Turn
	// sabotage, if set, runs before each look at the next turn.
	sabotage func(*Session)
}

func newTable(t *testing.T, seed uint64, members int, delay time.Duration) *table {
	tb := &table{Network: netsim.New(seed), t: t}
	first := FirstEpoch([32]byte{}, wire.Set(1<<members-1))
	for m := range wire.Member(members) {
		c := Config{Epoch: first, Self: m, Keys: keyring(m), Period: period, Delay: delay}
		tb.players = append(tb.players, &player{Session: New(0, c), table: tb})
		tb.Attach(m, tb.players[m])
	}
	return tb
}

var privateKeys = sync.OnceValue(func() (keys [wire.MaxMembers]ed25519.PrivateKey) {
	for m := range keys {
		keys[m] = ed25519.NewKeyFromSeed(slices.Repeat([]byte{byte(m)}, ed25519.SeedSize))
	}
	return keys
})

func keyring(self wire.Member) *wire.Keyring {
	k := &wire.Keyring{Private: privateKeys()[self]}
	for m, key := range privateKeys() {
		k.Public[m] = wire.Key(key[ed25519.SeedSize:])
	}
	return k
}

// roughTable lets the seed pick the members and each link's faults.
func roughTable(t *testing.T, seed uint64) *table {
	r := rand.New(rand.NewPCG(seed, 1))
	tb := newTable(t, seed, 2+r.IntN(7), time.Duration(r.IntN(400))*ms)
	for _, from := range tb.players {
		for _, to := range tb.players {
			tb.Set(from.self, to.self, netsim.Conditions{
				Loss: r.IntN(40), Repeat: r.IntN(30),
				Delay: time.Duration(r.IntN(150)) * ms, Jitter: time.Duration(r.IntN(300)) * ms,
			})
		}
	}
	return tb
}

func (p *player) payload(turn int) []byte {
	return append(fmt.Appendf(nil, "%d@%d", p.self, turn), make([]byte, p.pad)...)
}

func (p *player) Deliver(now time.Duration, d wire.Datagram) {
	if err := p.Receive(now, d.From, d.Data); err != nil && !p.table.cheated {
		p.table.t.Fatalf("member %d refused an honest packet from %d: %v", p.self, d.From, err)
	}
	packet, _ := wire.DecodePacket(d.Data)
	for author, held := range packet.Held {
		p.told[d.From][author] = max(p.told[d.From][author], held)
	}
}

func (p *player) Advance(now time.Duration) []wire.Datagram {
	for p.SealDue(now) {
		p.sealedAt = append(p.sealedAt, now)
		if turn := len(p.sealedAt); wire.Turn(turn) == p.quitAt {
			p.Quit(p.payload(turn))
		} else {
			p.Seal(p.payload(turn))
		}
	}
	if p.sabotage != nil {
		p.sabotage(p.Session)
	}
	if turn, ok := p.Next(now); ok {
		p.turns, p.ranAt = append(p.turns, turn), append(p.ranAt, now)
		if turn.Epoch == p.epoch.Tag() && p.epoch.Opened == 0 { // a reconfiguration needs no receipts
			p.auditKnowledge(turn)
		}
	}
	if len(p.table.early) > 0 {
		p.table.Attach(p.self, nil) // its invariants are gone
		return nil
	}
	out := p.Outgoing(now)
	for _, d := range out {
		p.sent += len(d.Data)
	}
	if p.exits && p.Done() {
		p.table.Attach(p.self, nil)
	}
	return out
}

// auditKnowledge judges by the packets that were delivered, not by what the
// session believes.
func (p *player) auditKnowledge(turn Turn) {
	for m := range turn.Members.Without(p.self).All() {
		for author := range turn.Members.All() {
			if p.told[m][author] < turn.Number {
				p.table.early = append(p.table.early, fmt.Sprintf(
					"member %d ran turn %d without knowing that %d holds the bundle of %d", p.self, turn.Number, m, author))
			}
		}
	}
}

// play runs until each player has run that many turns, or all of its own. It
// fails the test at the first turn that runs early.
func (tb *table) play(turns int) {
	tb.t.Helper()
	done := tb.RunUntil(10*time.Minute, func() bool {
		if len(tb.early) > 0 {
			tb.t.Fatal(tb.early[0])
		}
		behind := func(p *player) bool { return len(p.turns) < turns && !p.finished() && !p.dead }
		return !slices.ContainsFunc(tb.players, behind)
	})
	if !done {
		tb.t.Fatalf("the match is stuck before turn %d", turns)
	}
}

// requireScript checks that all ran the same turns, as far as each came, and in
// them exactly what was sealed, once and in order.
func (tb *table) requireScript() {
	tb.t.Helper()
	longest := slices.MaxFunc(tb.players, func(a, b *player) int { return len(a.turns) - len(b.turns) }).turns
	var count [wire.MaxMembers]int
	for i, turn := range longest {
		for m := range turn.Members.All() {
			author := tb.players[m]
			count[m]++
			want := wire.Bundle{Payload: author.payload(count[m]), Quit: wire.Turn(count[m]) == author.quitAt}
			if !reflect.DeepEqual(turn.Bundles[m], want) {
				tb.t.Fatalf("turn %d has %+v of member %d, want %+v", i+1, turn.Bundles[m], m, want)
			}
		}
		for _, p := range tb.players {
			if i < len(p.turns) && (p.turns[i].Number != wire.Turn(i+1) || !reflect.DeepEqual(p.turns[i], turn)) {
				tb.t.Fatalf("member %d ran %+v, and another %+v", p.self, p.turns[i], turn)
			}
		}
	}
}

func eachSeed(t *testing.T, seeds uint64, f func(t *testing.T, seed uint64)) {
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { f(t, seed) })
	}
}
