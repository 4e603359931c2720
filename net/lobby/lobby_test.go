package lobby

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/net/wire"
)

// party is a room and its guests, with the messages on their way between them.
type party struct {
	t        *testing.T
	room     *Room
	guests   []*Guest // by peer
	errs     []error
	up, down [][][]byte
	apart    [2]wire.Peer // a pair without a link
}

func newParty(t *testing.T, seats int, names ...string) *party {
	p := &party{t: t, room: NewRoom("v1")}
	p.must(p.room.SetContent([]byte("valley"), MaxSeats))
	for range seats {
		p.must(p.room.AddSeat())
	}
	for _, name := range names {
		p.join("v1", name)
		p.settle()
	}
	return p
}

func (p *party) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *party) join(version, name string) int {
	p.guests = append(p.guests, NewGuest(version, wire.Peer(len(p.guests)), name, wire.Key{1, byte(len(p.guests))}))
	p.errs, p.up, p.down = append(p.errs, nil), append(p.up, nil), append(p.down, nil)
	return len(p.guests) - 1
}

// pass moves one message each way for one guest, and reports whether there was any.
func (p *party) pass(i int) bool {
	g, moved := p.guests[i], false
	g.ReportLinks(func(other wire.Peer) bool { return p.apart != [2]wire.Peer{g.self, other} })
	if p.up[i] = append(p.up[i], g.Outgoing()...); len(p.up[i]) > 0 {
		_ = p.room.Receive(g.self, p.up[i][0]) // the guest is told
		p.up[i], moved = p.up[i][1:], true
	}
	for _, letter := range p.room.Outgoing() {
		p.down[letter.To] = append(p.down[letter.To], letter.Data)
	}
	if len(p.down[i]) > 0 {
		if err := g.Receive(p.down[i][0]); err != nil {
			p.errs[i] = err
		}
		p.down[i], moved = p.down[i][1:], true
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

func (p *party) allReady() {
	p.settle()
	for _, g := range p.guests {
		g.SetReady(true)
	}
	p.settle()
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestEveryoneStartsWithTheSameSeatsAndContent(t *testing.T) {
	p := newParty(t, 5, "Ann", "Bo", "Bo")
	p.must(p.room.SetComputer(4, 2))
	p.guests[1].SetSide(0, 7)
	p.allReady()
	p.must(p.room.Start())
	p.settle()
	want := State{Started: true, Closed: wire.Set(0).With(3), Seats: []Seat{
		{Kind: Person, Name: "Ann", Key: wire.Key{1, 0}, Ready: true},
		{Kind: Person, Name: "Bo", Key: wire.Key{1, 1}, Ready: true, Peer: 1, Colour: 7},
		{Kind: Person, Name: "Bo 2", Key: wire.Key{1, 2}, Ready: true, Peer: 2, Team: 2, Colour: 2},
		{Kind: Computer, Level: 2, Team: 4, Colour: 4},
	}}
	for _, g := range p.guests {
		if content, _ := g.Content(); !reflect.DeepEqual(g.State(), want) || string(content) != "valley" {
			t.Errorf("peer %d has %+v and %q", g.self, g.State(), content)
		}
	}
}

func TestWhatKeepsAMatchFromStartingIsNamed(t *testing.T) {
	p := newParty(t, 3, "Ann")
	requireError(t, p.room.Start(), "second player")
	p.join("v1", "Bo")
	p.settle()
	requireError(t, p.room.Start(), "Bo is not ready")
	p.guests[1].SetSide(0, 1)
	p.allReady()
	requireError(t, p.room.Start(), "one team")
}

func TestAMatchStartsThoughTwoHaveNoLink(t *testing.T) {
	p := newParty(t, 3, "Ann", "Bo", "Cy")
	p.allReady()
	if detour := p.room.State().Detour(); detour != "" {
		t.Errorf("with all linked: %s", detour)
	}
	p.apart = [2]wire.Peer{2, 1}
	p.settle()
	if detour := p.guests[0].State().Detour(); !strings.Contains(detour, "Cy and Bo have no direct link") {
		t.Errorf("got %q", detour)
	}
	p.must(p.room.Start())
}

func TestReadyCountsOnlyForTheTermsThatWereSeen(t *testing.T) {
	for name, change := range map[string]func(*Room) error{
		"content":  func(r *Room) error { return r.SetContent([]byte("desert"), 4) },
		"team":     func(r *Room) error { return r.SetSide(1, 5, 1) },
		"computer": func(r *Room) error { return r.SetComputer(2, 0) },
	} {
		for _, crossing := range []bool{false, true} {
			p := newParty(t, 3, "Ann", "Bo")
			if p.guests[1].SetReady(true); !crossing {
				p.settle()
			}
			p.must(change(p.room))
			p.settle()
			if p.room.Start() == nil {
				t.Errorf("started after a change of %s (crossing: %v)", name, crossing)
			}
		}
	}
}

func TestARefusedGuestIsToldWhy(t *testing.T) {
	p := newParty(t, 2, "Ann")
	other := p.join("v2", "Old")
	first, second := p.join("v1", "Bo"), p.join("v1", "Cy")
	p.allReady()
	requireError(t, p.errs[other], "the host has v1, the guest v2")
	p.must(p.errs[first])
	requireError(t, p.errs[second], "lobby is full")

	p.must(p.room.Start())
	late := p.join("v1", "Di")
	p.settle()
	requireError(t, p.errs[late], "already started")
}

func TestAMalformedMessageCostsOnlyItsSenderTheSeat(t *testing.T) {
	for _, data := range [][]byte{nil, {2, 99}, message{kind: choice, team: 8}.encode(), message{kind: update}.encode()} {
		p := newParty(t, 3, "Ann", "Bo", "Cy")
		requireError(t, p.room.Receive(1, data), "lobby message")
		p.settle()
		requireError(t, p.errs[1], "lobby message")
		if seats := p.guests[2].State().Seats; seats[1].Kind != Open || seats[2].Name != "Cy" {
			t.Errorf("after %v the seats are %+v", data, seats)
		}
	}
}

func TestAGuestRefusesAnImpossibleState(t *testing.T) {
	for _, seat := range []Seat{{Kind: 9}, {Kind: Person, Colour: 8}, {Kind: Person, Unlinked: 2}, {Kind: Person, Peer: 5}} {
		g := newParty(t, 2, "Ann").guests[0]
		requireError(t, g.Receive(message{kind: update, state: State{Seats: []Seat{seat}}}.encode()), "lobby message")
	}
}

func TestASmallerMapDropsOpenSeatsButNoPlayer(t *testing.T) {
	p := newParty(t, 6, "Ann", "Bo")
	p.must(p.room.SetComputer(5, 1))
	requireError(t, p.room.SetContent([]byte("duel"), 2), "room for 2 players, and 3 seats")
	p.must(p.room.SetContent([]byte("trio"), 3))
	if s := p.room.State(); len(s.Seats) != 3 || !s.Full() {
		t.Errorf("the seats are %+v", s.Seats)
	}
	requireError(t, p.room.AddSeat(), "room for 3")
	requireError(t, p.room.RemoveSeat(1), "Bo has that seat")
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"\tAnn\r\n Lee\n":       "Ann Lee",
		"\x1b[31mred\u202e":     "[31mred",
		"\ufeff\x00":            "Player",
		"<b>玩家</b>":             "<b>玩家</b>",
		"a\xffb":                "a\ufffdb",
		strings.Repeat("é", 99): strings.Repeat("é", MaxName),
	} {
		if got := CleanName(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestAnyOrderOfEventsLeavesOneSaneLobby(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := newParty(t, 4, "Ann")
		for range 150 {
			i, seat, n := r.IntN(len(p.guests)), r.IntN(9), uint8(r.IntN(8))
			// Many of these are refused, which is part of the test.
			switch r.IntN(14) {
			case 0:
				p.join("v1", "Bo")
			case 1:
				p.room.Leave(wire.Peer(i + 1))
			case 2:
				p.guests[i].SetSide(n, uint8(seat))
			case 3:
				p.guests[i].SetReady(true)
			case 4:
				_, _ = p.room.AddSeat(), p.room.SetComputer(seat, n)
			case 5:
				_, _ = p.room.RemoveSeat(seat), p.room.SetOpen(int(n))
			case 6:
				_ = p.room.SetContent([]byte{n}, seat)
			case 7:
				_ = p.room.Start()
			default:
				p.pass(i)
			}
		}
		p.settle()
		p.requireAgreement(seed)
	}
}

func (p *party) requireAgreement(seed uint64) {
	state := p.room.State()
	colours, names := map[uint8]bool{}, map[string]bool{}
	for _, seat := range state.Seats {
		if colours[seat.Colour] || seat.Kind == Person && names[seat.Name] {
			p.t.Fatalf("seed %d: a colour or a name is there twice in %+v", seed, state.Seats)
		}
		colours[seat.Colour], names[seat.Name] = true, true
		if seat.Kind != Person {
			continue
		}
		g := p.guests[seat.Peer]
		if _, digest := g.Content(); !reflect.DeepEqual(g.State(), state) || !bytes.Equal(digest[:], p.room.digest[:]) {
			p.t.Fatalf("seed %d: peer %d has %+v, the room %+v", seed, g.self, g.State(), state)
		}
	}
}

func TestNobodyGetsASeatUnderAnothersKey(t *testing.T) {
	p := newParty(t, 3, "Ann")
	for _, key := range []wire.Key{p.room.State().Seats[0].Key, {}} {
		requireError(t, p.room.Receive(7, NewGuest("v1", 7, "Bo", key).Outgoing()[0]), "a key of its own")
	}
}
