package control

import (
	"reflect"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	me order.Seat = iota
	ally
	enemy
)

// player plays a controller with input values, on open ground with a pond at (50, 50) and three mass spots.
type player struct {
	*Controller
	t  *testing.T
	in Input
}

func at(x, y float64) fixed.Vec {
	return fixed.Vec{X: fixed.Dist(x * float64(fixed.Cell)), Y: fixed.Dist(y * float64(fixed.Cell))}
}

func ids(units ...order.UnitID) []order.UnitID { return units }

func newPlayer(t *testing.T) *player {
	m := grid.New(64, 64)
	m.Spots = []fixed.Vec{at(30, 30), at(36, 30), at(24, 30)}
	m.Terrain[m.Index(grid.Cell{X: 50, Y: 50})] = grid.Water
	p := &player{Controller: New(assets.Rules(), m), t: t}
	p.in = Input{Screen: Area{High: at(40, 40)}, Pointer: Pointer{Point: fixed.Cell / 32}}
	p.Observe(&view.Frame{Seat: me, Players: []view.Player{{Team: 0}, {Team: 0}, {Team: 1}}})
	return p
}

func (p *player) kind(key string) rules.TypeID { return p.rules.Find(key) }

func (p *player) add(owner order.Seat, key string, x, y float64) order.UnitID {
	id, kind := order.UnitID(len(p.frame.Units)+1), p.kind(key)
	p.frame.Units = append(p.frame.Units,
		view.Unit{ID: id, Type: kind, Owner: owner, Pos: at(x, y), Built: view.Full, Health: p.rules.Type(kind).Health})
	return id
}

// command adds units of the player's, and selects them.
func (p *player) command(keys ...string) []order.UnitID {
	var units []order.UnitID
	for _, key := range keys {
		units = append(units, p.add(me, key, 3+6*float64(len(p.frame.Units)), 3))
	}
	p.replace(units)
	p.Take()
	return units
}

func (p *player) setOrders(id order.UnitID, orders ...view.Order) {
	from := int32(len(p.frame.Orders))
	p.frame.Orders = append(p.frame.Orders, orders...)
	p.frame.Unit(id).Orders = view.Span{From: from, To: int32(len(p.frame.Orders))}
}

func (p *player) setQueue(id order.UnitID, batches ...view.Batch) {
	from := int32(len(p.frame.Batches))
	p.frame.Batches = append(p.frame.Batches, batches...)
	p.frame.Unit(id).Queue = view.Span{From: from, To: int32(len(p.frame.Batches))}
}

func (p *player) step() {
	p.in.Now += 16 * time.Millisecond
	p.Press(p.in)
	p.Update(p.in)
	p.in.Actions = nil
	p.in.Left = Button{Down: p.in.Left.Down}
	p.in.Right = Button{Down: p.in.Right.Down}
}

func (p *player) wait() { p.in.Now += 5 * time.Second }

var usualKeys = actions.Usual()

// key strikes usual chords, with the modifiers that are down.
func (p *player) key(chords ...string) {
	for _, text := range chords {
		chord, _ := actions.ParseChord(text)
		chord.Control = chord.Control || p.in.Control
		chord.Alt = chord.Alt || p.in.Alt
		chord.Shift = chord.Shift || p.in.Shift
		if row := usualKeys.Find(chord, actions.InMatch); row != nil {
			p.in.Actions = append(p.in.Actions, row.Action)
		}
	}
	p.step()
}

func (p *player) hover(place fixed.Vec) {
	p.in.Pointer.At, p.in.Pointer.Unit = place, 0
	for _, u := range p.frame.Units {
		if u.Pos.Within(place, p.rules.Type(u.Type).Radius) {
			p.in.Pointer.Unit = u.ID
		}
	}
	p.step()
}

func (p *player) tap(button *Button) {
	*button = Button{Pressed: true, Released: true}
	p.step()
}

func (p *player) left(place fixed.Vec)         { p.hover(place); p.tap(&p.in.Left) }
func (p *player) right(place fixed.Vec)        { p.hover(place); p.tap(&p.in.Right) }
func (p *player) on(id order.UnitID) fixed.Vec { return p.frame.Unit(id).Pos }

func (p *player) hold(button *Button, from, to fixed.Vec) {
	p.hover(from)
	*button = Button{Down: true, Pressed: true}
	p.step()
	p.hover(to)
}

func (p *player) letGo(button *Button) {
	*button = Button{Released: true}
	p.step()
}

func (p *player) dragWith(button *Button, from, to fixed.Vec) {
	p.hold(button, from, to)
	p.letGo(button)
}

func (p *player) marks() Marks {
	var m Marks
	p.Marks(&m)
	return m
}

func (p *player) want(commands ...order.Command) {
	p.t.Helper()
	got := p.Take().Commands
	for i := range got {
		if got[i].Kind.IsOrder() {
			got[i].Order = 0 // only counts up
		}
	}
	if !reflect.DeepEqual(got, commands) {
		p.t.Errorf("got commands\n%+v\nwant\n%+v", got, commands)
	}
	p.Settle(len(p.pending))
}

func (p *player) wantSelected(units ...order.UnitID) {
	p.t.Helper()
	if got := p.Selection(); len(got)+len(units) > 0 && !reflect.DeepEqual(got, units) {
		p.t.Errorf("selected %v, want %v", got, units)
	}
}

func (p *player) wantRefusal(why string) {
	p.t.Helper()
	if out := p.Take(); out.Cue != Refused || out.Refusal != why || out.Commands != nil {
		p.t.Errorf("got %+v, want only the refusal %q", out, why)
	}
}
