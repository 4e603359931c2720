package main

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/photo"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	width, height = 1920, 1080
	minute        = 60 * fixed.Second
	leadIn        = 15 * fixed.Second // of frames before a moment, which leave its smoke and marks
)

// subject is a picture to look for in a match of hard computer players.
type subject struct {
	name, field string
	seed        uint64
	bonus       int32 // per cent more income for all, which makes larger armies
	idle        bool  // no computer plays, so only the cues move anything
	cues        cues
	from, until fixed.Tick
	zoom        float64    // pixels to a cell, as the first seat sees it; 0 is the whole map without fog
	film        fixed.Tick // so long around the moment is filmed; 0 takes a still
	judge       func(*moment) take
}

// cues are what the director does, by tick.
type cues map[fixed.Tick]func(*director)

// take is a way to photograph a moment. The one with the highest score is printed.
type take struct {
	score    float64
	look     fixed.Vec
	selected []order.UnitID
}

// moment is a frame, with what a judge needs to know about it.
type moment struct {
	*view.Frame
	past  []*view.Frame
	rules *rules.Rules
	field *grid.Map
	zoom  float64
}

// scout plays the match without a window, and returns its best moment.
func (s subject) scout() (photo.Shot, error) {
	field, err := maps.Open(s.field)
	if err != nil {
		return photo.Shot{}, err
	}
	m := moment{rules: assets.Rules(), field: field, zoom: s.zoom}
	d, err := newDirector(&s, m.rules, field)
	if err != nil {
		return photo.Shot{}, err
	}
	seat := order.Seat(0)
	if s.zoom == 0 {
		seat = view.Everyone
	}
	shot, best := photo.Shot{Name: s.name, Width: width, Height: height, Map: field, Zoom: s.zoom}, 0.0
	for world := d.World; world.Tick() < s.until && !world.Outcome().Over && d.err == nil; d.step() {
		if world.Tick() < s.from-leadIn {
			continue
		}
		m.Frame = new(view.Frame)
		world.Frame(seat, m.Frame)
		m.past = append(m.past, m.Frame)
		if len(m.past) <= int(leadIn) {
			continue
		}
		m.past = m.past[1:]
		if t := s.judge(&m); t.score > best {
			best = t.score
			shot.Look, shot.Select = t.look, t.selected
			start := len(m.past) - int(s.film/2)
			shot.Frames, shot.Film = slices.Clone(m.past[:start]), slices.Clone(m.past[start:])
		} else if best > 0 && len(shot.Film) < int(s.film) {
			shot.Film = append(shot.Film, m.Frame)
		}
	}
	if d.err == nil && best == 0 {
		return shot, errors.New("the match has no such moment: try another seed")
	}
	return shot, d.err
}
