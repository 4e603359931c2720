package lobby

import (
	"errors"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/setup"
)

// savedParty has the seats of Ann, Bo, Cy and a computer, of which the host takes Bo's.
func savedParty(t *testing.T, names ...string) *party {
	p := newParty(t, 6)
	p.must(p.room.Arrange(Reopen([]setup.Seat{
		{Name: "Ann", Colour: 5}, {Name: "Bo", Team: 1}, {Name: "Cy", Team: 1, Colour: 2}, {Computer: true, Colour: 3},
	}), 1, true))
	p.invite(names...)
	return p
}

func TestPlayersOfASavedMatchGetTheirOldSeats(t *testing.T) {
	savedParty(t, "Bo", "Cy", "Ann").requireSeating("Ann,Bo,Cy,")
	savedParty(t, "Renamed", "Cy").requireSeating(",Renamed,Cy,")
	savedParty(t, "Bo", "New", "Ann").requireSeating("Ann,Bo,New,")
}

func TestASavedMatchStartsOnlyWithEverySeatTaken(t *testing.T) {
	p := savedParty(t, "Bo", "New")
	p.guests[1].TakeSeat(1)
	p.guests[1].TakeSeat(200)
	p.guests[1].TakeSeat(2)
	p.allReady()
	p.requireSeating(",Bo,New,")
	requireError(t, p.room.Start(0), "waiting for Ann")
	p.must(p.room.Change(Change{0, Level, 2}))
	p.start()
	if seats := p.room.State().Seats; len(seats) != 4 || seats[0].Colour != 5 || seats[2].Team != 1 {
		t.Errorf("got %+v", seats)
	}
}

func TestASavedMatchKeepsItsMapSeatsAndSides(t *testing.T) {
	p := savedParty(t, "Bo", "Ann")
	for _, err := range []error{
		p.room.Change(Change{3, Vacancy, int32(Closed)}), p.room.Change(Change{0, Team, 1}),
		p.room.SetOptions("x"), p.room.SetContent(nil, 4),
	} {
		if !errors.Is(err, errSaved) {
			t.Errorf("got %v", err)
		}
	}
	p.guests[1].Choose(Team, 1)
	p.requireSeating("Ann,Bo,,")
	if p.room.State().Seats[0].Team != 0 {
		t.Error("a guest changed sides")
	}
}

func TestARematchKeepsTheSeatsForThoseWhoHadThem(t *testing.T) {
	first := newParty(t, 4, "Ann", "Bo", "Cy")
	first.guests[1].Choose(Colour, 6)
	first.guests[0].TakeSeat(3)
	first.start()

	p := newParty(t, 4)
	p.must(p.room.Arrange(first.room.State().Seats, 3, false))
	p.invite("Ann", "Cy", "New", "Bo")
	p.requireSeating("New,Bo,Cy,Ann")
	if p.room.State().Seats[1].Colour != 6 {
		t.Errorf("got %+v", p.room.State().Seats)
	}
	p.start()
}
