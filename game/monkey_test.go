package game

import (
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/internal/widget"
)

// monkey gives input that no person would, and no device could.
type monkey struct {
	*user
	*rand.Rand
}

func (m monkey) aim() {
	m.in.X, m.in.Y = (m.Float64()*1.2-0.1)*float64(m.width), (m.Float64()*1.2-0.1)*float64(m.height)
	if controls := m.ui.Controls(); len(controls) > 0 && m.IntN(2) == 0 {
		p := controls[m.IntN(len(controls))].Rect.Middle()
		m.in.X, m.in.Y = p.X*m.ui.Pixels(), p.Y*m.ui.Pixels()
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
	in := &m.in
	in.Left, in.Right, in.Middle = button(), button(), button()
	in.Wheel, in.Swipe, in.Spread = m.NormFloat64(), widget.Point{X: 50 * m.NormFloat64(), Y: 50 * m.NormFloat64()}, m.NormFloat64()/4
	in.Shift, in.Control, in.Alt, in.Unfocused = m.IntN(4) == 0, m.IntN(8) == 0, m.IntN(8) == 0, m.IntN(30) == 0
	in.Pressed = []ebiten.Key{ebiten.Key(m.IntN(int(ebiten.KeyMax)))}
	in.Typed, in.Pasted, in.Composing = []rune(text()), text(), text()
	in.Edits = []widget.Edit{{Text: text(), Before: m.IntN(4) - 1, After: m.IntN(4) - 1}}[:m.IntN(2)]
	m.step()
}

// drag is a whole gesture, which mashing seldom makes.
func (m monkey) drag() {
	button := []*widget.Button{&m.in.Left, &m.in.Right}[m.IntN(2)]
	for _, state := range []widget.Button{{Down: true, Pressed: true}, {Released: true}} {
		m.aim()
		*button = state
		m.frame(m.in)
	}
	*button = widget.Button{}
}

func TestRandomInputBreaksNothingAndItsRecordsAreExact(t *testing.T) {
	u, b := inTeams(t)
	b.view.runner.SetSpeed(1000)
	m := monkey{u, rand.New(rand.NewPCG(1, 2))}
	for i := range 3000 {
		if _, inBattle := u.scene.(*battle); !inBattle { // the other menus would open the network
			u.scene.leave(u.app)
			u.play(b.config, nil)
			u.battle().view.runner.SetSpeed(1000)
		}
		if i%100 == 0 {
			u.width, u.height = 1+m.IntN(2000), 1+m.IntN(1200)
		}
		if m.mash(); i%4 == 0 && u.scene.stage(u.app) != u.backdrop.stage {
			m.drag()
		}
		if len(u.problems) > 0 {
			t.Fatal(u.problems[0].err)
		}
	}
	u.scene.leave(u.app)
	u.show(&title{})
	for _, closed := range u.closing {
		<-closed
	}
	if checked := u.verifyRecords(); checked == 0 {
		t.Error("no record has a checksum")
	}
}

// verifyRecords plays every record through, and returns how many checksums it compared.
func (u *user) verifyRecords() (checked int) {
	must := func(err error) {
		u.t.Helper()
		if err != nil {
			u.t.Fatal(err)
		}
	}
	entries, err := u.records.library.List()
	must(err)
	for _, e := range entries {
		data, err := u.records.library.Read(e)
		must(err)
		rec, err := match.Open(record.Read(data))
		must(err)
		p, err := match.NewPlayback(rec)
		for must(err); !p.Ended(); {
			must(p.Step())
		}
		if checked += p.Drift().Checked; p.Drift().Differed > 0 || rec.Damage != nil {
			u.t.Errorf("%s: %+v, %v", e.Name, p.Drift(), rec.Damage)
		}
	}
	return checked
}
