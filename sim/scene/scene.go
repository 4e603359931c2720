// Package scene reads and plays scenes: small files that stage units, give them orders, and say what must be true.
//
// A scene has three parts that know little of each other. Staging makes a world and a [Cast], which
// has the ids behind the scene's names. The script turns orders into commands by that cast. The judge
// holds expectations against frames. Like the simulation it is pure, so the caller opens maps and rules.
package scene

import (
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Format is the newest version of the file.
const Format = 1

// Limits of a scene.
const (
	MaxFileSize     = 8 << 20 // bytes
	MaxEntries      = 100_000 // in a list
	MaxUnits        = 200_000 // of all seats; each may have sim.MaxUnitLimit
	MaxWrecks       = 20_000
	MaxExpectations = 1000
	MaxPainted      = 64 << 20 // cells, of all rectangles of ground together
	MaxTicks        = 3 * 3600 * fixed.Second
)

// What a file leaves out.
const (
	defaultTicks = 60 * fixed.Second
	defaultSeed  = 1
)

// Scene is a file that has been read and checked. It is plain data, so a page can send it to a worker.
type Scene struct {
	Rules *rules.Rules
	// Map has the scene's ground painted on it, and a start for each seat.
	Map   *grid.Map
	Setup sim.Setup
	Ticks fixed.Tick
	// Warnings tell of what works, but not as its author is likely to have meant.
	Warnings []msg.Message

	groups       []group
	wrecks       []block
	orders       []scripted
	expectations []expectation
}

// Sources open what a scene refers to. What they return belongs to the scene.
type Sources struct {
	// Rules is given the file that the scene names, or "" if it names none.
	Rules func(file string) (*rules.Rules, error)
	Map   func(nameOrFile string) (*grid.Map, error)
}

// Parse reads a scene. An error names the line and the key of the first mistake.
func Parse(data []byte, sources Sources) (*Scene, error) {
	if len(data) > MaxFileSize {
		return nil, msg.Error("scene.too_large", msg.Int("Limit", MaxFileSize))
	}
	doc, m := readDocument(data)
	switch {
	case m != nil:
		return nil, m.Err()
	case len(doc.Root.Children) == 0:
		return nil, msg.Error("scene.empty")
	}
	r := &reader{
		Scene: new(Scene), doc: doc,
		names: map[string]*named{}, wreckNames: map[string]bool{}, orderIDs: map[string]order.ID{},
	}
	if err := r.read(table{doc.Top(), r}, sources); err != nil {
		return nil, err
	}
	return r.Scene, nil
}

func readDocument(data []byte) (*datafile.Document, *datafile.Mistake) {
	const maxKeys = 40 // no table knows as many
	return datafile.Read(data, datafile.Format{MaxKeys: maxKeys, MaxList: MaxEntries})
}

// Resembles tells a scene from a rules file by its first keys, even if it has a mistake or is cut short.
func Resembles(data []byte) bool {
	doc, _ := readDocument(data)
	has := func(key string) bool { return doc.Root.Child(key) != nil }
	return slices.ContainsFunc([]string{"size", "map", "seconds", "ground", "units", "orders", "expect"}, has) &&
		!has("commander")
}

// Bounds returns the corners of the part of its map that has the units, the wrecks and the places of the orders.
func (s *Scene) Bounds(m *grid.Map) (low, high fixed.Vec) {
	low = m.Size()
	include := func(p fixed.Vec) {
		p = m.Clamp(p)
		low = fixed.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = fixed.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	blocks := slices.Clone(s.wrecks)
	for i := range s.groups {
		blocks = append(blocks, s.groups[i].block)
	}
	for _, b := range blocks {
		include(b.at)
		include(b.position(min(b.count, b.abreast) - 1))
		include(b.position(b.count - 1))
	}
	for i := range s.orders {
		c := &s.orders[i].command
		for _, p := range append([]fixed.Vec{c.Pos, c.End}, c.Bends...) {
			if p != (fixed.Vec{}) { // which is a place that was left out
				include(p)
			}
		}
	}
	if len(blocks) == 0 {
		return fixed.Vec{}, m.Size()
	}
	return low, high
}

// reader turns a document into a scene.
type reader struct {
	*Scene
	doc  *datafile.Document
	keys []string // of the unit types
	flat bool     // the scene has no map

	names      map[string]*named
	nameList   []string
	wreckNames map[string]bool
	wreckList  []string
	orderIDs   map[string]order.ID
	orderList  []string
	wreckCount int32
	placed     [maxSeats]int32 // units, by seat
	seats      int
}

func (r *reader) read(top table, sources Sources) error {
	top.Version(datafile.MayHave, Format)
	var rulesFile, mapName string
	top.Text("rules", datafile.MayHave, &rulesFile)
	top.Text("map", datafile.MayHave, &mapName)
	size := top.Take("size", datafile.MayHave)
	r.Ticks = top.ticks("seconds", 1, MaxTicks, defaultTicks)
	r.Setup = sim.Setup{
		Seed:      uint64(top.whole("seed", 0, maxSeed, defaultSeed)),
		Options:   sim.Options{NoFog: !top.Flag("fog", true)},
		UnitLimit: sim.MaxUnitLimit,
		Empty:     true,
	}
	teams := top.Take("teams", datafile.MayHave)
	spots := top.Take("spots", datafile.MayHave)
	ground, units, wrecks := top.entries("ground"), top.entries("units"), top.entries("wrecks")
	orders, expectations := top.entries("orders"), top.entries("expect")
	top.Close()
	if r.doc.First != nil {
		return r.doc.First.Err()
	}
	if err := top.openRules(rulesFile, sources); err != nil {
		return err
	}
	if err := top.openMap(mapName, size, sources); err != nil {
		return err
	}

	top.paint(ground, spots)
	top.teams(teams)
	top.each("units", units, table.group)
	top.each("wrecks", wrecks, table.wreck)
	top.each("orders", orders, table.order)
	top.each("expect", expectations, table.expectation)
	r.fillTeams()
	top.chooseStarts()
	if r.doc.First != nil {
		return r.doc.First.Err()
	}
	return nil
}

func (t table) openRules(file string, sources Sources) (err error) {
	t.Rules, err = sources.Rules(file)
	switch {
	case err != nil && file != "":
		return t.cannotOpen("rules", err)
	case err != nil:
		return err
	}
	for i := range t.Rules.Units {
		t.keys = append(t.keys, t.Rules.Units[i].Key)
	}
	return nil
}

func (t table) cannotOpen(key string, err error) error {
	return t.Place(key).OnLine(msg.Wrap(err, "scene.in_key", msg.Text("Field", key)))
}
