package record

import (
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file has the notes of how a player had set up the controls. They bear on nothing in the match.

// Camera is where a seat's player was looking.
type Camera struct {
	Seat   order.Seat
	Centre fixed.Vec
	Zoom   int32 // thousandths of a point to a cell
}

func (c *Camera) walk(w *codec.Walker) {
	codec.Int(w, "seat", &c.Seat)
	w.Vec("centre", &c.Centre)
	codec.Int(w, "zoom", &c.Zoom)
}

// Groups are a seat's control groups.
type Groups struct {
	Seat  order.Seat
	Units [][]order.UnitID
}

func (g *Groups) walk(w *codec.Walker) {
	codec.Int(w, "seat", &g.Seat)
	codec.Slice(w, "groups", &g.Units, maxGroups, func(units *[]order.UnitID, w *codec.Walker) {
		codec.Ints(w, "", units, order.MaxUnits)
	})
}

// AutoGroups are those of a seat's control groups that new units join.
type AutoGroups struct {
	Seat  order.Seat
	Types [][]rules.TypeID // by group
	// Outsiders are of those types, and in no group. So any other such unit was finished after the note.
	Outsiders []order.UnitID
}

func (g *AutoGroups) walk(w *codec.Walker) {
	codec.Int(w, "seat", &g.Seat)
	codec.Slice(w, "types", &g.Types, maxGroups, func(types *[]rules.TypeID, w *codec.Walker) {
		codec.Ints(w, "", types, rules.MaxTypes)
	})
	codec.Ints(w, "outsiders", &g.Outsiders, order.MaxUnits)
}

func (g AutoGroups) writeTo(w *Writer) { w.note(autoGroupsChunk, g.walk) }

// Bookmarks are the views that a seat's player has stored. One without a zoom is empty.
type Bookmarks struct {
	Seat  order.Seat
	Views []Camera
}

func (b *Bookmarks) walk(w *codec.Walker) {
	codec.Int(w, "seat", &b.Seat)
	codec.Slice(w, "views", &b.Views, maxBookmarks, (*Camera).walk)
}

func (b Bookmarks) writeTo(w *Writer) { w.note(bookmarksChunk, b.walk) }

// Controls are a seat's notes at some tick. Any of them may be nil.
type Controls struct {
	Camera     *Camera
	Groups     *Groups
	AutoGroups *AutoGroups
	Bookmarks  *Bookmarks
}

// Notes returns a seat's camera, control groups and bookmarks as they were at a tick.
func (r *Record) Notes(seat order.Seat, tick fixed.Tick) Controls {
	tick = r.notesUpTo(tick)
	return Controls{
		latest(r.cameras, tick, func(c *Camera) bool { return c.Seat == seat }),
		latest(r.groups, tick, func(g *Groups) bool { return g.Seat == seat }),
		latest(r.autoGroups, tick, func(g *AutoGroups) bool { return g.Seat == seat }),
		latest(r.bookmarks, tick, func(b *Bookmarks) bool { return b.Seat == seat }),
	}
}
