// Package rehearsal gets a page ready to run a world.
//
// A browser compiles each function when it is first called, and cannot draw
// meanwhile. Left to the match, that would stretch the first tick, the first shot
// and the first death. So a small battle is played and thrown away during loading.
package rehearsal

import (
	"sync"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/thread"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	side   = 64 // cells
	length = 10 * fixed.Second
	seats  = 2
)

var played sync.Once

// Prepare plays the battle, the first time that it is called in a browser.
func Prepare() {
	if thread.Shared {
		played.Do(func() { _ = play(assets.Rules(), func(*view.Frame) {}) }) // a match needs none of it
	}
}

// play does all that a match does in a tick, and shows each frame.
func play(r *rules.Rules, show func(*view.Frame)) error {
	m := grid.New(side, side)
	m.Starts = []fixed.Vec{grid.Cell{X: side / 2, Y: 4}.Centre(), grid.Cell{X: side / 2, Y: side - 4}.Centre()}
	w, err := sim.New(r, m, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}})
	if err != nil {
		return err
	}
	var minds [seats]*ai.Mind
	var commands []order.Issued
	for seat := range order.Seat(seats) {
		minds[seat] = ai.New(r, m, seat, ai.Hard, 1)
		attack := order.Command{Kind: order.AttackMove, Units: muster(w, r, seat), Pos: m.Starts[1-seat]}
		commands = append(commands, order.Issued{Seat: seat, Command: attack})
	}
	var snapshot codec.Snapshot
	var frame view.Frame
	for w.Tick() < length {
		w.Step(commands)
		w.Capture(&snapshot)
		commands = nil
		for seat := range order.Seat(seats) {
			w.Frame(seat, &frame)
			show(&frame)
			if mind := minds[seat]; mind.Due(w.Tick()) {
				for _, c := range mind.Think(&frame) {
					commands = append(commands, order.Issued{Seat: seat, Command: c})
				}
				mind.Walk(snapshot.Begin())
				snapshot.End("mind")
			}
		}
	}
	return nil
}

// muster gives a seat one of each type that there is room for: the buildings
// in rows behind, and the rest within range of the enemy's.
func muster(w *sim.World, r *rules.Rules, seat order.Seat) (units []order.UnitID) {
	const plot, plots = 7, side / 7
	var buildings, others int32
	for i := range r.Units {
		at := grid.Cell{X: side/4 + others%(side/2), Y: side/2 - 3}
		if r.Units[i].Class == rules.Building {
			at = grid.Cell{X: plot/2 + buildings%plots*plot, Y: side/2 - plot - buildings/plots*plot}
			buildings++
		} else {
			others++
		}
		if seat == 1 {
			at.Y = side - at.Y
		}
		if id, err := w.Place(seat, rules.TypeID(i+1), at.Centre(), 0); err == nil {
			units = append(units, id)
		}
	}
	return units
}
