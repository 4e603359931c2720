package battle

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestTheHelpFindsEveryActionByItsName(t *testing.T) {
	u, _ := inSkirmish(t)
	u.Width, u.Height = 1024, 600
	u.Press(ebiten.KeyF1)
	u.Click("All")
	u.CheckLayout("all controls")
	for _, row := range actions.All {
		if row.Place&actions.InMatch == 0 || row.Series != "" && row.Number != 1 {
			continue
		}
		u.Fill("Search", row.Label())
		if want := row.Label() + " " + u.Keys.Name(row.Action); !u.Shows(want) {
			t.Errorf("want %q in %q", want, u.UI.Texts())
		}
	}
}

func TestTypingInTheHelpSearchesAndGivesNoOrders(t *testing.T) {
	u, b := inSkirmish(t)
	u.Press(ebiten.KeyF1)
	u.In.Typed, u.In.Pressed = []rune("IDLE factories"), []ebiten.Key{ebiten.KeyE}
	u.Step()
	if aimed, _ := b.Control.Aim(); !u.Shows("Idle factory /") || u.Shows("Quick save") || aimed != order.None {
		t.Errorf("the screen says %q, and %d is aimed", u.UI.Texts(), aimed)
	}
	u.Fill("Search", " ")
	u.Await("what is being composed to be found", func() bool {
		u.In.Composing = "quota"
		u.Frame(u.In)
		return u.Shows("Quota Alt+L")
	})
	u.In.Composing = ""
	u.Fill("Search", "zoom")
	u.Read("Wheel Zoom, out to the whole map")
	u.Fill("Search", "{{.Banana}}")
	u.Read("Nothing has the words “{{.Banana}}”")
	u.Click("Basics")
	u.Read("Middle drag")
	u.Press(ebiten.KeyF1)
	if u.Shows("Middle drag") {
		t.Error("F1 did not close it")
	}
}
