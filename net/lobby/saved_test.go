package lobby

import (
	"errors"
	"strings"
	"testing"
)

// savedParty has the seats of Ann, Bo, Cy and a computer, of which the host takes Bo's.
func savedParty(t *testing.T, names ...string) *party {
	p := newParty(t, 0)
	p.must(p.room.Restore([]Seat{{Former: "Ann", Colour: 5}, {Former: "Bo", Team: 1}, {Former: "Cy", Team: 1, Colour: 2}, {Kind: Computer, Colour: 3}}, 1))
	for _, name := range names {
		p.join("v1", name)
		p.settle()
	}
	return p
}

func (p *party) requireSeating(want string) {
	p.t.Helper()
	var names []string
	for _, seat := range p.guests[0].State().Seats {
		names = append(names, seat.Name)
	}
	if got := strings.Join(names, ","); got != want {
		p.t.Errorf("the seats hold %q, want %q", got, want)
	}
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
	requireError(t, p.room.Start(), "waiting for Ann")
	p.must(p.room.SetComputer(0, 2))
	p.allReady()
	p.must(p.room.Start())
	if seats := p.room.State().Seats; len(seats) != 4 || seats[0].Colour != 5 || seats[2].Team != 1 {
		t.Errorf("got %+v", seats)
	}
}

func TestASavedMatchKeepsItsMapSeatsAndSides(t *testing.T) {
	p := savedParty(t, "Bo", "Ann")
	for _, err := range []error{p.room.AddSeat(), p.room.RemoveSeat(3), p.room.SetSide(0, 1, 1), p.room.SetContent(nil, 4)} {
		if !errors.Is(err, errSaved) {
			t.Errorf("got %v", err)
		}
	}
	p.guests[1].SetSide(1, 1)
	p.settle()
	if p.requireSeating("Ann,Bo,,"); p.room.State().Seats[0].Team != 0 {
		t.Error("a guest changed sides")
	}
}
