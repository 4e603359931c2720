package lobby

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// act does something that a person, the clock or the network might. Much of it is refused, which is part of the test.
func (p *party) act(r *rand.Rand) {
	i, seat, n := r.IntN(len(p.guests)), r.IntN(9), r.IntN(9)
	g := p.guests[i]
	switch r.IntN(100) {
	case 0, 1, 2:
		p.join("v1", []string{"Bo", "bo", "Bo?"}[n%3])
	case 3:
		p.room.leave(wire.Peer(i + 1))
	case 4:
		_ = p.room.Kick(wire.Peer(i))
	case 5:
		g.Choose(Aspect(seat%3), int32(n))
	case 6:
		g.TakeSeat(seat)
	case 7:
		g.Watch()
	case 8:
		g.Say("hello")
	case 9:
		_ = p.room.Change(Change{seat, Aspect(r.IntN(8)), int32(n)})
	case 10:
		_ = p.room.SetContent([]byte{byte(n)}, seat)
	case 11:
		_ = p.room.SetOptions(string(rune('a' + n%2)))
		_ = p.room.SetAccess(Access{Watching: Watching{Admission: Admission(n / 4)}})
	case 12, 13:
		p.now += time.Duration(n) * time.Second
		p.room.tick(p.now)
	case 14, 15, 16, 17, 18, 19, 20, 21:
		g.SetReady(n > 0)
	case 22:
		p.allReady()
	case 23, 24, 25, 26:
		_ = p.room.Start(p.now)
	default:
		p.pass(i)
	}
}

func TestAnyOrderOfEventsLeavesOneSaneLobby(t *testing.T) {
	started, calledOff := 0, 0
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		p := newParty(t, 4, "Ann")
		for range 400 {
			before := p.room.State()
			p.act(r)
			state := p.room.State()
			p.requireSanity(seed, state)
			if before.Starting && !state.Starting && !state.Started {
				calledOff++
			}
			if before.Started && !reflect.DeepEqual(before, state) {
				t.Fatalf("seed %d: a started match changed from %+v to %+v", seed, before, state)
			}
		}
		p.settle()
		p.requireAgreement(seed)
		if p.room.State().Started {
			started++
		}
	}
	if started < 20 || started > 180 || calledOff < 20 {
		t.Errorf("%d started and %d were called off, which tests too little", started, calledOff)
	}
}

func (p *party) requireSanity(seed uint64, state State) {
	fail := func(what string) { p.t.Fatalf("seed %d: %s in %+v", seed, what, state) }
	for i, seat := range state.Seats {
		clashes := func(s Seat) bool { return s.Colour == seat.Colour || s.Start == seat.Start }
		if int(seat.Start) >= len(state.Seats) || slices.ContainsFunc(state.Seats[:i], clashes) {
			fail("a colour or a start is there twice")
		}
	}
	visitors := state.Attendees()
	for i, v := range visitors {
		clashes := func(o Attendee) bool { return o.Peer == v.Peer || skeleton(o.Name) == skeleton(v.Name) }
		if slices.ContainsFunc(visitors[:i], clashes) {
			fail("a person or a name is there twice")
		}
	}
	switch {
	case len(visitors) != len(p.room.guests) || state.Seats.Of(wire.Host) < 0:
		fail("somebody is lost")
	case state.Access.NoSpectators() && len(state.Spectators) > 0:
		fail("a spectator is left")
	case (state.Starting || state.Started) && state.Obstacle() != nil:
		fail("a start ignores an obstacle")
	}
}

func (p *party) requireAgreement(seed uint64) {
	state := p.room.State()
	if state.Starting {
		p.t.Fatalf("seed %d: a ready check that all have answered goes on", seed)
	}
	for _, v := range state.Attendees() {
		g := p.guests[v.Peer]
		var none []trip // round trips come with the next ping
		for _, v := range state.Attendees() {
			none = append(none, trip{peer: v.Peer})
		}
		encode := func(s State) string { return string(message{kind: update, state: s.withTrips(none)}.encode()) }
		if encode(g.State()) != encode(state) || g.digest != state.content || p.errs[v.Peer] != nil {
			p.t.Fatalf("seed %d: peer %d has %+v (%v), the room %+v", seed, g.self, g.State(), p.errs[v.Peer], state)
		}
	}
}

func FuzzNoMessageUpsetsARoomOrAGuest(f *testing.F) {
	for kind := range ping + 1 {
		f.Add(message{kind: kind, text: "v1", key: wire.Key{9}, state: State{Seats: Seats{{Present: true}}}}.encode())
	}
	f.Add([]byte("0"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p := newParty(t, 3, "Ann", "Bo", "Cy?")
		p.join("v1", "Di")
		for from := range wire.Peer(3) {
			p.frozen[int(from+1)] = p.room.receive(0, from+1, data) != nil // a refusal closes its link
		}
		p.settle()
		p.requireSanity(0, p.room.State())
		p.requireAgreement(0)
		if g := p.guests[0]; g.receive(data) == nil {
			_, _ = g.State().Obstacle(), g.State().MissingLink()
		}
	})
}
