// Package desync explains why two peers' worlds differ.
//
// Each peer keeps a [Trail] of the ticks that are not confirmed yet, which
// becomes its [Report] when checksums differ. The peers exchange their reports.
// An [Incident] gathers them, and is what a file holds. [Compare] names the tick,
// the object and the field, and [Match.Agrees] simulates that tick again.
//
// Reports come from other people, so nothing in one is trusted. They hold no
// addresses, keys or paths, and may go into a public bug report.
package desync

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// format is the version of a report's bytes, and of the file around them.
const format = 1

// Limits on what is read. A world of 80,000 units takes a tenth of maxState.
const (
	maxState    = 64 << 20
	maxText     = 256 // bytes
	maxTurns    = 1024
	maxCommands = 1 << 20 // of one tick
	maxFlow     = 1 << 22 // lines of one tick
	maxSections = 64
)

// Match is what all reports of one match have in common.
type Match struct {
	// ID tells this match from others.
	ID uint64
	// Version names the code that peers need alike to stay in step.
	Version string
	// Names are by seat.
	Names []string
	Rules *rules.Rules
	Map   *grid.Map
}

// NewMatch describes the match of that id. It leaves the seats' keys out.
func NewMatch(id [sha256.Size]byte, s *setup.Match) *Match {
	return &Match{binary.BigEndian.Uint64(id[:]), setup.Version(), s.SeatNames(), s.Rules, s.Map}
}

func (m *Match) walk(w *codec.Walker) {
	if w.Reading() {
		m.Rules, m.Map = new(rules.Rules), new(grid.Map)
	}
	codec.Int(w, "id", &m.ID)
	walkText(&m.Version, w)
	codec.Slice(w, "names", &m.Names, order.MaxSeats, walkText)
	m.Rules.Walk(w)
	m.Map.Walk(w)
}

// walkText reads a text without whatever could steer a terminal.
func walkText(text *string, w *codec.Walker) {
	w.String("text", text, maxText)
	if w.Reading() {
		*text = printable(*text)
	}
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, text)
}

// Name is what to call a seat.
func (m *Match) Name(seat order.Seat) string {
	if int(seat) < len(m.Names) {
		return m.Names[seat]
	}
	return fmt.Sprint("seat ", seat)
}

// State is a match at one tick.
type State struct {
	World []byte
	// Minds are by seat, and empty for a person's.
	Minds [order.MaxSeats][]byte
}

// Walk writes or reads the state.
func (s *State) Walk(w *codec.Walker) {
	codec.Bytes(w, "world", &s.World, maxState)
	for i := range s.Minds {
		codec.Bytes(w, "mind", &s.Minds[i], maxState)
	}
}

// Equal reports whether the world and all minds are the same.
func (s *State) Equal(other *State) bool {
	return bytes.Equal(s.World, other.World) && slices.EqualFunc(s.Minds[:], other.Minds[:], bytes.Equal)
}

// Turn is what went into one tick, and what happened in it.
type Turn struct {
	// Commands are in the order in which they ran. The first Given are the
	// people's, and the rest are what the computer players thought of.
	Commands []order.Issued
	Given    int32
	Flow     []sim.Flow
}

func (t *Turn) walk(w *codec.Walker) {
	codec.Slice(w, "commands", &t.Commands, maxCommands, setup.WalkIssued)
	codec.Int(w, "given", &t.Given)
	if t.Given < 0 || int(t.Given) > len(t.Commands) {
		w.Fail(errors.New("a turn has fewer commands than it says"))
	}
	codec.Slice(w, "flow", &t.Flow, maxFlow, (*sim.Flow).Walk)
}

// Sums are the checksums of one tick: the world's sections, and then the minds.
type Sums struct {
	Tick     fixed.Tick
	Sections []codec.Section
}

func (s *Sums) walk(w *codec.Walker) {
	codec.Int(w, "tick", &s.Tick)
	codec.Slice(w, "sections", &s.Sections, maxSections, func(s *codec.Section, w *codec.Walker) {
		walkText(&s.Name, w)
		codec.Int(w, "sum", &s.Sum)
	})
}

// Report is one peer's evidence. It never changes once it is made.
type Report struct {
	Seat order.Seat
	// Build names the program and the platform.
	Build string
	// Tick is the first whose checksums differed, and State is this peer's there.
	Tick  fixed.Tick
	State State
	// Confirmed is the tick before, on which all agreed. It is empty if there was none.
	Confirmed State
	// Turns lead from Confirmed to Tick, and on to where the world stopped.
	Turns []Turn
	// History ends there too.
	History []Sums
}

// Walk writes or reads the report.
func (r *Report) Walk(w *codec.Walker) {
	w.Format(1, format)
	codec.Int(w, "seat", &r.Seat)
	if r.Seat >= order.MaxSeats {
		w.Fail(fmt.Errorf("there is no seat %d", r.Seat))
	}
	walkText(&r.Build, w)
	codec.Int(w, "tick", &r.Tick)
	r.State.Walk(w)
	r.Confirmed.Walk(w)
	codec.Slice(w, "turns", &r.Turns, maxTurns, (*Turn).walk)
	codec.Slice(w, "history", &r.History, historyLength, (*Sums).walk)
}

// turn is the one that led to the first differing tick.
func (r *Report) turn() Turn {
	if len(r.Turns) == 0 {
		return Turn{}
	}
	return r.Turns[0]
}

// thisBuild names this program's source, compiler and platform.
func thisBuild() string {
	return fmt.Sprintf("commit %s, %s, %s/%s", build.Commit(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// Incident is the reports of one desync, by rising seat. It never changes, so any
// goroutine may use it.
type Incident struct {
	Match   *Match
	Tick    fixed.Tick
	Reports []*Report

	fogged bool
}

// With returns the incident with another report, unless it has that seat's.
func (in *Incident) With(r *Report) *Incident {
	i, found := slices.BinarySearchFunc(in.Reports, r, func(a, b *Report) int { return cmp.Compare(a.Seat, b.Seat) })
	if found {
		return in
	}
	return &Incident{in.Match, in.Tick, slices.Insert(slices.Clone(in.Reports), i, r), in.fogged}
}

// Sides returns two reports that differ, or else two that agree. An incident
// with only one has no second side.
func (in *Incident) Sides() (a, b *Report) {
	a = in.Reports[0]
	for _, b = range in.Reports[1:] {
		if !a.State.Equal(&b.State) {
			break
		}
	}
	return a, b
}

// Belong returns nil if two incidents are the same desync, and otherwise says how they differ.
func Belong(a, b *Incident) error {
	ma, mb := a.Match, b.Match
	switch {
	case ma.Version != mb.Version:
		return msg.Error("match.report.other_versions", msg.Text("A", ma.Version), msg.Text("B", mb.Version))
	case ma.ID != mb.ID:
		return msg.Error("match.report.other_matches", msg.Text("A", ma.title()), msg.Text("B", mb.title()))
	case a.Tick != b.Tick:
		return msg.Error("match.report.other_desyncs", msg.Int("A", a.Tick), msg.Int("B", b.Tick))
	}
	return nil
}

func (m *Match) title() string { return fmt.Sprintf("%08x on %q", m.ID>>32, m.Map.Name) }
