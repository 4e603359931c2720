package lobby

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
)

func TestEveryoneStartsWithTheSameSeatsOptionsAndContent(t *testing.T) {
	p := newParty(t, 5, "Ann", "Bo", "Bo", "Di?")
	for _, c := range []Change{{4, Level, 2}, {4, Style, 3}, {4, Bonus, 25}} {
		p.must(p.room.Change(c))
	}
	p.must(p.room.SetOptions("no fog"))
	p.guests[1].Choose(Team, 0)
	p.guests[1].Choose(Colour, 7)
	p.guests[1].Choose(Start, 3)
	p.start()
	const ms = time.Millisecond
	want := []setup.Seat{
		{Name: "Ann", Key: wire.Key{1, 0}},
		{Name: "Bo", Key: wire.Key{1, 1}, Colour: 7, Start: 3},
		{Name: "Bo 2", Key: wire.Key{1, 2}, Team: 2, Colour: 2, Start: 2},
		{Computer: true, Level: 2, Style: 3, Bonus: 25, Team: 4, Colour: 4, Start: 4},
	}
	for _, g := range p.guests {
		s := g.State()
		if bo := s.Seats[1]; bo.Peer != 1 || bo.RoundTrip != ms || !bo.Ready {
			t.Errorf("Bo's seat is %+v", bo)
		}
		content, _ := g.Content()
		if !s.Started || !reflect.DeepEqual(s.Seats.Taken(), want) || s.Options != "no fog" || string(content) != "valley" {
			t.Errorf("peer %d has %+v and %q", g.self, s, content)
		}
	}
}

func TestWhatKeepsAMatchFromStartingIsNamed(t *testing.T) {
	p := newParty(t, 3, "Ann")
	requireError(t, p.room.Start(0), "second player")
	p.invite("Bo")
	requireError(t, p.room.Start(0), "Bo is not ready")
	p.guests[1].Choose(Team, 0)
	p.allReady()
	requireError(t, p.room.Start(0), "one team")
}

func TestAMatchStartsThoughTwoHaveNoLink(t *testing.T) {
	p := newParty(t, 3, "Ann", "Bo", "Cy")
	if detour := lang.Message(p.room.State().MissingLink()); detour != "" {
		t.Errorf("with all linked: %s", detour)
	}
	p.apart = [2]wire.Peer{2, 1}
	p.settle()
	requireError(t, p.guests[0].State().MissingLink().Err(), "Cy and Bo have no direct link")
	p.start()
}

func TestReadyCountsOnlyForTheTermsThatWereSeen(t *testing.T) {
	changes := map[string]func(*Room) error{
		"content":    func(r *Room) error { return r.SetContent([]byte("desert"), 4) },
		"options":    func(r *Room) error { return r.SetOptions("no fog") },
		"password":   func(r *Room) error { return r.SetAccess(Access{Salt: Salt{1}}) },
		"spectators": func(r *Room) error { return r.SetAccess(Access{Watching: Watching{Admission: AdmitNone}}) },
		"delay":      func(r *Room) error { return r.SetAccess(Access{Watching: Watching{}.WithDelay(0)}) },
		"vacancy":    func(r *Room) error { return r.Change(Change{2, Vacancy, int32(Closed)}) },
	}
	for aspect := range Vacancy {
		changes[fmt.Sprint("aspect ", aspect)] = func(r *Room) error { return r.Change(Change{2, aspect, 1}) }
	}
	for name, change := range changes {
		for _, crossing := range []bool{false, true} {
			p := newParty(t, 3, "Ann", "Bo")
			p.guests[1].SetReady(true)
			if !crossing {
				p.settle()
			}
			p.must(change(p.room))
			p.settle()
			if p.room.Start(0) == nil {
				t.Errorf("started after a change of %s (crossing: %v)", name, crossing)
			}
		}
	}
}

func TestChatRoundTripsAndASpectatorsDepartureLeaveReadyAlone(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo", "Cy?")
	p.allReady()
	p.guests[2].Say("hello")
	p.wait(3 * time.Second)
	p.must(p.room.Kick(2))
	p.must(p.room.Start(p.now))
}

func TestARefusedGuestIsToldWhy(t *testing.T) {
	p := newParty(t, 2, "Ann")
	other := p.join("v2", "Old")
	first, second := p.join("v1", "Bo"), p.join("v1", "Cy")
	p.start()
	requireError(t, p.errs[other], "the host has v1, the guest v2")
	p.must(p.errs[first])
	requireError(t, p.errs[second], "lobby is full")
	p.invite("Di")
	requireError(t, p.errs[4], "already started")
}

func TestOfTwoSpectatorsWhoGrabTheLastSeatOneStaysOne(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo?", "Cy?")
	p.guests[1].TakeSeat(1)
	p.guests[2].TakeSeat(1)
	p.requireSeating("Ann,Bo|Cy")
	p.requireLastLine(2, "seat 2 is not open")
	p.guests[1].Watch()
	p.guests[2].TakeSeat(1)
	p.guests[0].Watch()
	p.requireSeating("Ann,Cy|Bo")
	p.requireLastLine(0, "the host keeps a seat")
}

func TestSpectatorsAreLimitedAndCanBeForbidden(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	for range wire.MaxSpectators + 1 {
		p.invite("Eye?")
	}
	requireError(t, p.errs[2+wire.MaxSpectators], "already has 8 spectators")
	p.must(p.room.SetAccess(Access{Watching: Watching{Admission: AdmitNone}}))
	p.guests[1].Watch()
	p.invite("Late?")
	p.requireSeating("Ann,Bo")
	for _, guest := range []int{2, 9, 11} {
		requireError(t, p.errs[guest], lang.Error(ErrNoSpectators))
	}
}

func TestAGuestTakesNobodysColourOrStartButTheHostMay(t *testing.T) {
	p := newParty(t, 3, "Ann", "Bo")
	before := p.room.State().Seats
	for _, aspect := range []Aspect{Colour, Start} {
		p.guests[1].Choose(aspect, 0)
		p.guests[1].Choose(aspect, 99)
	}
	p.settle()
	if !reflect.DeepEqual(p.room.State().Seats, before) {
		t.Errorf("a guest made it %+v", p.room.State().Seats)
	}
	p.must(p.room.Change(Change{0, Start, 1}))
	if s := p.room.State().Seats; s[0].Start != 1 || s[1].Start != 0 {
		t.Errorf("the host made it %+v", s)
	}
	requireError(t, p.room.Change(Change{1, Level, 1}), "Bo has that seat")
}

func TestAStartIsCalledOffByOneWhoLeavesWithdrawsOrIsSilent(t *testing.T) {
	for want, upset := range map[string]func(*party){
		"Cy has gone":        func(p *party) { p.room.leave(2) },
		"Cy is not ready":    func(p *party) { p.guests[2].SetReady(false) },
		"Cy does not answer": func(p *party) { p.frozen[2] = true },
		"set-up has changed": func(p *party) { p.guests[2].Choose(Team, 5) },
	} {
		p := newParty(t, 3, "Ann", "Bo", "Cy")
		p.allReady()
		p.must(p.room.Start(p.now))
		upset(p)
		p.wait(checkTimeout + time.Second)
		if s := p.guests[1].State(); s.Started || s.Starting || s.Obstacle() == nil {
			t.Errorf("%s, and yet: %+v", want, s)
		}
		p.requireLastLine(1, want)
		p.room.leave(2)
		p.start()
	}
}

func TestAnOldEchoDoesNotAnswerAReadyCheck(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	p.allReady()
	p.room.tick(p.now)
	p.pass(1) // its pong is on its way
	p.guests[1].SetReady(false)
	p.must(p.room.Start(p.now))
	p.settle()
	if p.room.State().Started {
		t.Error("it started without Bo")
	}
}

func TestRoundTripsAreMeasuredAndSilenceCostsTheSeat(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	trip := func() time.Duration { return p.guests[0].State().Seats[1].RoundTrip }
	p.room.tick(p.now)
	p.now += 80 * time.Millisecond
	p.settle()
	if trip() != 80*time.Millisecond {
		t.Errorf("the round trip is %v", trip())
	}
	p.frozen[1] = true
	p.wait(10 * time.Second)
	if trip() < 7*time.Second {
		t.Errorf("after a silence, the round trip is %v", trip())
	}
	p.wait(silenceLimit)
	p.requireSeating("Ann,")
	p.requireLastLine(0, "Bo has timed out")
}

func TestAKickedGuestIsToldAndHearsNoMore(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo")
	requireError(t, p.room.Kick(wire.Host), "no such guest")
	p.must(p.room.Kick(1))
	p.must(p.room.SetAccess(Access{Token: Secret{7}}))
	p.guests[1].Say("wait")
	p.requireSeating("Ann,")
	p.requireLastLine(0, "Bo was removed")
	requireError(t, p.errs[1], lang.Error(ErrKicked))
	if p.guests[1].State().Access.Token == (Secret{7}) {
		t.Error("it was sent the new pass")
	}
}

func TestChatReachesAllAtALimitedRate(t *testing.T) {
	p := newParty(t, 2, "Ann", "Bo", "Cy?")
	p.guests[1].Say(" \x00 ")
	for range lineBurst + 3 {
		p.guests[1].Say("<b>\x1b[2Jhi\u202e\n你好")
	}
	p.settle()
	chat := p.guests[2].Chat()
	if chat.Count != lineBurst || !reflect.DeepEqual(chat.Lines[0], Line{Peer: 1, Name: "Bo", Text: "<b>[2Jhi 你好"}) {
		t.Errorf("got %+v", chat)
	}
	p.requireLastLine(1, "too fast")
	for range 2 * keptLines {
		p.guests[1].Say(strings.Repeat("é", 999))
		p.wait(lineEvery)
	}
	if lines := p.guests[0].Chat().Lines; len(lines) != keptLines || lines[0].Text != strings.Repeat("é", MaxLine) {
		t.Errorf("%d lines are kept, the first %q", len(lines), lines[0].Text)
	}
}

func TestAFloodOrAMalformedMessageCostsOnlyItsSenderTheSeat(t *testing.T) {
	for _, data := range [][]byte{
		nil, {messageFormat, 99}, message{kind: choice, change: Change{Aspect: Bonus}}.encode(),
		message{kind: update}.encode(), message{kind: links}.encode(),
	} {
		p := newParty(t, 3, "Ann", "Bo", "Cy")
		for i := 0; i <= messageBurst && p.room.receive(0, 1, data) == nil; i++ {
			p.room.outgoing()
		}
		p.requireSeating("Ann,,Cy")
		requireError(t, p.errs[1], "lobby message")
	}
}

func TestAGuestRefusesAnImpossibleState(t *testing.T) {
	for _, seat := range []Seat{
		{Closed: true}, {unlinked: 2}, {Peer: 5},
		{Seat: setup.Seat{Computer: true}}, {Seat: setup.Seat{Colour: 8}}, {Seat: setup.Seat{Start: 1}},
	} {
		g := newParty(t, 2, "Ann").guests[0]
		seat.Present = true
		requireError(t, g.receive(message{kind: update, state: State{Seats: Seats{seat}}}.encode()), "lobby message")
	}
}

func TestASmallerMapDropsSeatsButNoPerson(t *testing.T) {
	p := newParty(t, 6, "Ann", "Bo", "Cy")
	p.must(p.room.Change(Change{5, Level, 1}))
	requireError(t, p.room.SetContent([]byte("duel"), 2), "room for 2 players, and 3 people")
	p.must(p.room.SetContent([]byte("quartet"), 4))
	if s := p.room.State(); len(s.Seats) != 4 || s.Seats[3].Kind() != Computer || s.Seats[3].Start != 3 {
		t.Errorf("the seats are %+v", s.Seats)
	}
}

func TestNobodyGetsASeatUnderAnothersKey(t *testing.T) {
	p := newParty(t, 3, "Ann")
	for _, key := range []wire.Key{p.room.State().Seats[0].Key, {}} {
		requireError(t, p.room.receive(0, 7, NewGuest("v1", "Bo", key, false).outgoing()[0]), "a key of its own")
	}
}
