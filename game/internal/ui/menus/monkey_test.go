package menus

import (
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/render/widget"
)

// monkey gives input that no person would, and no device could.
type monkey struct {
	*user
	*rand.Rand
}

func (m monkey) aim() {
	m.In.X, m.In.Y = (m.Float64()*1.2-0.1)*float64(m.Width), (m.Float64()*1.2-0.1)*float64(m.Height)
	if controls := m.UI.Controls(); len(controls) > 0 && m.IntN(2) == 0 {
		p := controls[m.IntN(len(controls))].Rect.Middle()
		m.In.X, m.In.Y = p.X*m.UI.Pixels(), p.Y*m.UI.Pixels()
	}
}

func (m monkey) mash() {
	button := func() widget.Button {
		return widget.Button{Down: m.IntN(2) == 0, Pressed: m.IntN(3) == 0, Released: m.IntN(3) == 0}
	}
	text := func() string {
		return []string{"", "", "a", " ", "戦車", "سلام", "\u0301\u202e\n", "\xff"}[m.IntN(8)]
	}
	m.aim()
	in := &m.In
	in.Left, in.Right = button(), button()
	in.Middle = button()
	in.Wheel = m.NormFloat64()
	in.Swipe = widget.Point{X: 50 * m.NormFloat64(), Y: 50 * m.NormFloat64()}
	in.Spread = m.NormFloat64() / 4
	in.Shift = m.IntN(4) == 0
	in.Control, in.Alt = m.IntN(8) == 0, m.IntN(8) == 0
	in.Unfocused = m.IntN(30) == 0
	in.Pressed = []ebiten.Key{ebiten.Key(m.IntN(int(ebiten.KeyMax)))}
	in.Typed = []rune(text())
	in.Pasted, in.Composing = text(), text()
	in.Edits = []widget.Edit{{Text: text(), Before: m.IntN(4) - 1, After: m.IntN(4) - 1}}[:m.IntN(2)]
	m.Step()
}

// drag is a whole gesture, which mashing seldom makes.
func (m monkey) drag() {
	button := []*widget.Button{&m.In.Left, &m.In.Right}[m.IntN(2)]
	for _, state := range []widget.Button{{Down: true, Pressed: true}, {Released: true}} {
		m.aim()
		*button = state
		m.Frame(m.In)
	}
	*button = widget.Button{}
}

func TestRandomInputBreaksNothingAndItsRecordsAreExact(t *testing.T) {
	u, b := inTeams(t)
	b.View.Match.Send(client.SetSpeed(1000))
	m := monkey{u, rand.New(rand.NewPCG(1, 2))}
	for i := range 3000 {
		if _, inBattle := u.Scene().(*battle.Battle); !inBattle { // the other menus would open the network
			u.Scene().Leave(u.App)
			u.Play(apptest.Teams(t))
			u.battle().View.Match.Send(client.SetSpeed(1000))
		}
		if i%100 == 0 {
			u.Width, u.Height = 1+m.IntN(2000), 1+m.IntN(1200)
		}
		m.mash()
		if i%4 == 0 && u.Scene().Scenery() != u.backdrop.view {
			m.drag()
		}
		if err := u.Problem(); err != nil {
			t.Fatal(err)
		}
	}
	u.Scene().Leave(u.App)
	u.Show(&title{Menus: u.Menus})
	u.Await("the matches to end", func() bool { return !u.StillClosing() })
	if checked := u.verifyRecords(); checked == 0 {
		t.Error("no record has a checksum")
	}
}

// verifyRecords plays every record through, and returns how many checksums it compared.
func (u *user) verifyRecords() (checked int) {
	must := func(err error) {
		u.T.Helper()
		if err != nil {
			u.T.Fatal(err)
		}
	}
	entries, err := u.Library.List()
	must(err)
	for _, e := range entries {
		data, err := u.Library.Read(e)
		must(err)
		rec, err := record.Open(record.Read(data))
		must(err)
		p, err := match.NewPlayback(rec)
		for must(err); !p.Ended(); {
			must(p.Step())
		}
		checked += p.Drift().Checked
		if p.Drift().Differed > 0 || rec.Damage != nil {
			u.T.Errorf("%s: %+v, %v", e.Name, p.Drift(), rec.Damage)
		}
	}
	return checked
}
