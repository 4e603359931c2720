package scene

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	one      = datafile.One
	maxSeats = order.MaxSeats
	maxSeed  = 999_999_999
	// maxDistance reaches across any map.
	maxDistance = 2 * grid.MaxSide
	// beyondEdge is how many cells off the map a place may be that is aimed at or measured from. Planes fly out there.
	beyondEdge = 32
	// maxWarnings keeps a generated scene from repeating one without end.
	maxWarnings = 20
)

// table is a table of a scene's file. It reads the kinds of value that scenes have.
type table struct {
	*datafile.Table
	*reader
}

func (t table) has(key string) bool { return t.Node.Child(key) != nil }

// fail notes a mistake in a key, or in the table if it lacks the key.
func (t table) fail(key string, code msg.Code, args ...msg.Arg) *datafile.Mistake {
	return t.Fail(nil, key, code, args...)
}

// closed closes the table, and reports whether all is well so far.
func (t table) closed() bool {
	t.Close()
	return t.doc.First == nil
}

func (t table) warn(key string, code msg.Code, args ...msg.Arg) {
	if len(t.Warnings) < maxWarnings {
		t.Warnings = append(t.Warnings, msg.Of(t.Place(key).Mistake(code, args...).Err()))
	}
}

// entries returns a list of tables, written in brackets or with [[headers]].
func (t table) entries(key string) []*datafile.Node {
	if n := t.Take(key, datafile.MayHave); t.Is(key, n, "scene.not_entries", datafile.List, datafile.Tables) {
		return n.Children
	}
	return nil
}

// each reads the entries of a list, up to the first mistake.
func (t table) each(key string, entries []*datafile.Node, read func(table)) {
	for _, n := range entries {
		if t.doc.First != nil || !t.Is(key, n, "scene.not_entries", datafile.Keys) {
			return
		}
		read(table{t.Open(key, n), t.reader})
	}
}

func wholeRange(low, high int32) datafile.Range {
	return datafile.Range{Low: datafile.Decimal(low) * one, High: datafile.Decimal(high) * one, Step: one}
}

func (t table) wholeIn(key string, n *datafile.Node, low, high, usual int32) int32 {
	if d, ok := t.Number(key, n, wholeRange(low, high)); ok {
		return int32(d / one)
	}
	return usual
}

func (t table) whole(key string, low, high, usual int32) int32 {
	return t.wholeIn(key, t.Take(key, datafile.MayHave), low, high, usual)
}

// ticks reads seconds, and rounds them to a tick.
func (t table) ticks(key string, low, high, usual fixed.Tick) fixed.Tick {
	allowed := datafile.Range{Low: inSeconds(low), High: inSeconds(high)}
	if d, ok := t.Number(key, t.Take(key, datafile.MayHave), allowed); ok {
		return fixed.Tick(d.Scale(int64(fixed.Second), 1))
	}
	return usual
}

// moment reads a second within the scene.
func (t table) moment(key string, usual fixed.Tick) fixed.Tick {
	tick := t.ticks(key, 0, MaxTicks, usual)
	if tick > t.Ticks {
		t.fail(key, "scene.after_end", seconds("Value", tick), seconds("End", t.Ticks))
	}
	return tick
}

func (t table) distance(key string, high int32, usual fixed.Dist) fixed.Dist {
	if d, ok := t.Number(key, t.Take(key, datafile.MayHave), datafile.Range{High: datafile.Decimal(high) * one}); ok {
		return toDist(d)
	}
	return usual
}

// pair reads [x, y], each in its range.
func (t table) pair(key string, n *datafile.Node, across, down datafile.Range) (x, y datafile.Decimal) {
	switch {
	case !t.Is(key, n, "scene.not_pair", datafile.List):
	case len(n.Children) != 2:
		t.Fail(n, key, "scene.not_pair")
	default:
		x, _ = t.Number(key, n.Children[0], across)
		y, _ = t.Number(key, n.Children[1], down)
	}
	return x, y
}

// point reads a place on the map, or at most so many cells off it.
func (t table) point(key string, n *datafile.Node, margin int32) fixed.Vec {
	across, down := wholeRange(-margin, t.Map.Width+margin), wholeRange(-margin, t.Map.Height+margin)
	across.Step, down.Step = 0, 0
	x, y := t.pair(key, n, across, down)
	return fixed.Vec{X: toDist(x), Y: toDist(y)}
}

func (t table) points(key string, n *datafile.Node, margin int32) (points []fixed.Vec) {
	if t.Is(key, n, "scene.not_points", datafile.List) {
		for _, entry := range n.Children {
			if t.Is(key, entry, "scene.not_points", datafile.List) {
				points = append(points, t.point(key, entry, margin))
			}
		}
	}
	return points
}

// corner reads a corner of the map's cells.
func (t table) corner(key string) grid.Cell {
	x, y := t.pair(key, t.Take(key, datafile.MustHave), wholeRange(0, t.Map.Width), wholeRange(0, t.Map.Height))
	return grid.Cell{X: int32(x / one), Y: int32(y / one)}
}

func (t table) seat(key string) order.Seat { return order.Seat(t.whole(key, 0, maxSeats-1, 0)) }

func (t table) unitType(need datafile.Need) rules.TypeID {
	return rules.TypeID(t.Unit("type", t.Take("type", need), t.keys) + 1)
}

func (t table) choice(key string, names ...string) int {
	return t.Choice(key, t.Take(key, datafile.MayHave), names...)
}

func toDist(cells datafile.Decimal) fixed.Dist { return fixed.Dist(cells.Scale(int64(fixed.Cell), 1)) }

func inSeconds(t fixed.Tick) datafile.Decimal {
	return datafile.Decimal(t) * one / datafile.Decimal(fixed.Second)
}

// inCells rounds to hundredths.
func inCells(d fixed.Dist) datafile.Decimal {
	return datafile.Decimal((datafile.Decimal(d)*one).Scale(100, int64(fixed.Cell))) * one / 100
}

func seconds(name string, t fixed.Tick) msg.Arg { return msg.Text(name, inSeconds(t).String()) }

func cells(name string, d fixed.Dist) msg.Arg { return msg.Text(name, inCells(d).String()) }

// place is an argument for a place, as a file would write it.
func place(name string, p fixed.Vec) msg.Arg {
	return msg.Text(name, "["+inCells(p.X).String()+", "+inCells(p.Y).String()+"]")
}
