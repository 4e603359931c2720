package lobby

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/net/wire"
)

// party is a room and its guests, with the messages on their way between them.
type party struct {
	t        *testing.T
	now      time.Duration
	room     *Room
	guests   []*Guest // by peer
	errs     []error
	up, down [][][]byte
	apart    [2]wire.Peer // a pair without a link
	frozen   map[int]bool
}

func newParty(t *testing.T, starts int, names ...string) *party {
	p := &party{t: t, room: NewRoom("v1"), frozen: map[int]bool{}}
	p.must(p.room.SetContent([]byte("valley"), starts))
	p.invite(names...)
	return p
}

func (p *party) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// invite has them join one after the other. A name that ends in a question mark comes to watch.
func (p *party) invite(names ...string) {
	for _, name := range names {
		p.join("v1", name)
		p.settle()
	}
}

func (p *party) join(version, name string) int {
	name, watch := strings.CutSuffix(name, "?")
	p.guests = append(p.guests, NewGuest(version, name, wire.Key{1, byte(len(p.guests))}, watch))
	p.errs = append(p.errs, nil)
	p.up, p.down = append(p.up, nil), append(p.down, nil)
	return len(p.guests) - 1
}

// pass moves one message each way for one guest, and reports whether there was any.
func (p *party) pass(i int) bool {
	g, moved := p.guests[i], false
	if p.frozen[i] {
		return false
	}
	g.ReportLinks(func(other wire.Peer) bool { return p.apart != [2]wire.Peer{wire.Peer(i), other} })
	p.up[i] = append(p.up[i], g.outgoing()...)
	if len(p.up[i]) > 0 {
		_ = p.room.receive(p.now, wire.Peer(i), p.up[i][0]) // the guest is told
		p.up[i], moved = p.up[i][1:], true
	}
	for _, delivery := range p.room.outgoing() {
		if delivery.data != nil {
			p.down[delivery.to], moved = append(p.down[delivery.to], delivery.data), true
		}
	}
	if len(p.down[i]) > 0 {
		if err := g.receive(p.down[i][0]); err != nil {
			p.errs[i] = err
		}
		p.down[i], moved = p.down[i][1:], true
	}
	if bytes.Equal(g.wanted(), p.room.state.content[:]) {
		p.must(g.supply(p.room.content))
	}
	return moved
}

func (p *party) settle() {
	for moved := true; moved; {
		moved = false
		for i := range p.guests {
			moved = p.pass(i) || moved
		}
	}
}

func (p *party) wait(d time.Duration) {
	for end := p.now + d; p.now < end; p.settle() {
		p.now += 250 * time.Millisecond
		p.room.tick(p.now)
	}
}

func (p *party) allReady() {
	p.settle()
	for _, g := range p.guests {
		g.SetReady(true)
	}
	p.settle()
}

func (p *party) start() {
	p.t.Helper()
	p.allReady()
	p.must(p.room.Start(p.now))
	p.settle()
	if !p.room.State().Started {
		p.t.Fatalf("not started: %+v", p.room.State())
	}
}

// requireSeating compares the names in the seats and, after a bar, those of the spectators.
func (p *party) requireSeating(want string) {
	p.t.Helper()
	p.settle()
	var names []string
	state := p.guests[0].State()
	for _, seat := range state.Seats {
		names = append(names, seat.Name)
	}
	got := strings.Join(names, ",")
	for _, v := range state.Spectators {
		got += "|" + v.Name
	}
	if got != want {
		p.t.Errorf("the seats hold %q, want %q", got, want)
	}
}

func (p *party) requireLastLine(guest int, want string) {
	p.t.Helper()
	lines := p.guests[guest].Chat().Lines
	if len(lines) == 0 || !strings.Contains(lang.Message(lines[len(lines)-1].News), want) {
		p.t.Errorf("guest %d has heard %+v, and not %q last", guest, lines, want)
	}
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(lang.Error(err), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}
