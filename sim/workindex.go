package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// workKind is a sort of work that builders look for.
type workKind uint8

const (
	wreckWork   workKind = iota
	repairWork           // friends that are damaged or unfinished, and stay put
	mendingWork          // those of them that have retreated
	workKinds
)

// workIndex finds the nearest work for builders. It is a k-d tree for each team and kind of work, which lives for
// a tick and grows only where it is searched. All of a team's builders share it, so however many of them look,
// each wreck or friend is fetched and sorted once. It holds nothing that the team does not know.
type workIndex struct {
	roots   [order.MaxSeats][workKinds]int32 // a node, counted from 1
	nodes   []workNode
	items   []workItem
	workers [order.MaxSeats][]worker // by team, the sorts that have searched; see workNode.barren
	steps   [order.MaxSeats]int32    // that each seat's searches took
}

// workItem is a wreck or a friend.
type workItem struct {
	pos     fixed.Vec
	radius  fixed.Dist
	id      uint32
	claimed bool // by another builder
}

// workNode is a part of the map. From a sector down it has its items, and is no larger than they need.
type workNode struct {
	box
	fetched  bool
	from, to int32      // its items
	widest   fixed.Dist // their largest radius
	halves   int32      // the first of its two children, or 0 if it has none yet
	barren   uint64     // a bit for each sort of worker that was found to have no work in it
}

const (
	sectorSide = view.Tile << sectorBits
	leafItems  = 8
	// areaSlack is the most of an item's radius that counts towards being in an area.
	areaSlack = 3 * fixed.Cell
	// reachSteps is what finding out whether a builder can get at something counts as.
	reachSteps = 8
)

// box is the places from low to high, both included.
type box struct{ low, high fixed.Vec }

// gap returns the square of the distance between two boxes.
func (b box) gap(o box) int64 {
	x, y := max(b.low.X-o.high.X, o.low.X-b.high.X, 0), max(b.low.Y-o.high.Y, o.low.Y-b.high.Y, 0)
	return x.Squared() + y.Squared()
}

func (b box) contains(p fixed.Vec) bool { return b.gap(box{p, p}) == 0 }

func (b box) centre() fixed.Vec { return b.low.Add(b.high).Scale(1, 2) }

// halve cuts a box across its longer side, at a multiple of step from its low end.
func (b box) halve(step fixed.Dist) (first, second box) {
	first, second = b, b
	if size := b.high.Sub(b.low); size.X >= size.Y {
		second.low.X += (size.X + 1) / step / 2 * step
		first.high.X = second.low.X - 1
	} else {
		second.low.Y += (size.Y + 1) / step / 2 * step
		first.high.Y = second.low.Y - 1
	}
	return first, second
}

// area is all within a radius of a box: a circle, or a site.
type area struct {
	box
	radius fixed.Dist
}

func circleArea(centre fixed.Vec, radius fixed.Dist) area { return area{box{centre, centre}, radius} }

func (a area) touches(b box, radius fixed.Dist) bool {
	return a.gap(b) <= (a.radius + min(radius, areaSlack)).Squared()
}

// worker says which work a search may find.
type worker struct {
	space  *nav.Space // in which it must get from its place to within reach; nil if that does not matter
	from   fixed.Vec
	reach  fixed.Dist
	shares bool // it takes what is claimed, too
}

// like reports whether two workers have the same work to choose from.
func (a worker) like(b worker) bool {
	return a.space == b.space && a.reach == b.reach && a.shares == b.shares &&
		(a.space == nil || a.space.Connected(a.from, b.from))
}

func (x *workIndex) reset() {
	*x = workIndex{nodes: x.nodes[:0], items: x.items[:0], workers: x.workers}
	for team := range x.workers {
		x.workers[team] = x.workers[team][:0]
	}
}

// bitOf returns the bit of a sort of worker in a team's trees. Beyond 64 sorts there is none, and no shortcut.
func (x *workIndex) bitOf(team order.Team, can worker) uint64 {
	sorts := x.workers[team]
	i := slices.IndexFunc(sorts, can.like)
	if i < 0 {
		i = len(sorts)
		if i < 64 {
			x.workers[team] = append(sorts, can)
		}
	}
	return 1 << i
}

// workSearch is one builder's search of the index.
type workSearch struct {
	*World
	builder *unit
	kind    workKind
	in      area
	can     worker
	bit     uint64
	best    int32 // item, or -1
	bound   int64 // the square of its distance
}

// seekWork returns the id of the work in an area that is nearest to a builder, or 0, and claims it.
func (w *World) seekWork(u *unit, kind workKind, in area, can worker) uint32 {
	x := &w.work
	root := &x.roots[u.team.first()][kind]
	if *root == 0 {
		last := w.terrain.Size().Sub(fixed.Vec{X: 1, Y: 1})
		whole := box{high: fixed.Vec{X: last.X | (sectorSide - 1), Y: last.Y | (sectorSide - 1)}}
		x.nodes = append(x.nodes, workNode{box: whole})
		*root = int32(len(x.nodes))
	}
	s := workSearch{World: w, builder: u, kind: kind, in: in, can: can, bit: x.bitOf(u.team.first(), can), best: -1}
	s.visit(*root - 1)
	if s.best < 0 {
		return 0
	}
	x.items[s.best].claimed = true
	return x.items[s.best].id
}

// visit searches a node, and reports whether it has no work for the searcher's sort, in any area.
func (s *workSearch) visit(i int32) (barren bool) {
	n := &s.work.nodes[i]
	s.work.steps[s.builder.owner]++
	switch {
	case n.barren&s.bit != 0 || n.fetched && n.from == n.to:
		return true
	case !s.in.touches(n.box, areaSlack) || s.tooFar(n.box):
		return false
	case !n.fetched && n.high.X-n.low.X < sectorSide && n.high.Y-n.low.Y < sectorSide:
		from := len(s.work.items)
		s.fetchWork(s.builder.team, s.kind, n.box)
		*n = s.work.nodeOf(int32(from), int32(len(s.work.items)))
		return s.visit(i)
	case n.fetched && !s.getsAt(n.centre(), n.high.Sub(n.low).Len()/2+n.widest+2):
		barren = true
	case n.fetched && n.to-n.from <= leafItems:
		barren = s.scan(n)
	default:
		barren = s.visitHalves(i)
	}
	if barren {
		s.work.nodes[i].barren |= s.bit
	}
	return barren
}

func (s *workSearch) distanceTo(b box) int64 { return b.gap(box{s.builder.pos, s.builder.pos}) }

// tooFar reports whether nothing in a box could be better than what was found.
func (s *workSearch) tooFar(b box) bool {
	if s.best < 0 {
		return false
	}
	distance := s.distanceTo(b)
	if distance == s.bound && b.low == b.high {
		return s.breakTie(b.low, s.work.items[s.best].pos) >= 0
	}
	return distance > s.bound
}

func (s *workSearch) getsAt(p fixed.Vec, radius fixed.Dist) bool {
	if s.can.space == nil {
		return true
	}
	s.work.steps[s.builder.owner] += reachSteps
	return s.builder.canGetWithin(s.can.space, p, s.can.reach+radius)
}

func (s *workSearch) scan(n *workNode) (barren bool) {
	s.work.steps[s.builder.owner] += n.to - n.from
	barren = true
	for i := n.from; i < n.to; i++ {
		item := &s.work.items[i]
		at := box{item.pos, item.pos}
		itself := s.kind != wreckWork && order.UnitID(item.id) == s.builder.id
		switch {
		case item.claimed && !s.can.shares:
		case itself || !s.in.touches(at, item.radius) || s.tooFar(at):
			barren = false
		case s.getsAt(item.pos, item.radius):
			barren = false
			s.best, s.bound = i, s.distanceTo(at)
		}
	}
	return barren
}

func (s *workSearch) visitHalves(i int32) (barren bool) {
	if s.work.nodes[i].halves == 0 {
		s.work.split(i)
	}
	near := s.work.nodes[i].halves
	far := near + 1
	if s.distanceTo(s.work.nodes[far].box) < s.distanceTo(s.work.nodes[near].box) {
		near, far = far, near
	}
	barren = s.visit(near)
	return s.visit(far) && barren
}

// split gives a node its children.
func (x *workIndex) split(i int32) {
	x.nodes[i].halves = int32(len(x.nodes))
	n := x.nodes[i]
	if !n.fetched {
		first, second := n.halve(sectorSide)
		x.nodes = append(x.nodes, workNode{box: first}, workNode{box: second})
		return
	}
	middle := (n.from + n.to) / 2
	if n.low != n.high {
		first, _ := n.halve(1)
		middle = n.from
		for k := n.from; k < n.to; k++ {
			if p := x.items[k].pos; p.X <= first.high.X && p.Y <= first.high.Y {
				x.items[k], x.items[middle] = x.items[middle], x.items[k]
				middle++
			}
		}
	}
	x.nodes = append(x.nodes, x.nodeOf(n.from, middle), x.nodeOf(middle, n.to))
}

// nodeOf returns the node that just holds some items.
func (x *workIndex) nodeOf(from, to int32) workNode {
	n := workNode{fetched: true, from: from, to: to}
	for i, item := range x.items[from:to] {
		if i == 0 {
			n.box = box{item.pos, item.pos}
		}
		n.low = fixed.Vec{X: min(n.low.X, item.pos.X), Y: min(n.low.Y, item.pos.Y)}
		n.high = fixed.Vec{X: max(n.high.X, item.pos.X), Y: max(n.high.Y, item.pos.Y)}
		n.widest = max(n.widest, item.radius)
	}
	return n
}

// fetchWork adds the items of a sector.
func (w *World) fetchWork(team teams, kind workKind, sector box) {
	x := &w.work
	if kind == wreckWork {
		for _, i := range *w.wrecksAt(sector.low) {
			if k := &w.wrecks[i]; k.knownTo&team != 0 {
				x.items = append(x.items, workItem{pos: k.pos, id: uint32(k.id), claimed: k.claimedBy&team != 0})
			}
		}
		return
	}
	const widestOrbit = airMargin/2 + fixed.Cell + orbitSlack
	w.found = w.found[:0]
	for _, index := range w.indexes {
		reach := sectorSide * 3 / 4 // to its corners
		if index == &w.air {
			reach += widestOrbit
		}
		w.found = index.gather(w.found, sector.centre(), reach, team)
	}
	for _, b := range w.found {
		friend := &w.units[b.slot]
		job, needed := friend.needs(false)
		if !needed || job == producing || !w.staysPut(friend) || kind == mendingWork && friend.conduct != view.Mending {
			continue
		}
		// A plane counts as being both at the middle of its orbit and where it is.
		middle, radius := w.berthOf(friend)
		if sector.contains(middle) {
			x.items = append(x.items, workItem{pos: middle, radius: radius, id: uint32(friend.id)})
		}
		if friend.pos != middle && sector.contains(friend.pos) && friend.pos.Within(middle, radius) {
			x.items = append(x.items, workItem{pos: friend.pos, id: uint32(friend.id)})
		}
	}
}
