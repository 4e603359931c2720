package habits

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// pupil is a player whose frame a test writes.
type pupil struct {
	Teacher
	Situation
	frame view.Frame
}

// emptyShelf is never asked.
type emptyShelf struct{ control.Shelf }

func newPupil() *pupil {
	p := &pupil{frame: view.Frame{Players: []view.Player{{}, {Team: 1}}}}
	p.Rules = assets.Rules()
	p.Control = control.New(p.Rules, &grid.Map{})
	p.Control.UseShelf(emptyShelf{})
	p.add(0, "commander", 1)
	return p
}

// add returns the last of the units.
func (p *pupil) add(owner order.Seat, key string, count int) *view.Unit {
	for range count {
		slot := len(p.frame.Units)
		p.frame.Units = append(p.frame.Units, view.Unit{
			ID: order.UnitID(1<<order.SlotBits | slot), Type: p.Rules.Find(key), Owner: owner, Built: view.Full,
			Pos: grid.Cell{X: int32(4 * slot)}.Corner(),
		})
	}
	return &p.frame.Units[len(p.frame.Units)-1]
}

func (p *pupil) addFactories(count int, makes string) {
	p.frame.Batches = []view.Batch{{Type: p.Rules.Find(makes), Count: 5}}
	for range count {
		p.add(0, "land_factory", 1).Queue.To = 1
	}
}

// choose selects the last units, as group 1.
func (p *pupil) choose(count int) {
	var ids []order.UnitID
	for _, u := range p.frame.Units[len(p.frame.Units)-count:] {
		ids = append(ids, u.ID)
	}
	p.Control.Observe(&p.frame)
	p.Control.RestoreGroups([][]order.UnitID{nil, ids})
	p.Control.RecallGroup(1)
}

// after returns the name of the habit that shows after some time.
func (p *pupil) after(d time.Duration) string {
	p.Control.Observe(&p.frame)
	for range d / time.Second {
		p.Advance(time.Second, p.Situation)
	}
	if p.current == nil {
		return ""
	}
	return p.current.name
}

var needs = map[string]func(*pupil){
	"units_first": func(p *pupil) {
		p.addFactories(1, "tank")
		p.choose(1)
		p.Raided = true
	},
	"idle_engineers": func(p *pupil) { p.add(0, "engineer", 4) },
	"idle_factories": func(p *pupil) { p.add(0, "land_factory", 3) },
	"upgrade_in_turn": func(p *pupil) {
		p.add(0, "extractor", 3)
		p.choose(3)
	},
	"priority": func(p *pupil) {
		p.addFactories(2, "tank")
		p.choose(1)
		p.Stalled = true
	},
	"copy_factory": func(p *pupil) {
		p.addFactories(2, "tank")
		p.add(0, "land_factory", 1)
		p.choose(1)
	},
	"quota": func(p *pupil) {
		p.addFactories(3, "engineer")
		p.choose(1)
	},
	"blueprint": func(p *pupil) {
		p.addFactories(2, "tank")
		p.add(0, "generator", 6)
		p.choose(6)
	},
	"ways_to_select": func(p *pupil) {
		p.add(0, "tank", 40)
		p.choose(40)
	},
	"auto_group": func(p *pupil) {
		p.addFactories(3, "tank")
		p.add(0, "tank", 8)
		p.choose(8)
	},
	"together": func(p *pupil) {
		p.add(1, "tank", 10)
		p.Friend = true
	},
	"team_colours": func(p *pupil) {
		p.add(1, "tank", 30)
		p.Teams = true
	},
	"bookmarks": func(p *pupil) {
		p.addFactories(8, "tank")
		p.frame.Tick = 700 * fixed.Second
	},
	"waypoints": func(p *pupil) {
		p.frame.Orders = slices.Repeat([]view.Order{{Kind: order.Patrol}}, 3)
		p.add(0, "tank", 1).Orders.To = 3
		p.choose(1)
	},
}

func TestEachHabitComesWhenItIsNeededAndOnlyOnce(t *testing.T) {
	for _, h := range all {
		p := newPupil()
		if early := p.after(time.Minute); early != "" {
			t.Fatalf("a lone commander is taught %s", early)
		}
		needs[h.name](p)
		if got := p.after(time.Second); got != h.name {
			t.Errorf("%q shows, want %s", got, h.name)
		}
		if p.after(readingTime) != "" || p.after(restTime+time.Second) != "" || !slices.Equal(p.Known, []string{h.name}) {
			t.Errorf("after %s, %v shows and %v is known", h.name, p.current, p.Known)
		}
	}
}

func TestHintsKeepApartAndGiveWayToARaid(t *testing.T) {
	p := newPupil()
	needs["idle_engineers"](p)
	needs["idle_factories"](p)
	p.after(time.Second)
	p.Dismiss()
	if soon, later := p.after(restTime-time.Second), p.after(time.Second); soon != "" || later != "idle_factories" {
		t.Errorf("%q and then %q", soon, later)
	}
	p.Raided = true
	during := p.after(time.Minute)
	p.Raided = false
	if again := p.after(time.Second); during != "" || again != "idle_factories" {
		t.Errorf("%q in the raid, and %q after it", during, again)
	}
}

func TestWhoeverUsesAHabitIsNotTaughtIt(t *testing.T) {
	p := newPupil()
	needs["auto_group"](p)
	needs["together"](p)
	p.Notice(actions.AutoGroup.At(7))
	needs["units_first"](p)
	p.NoticeCommand(&order.Command{Kind: order.Produce, Insert: order.First})
	p.after(time.Second)
	p.Raided = false
	p.Notice(actions.Ping) // which does not show that they know how to draw
	if got := p.after(time.Second); got != "together" {
		t.Errorf("%q shows", got)
	}
}
