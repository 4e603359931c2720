package battle

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/order"
)

// withPartners plays four against four. The screen takes seats 2 and 4 for people.
func (u *user) withPartners() *Battle {
	u.Settings.Hints = false
	u.Play(apptest.Teams(u.T))
	u.Step()
	b := u.battle()
	u.Await("the first turn", b.mayTalk)
	b.Setup.Seats = slices.Clone(b.Setup.Seats)
	for seat, name := range map[order.Seat]string{2: "Bo", 4: "Cy"} {
		b.Setup.Seats[seat].Computer, b.Setup.Seats[seat].Name = false, name
	}
	return b
}

// push clicks or taps controls.
func (u *user) push(names ...string) {
	if u.UI.Touch() {
		u.Touch(names...)
	} else {
		u.Click(names...)
	}
}

func (u *user) awaitHelpers(b *Battle, want order.Seats) {
	u.T.Helper()
	u.Await("the helpers to change", func() bool { return b.Frame().Players[b.Seat].Helpers == want })
}

func TestATileSharesControlWithOneAlly(t *testing.T) {
	onEveryScreen(t, func(_ *testing.T, u *user) {
		b := u.withPartners()
		u.push("Players", "seat 3/Share control")
		u.Read("Take control back")
		u.awaitHelpers(b, 1<<2)
		u.push("seat 3/Take control back")
		u.awaitHelpers(b, 0)
	})
}

func TestAKeySharesControlWithAllPeopleOnTheTeam(t *testing.T) {
	u := newUser(t)
	b := u.withPartners()
	u.Strike("Alt+J")
	u.awaitHelpers(b, 1<<2|1<<4)
	u.Read("may command your units")
	u.Strike("Alt+J")
	u.awaitHelpers(b, 0)
	u.Read("may no longer command your units")

	u, _ = inTeams(t)
	u.Strike("Alt+J")
	u.Read("No other person is on your team")
}
