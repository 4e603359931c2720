package formation

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	// widestWall is how far ranks go back from a line that lies in water or rock, to find free ground.
	widestWall = 64 * fixed.Cell
	// widestBreak is how far they go on without finding room, once some stand.
	widestBreak = 8 * fixed.Cell
	// A group's ranks try at most baseTries places, and triesEach for each member. That bounds the cost of a scribble.
	baseTries = 1 << 15
	triesEach = 32
)

// ranks lays a group out behind a line, rank by rank.
type ranks struct {
	ground  Ground
	front   line
	near    flood // keeps the group on one side of cliffs and rivers
	centred bool  // the flood starts from centre, and not from the first rank
	centre  fixed.Vec
	taken   discs // the places given so far
	trail   discs // the slots of the current rank, which may cross itself
	slots   []slot
	tries   int

	depth fixed.Dist // of the last rank that has members
	room  fixed.Dist // of the smallest of them; 0 before the first rank
}

// slot is a free stretch of a rank, with room for one of its smallest members.
type slot struct {
	along  fixed.Dist
	joined bool // to the slot before it
}

func newRanks(group []Member, front line, g Ground) *ranks {
	return &ranks{
		ground: g,
		front:  front,
		near:   flood{ground: g, typ: smallest(group).Type, steps: newCells(g.Map)},
		taken:  newDiscs(g.Map),
		trail:  newDiscs(g.Map),
		tries:  baseTries + triesEach*len(group),
	}
}

func smallest(members []Member) Member {
	return slices.MinFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(a.Type.Radius, b.Type.Radius), cmp.Compare(a.precedence, b.precedence))
	})
}

// keepShape places a group as it stands, turned to face a way, if the ground allows that.
func (r *ranks) keepShape(group []Member, facing fixed.Angle) bool {
	for i := range group {
		m := &group[i]
		m.Place = r.centre.Add(fixed.Vec{X: m.ahead, Y: m.right}.Rotate(facing))
		if !r.free(m.Type, m.Place, 0) {
			return false
		}
	}
	return true
}

// free reports whether a type can have a place in the rank at a depth.
func (r *ranks) free(t *rules.Unit, p fixed.Vec, depth fixed.Dist) bool {
	if !r.ground.holds(t, p) || r.taken.overlap(p, t.Radius) {
		return false
	}
	if r.centred {
		depth = p.Sub(r.centre).Len()
	}
	return !t.Drives() || len(r.near.reached) == 0 || r.near.direct(p, depth)
}

func (r *ranks) give(m *Member, p fixed.Vec) {
	m.Place = p
	r.taken.add(p, m.Type.Radius)
}

// fill places a group that is sorted by role.
func (r *ranks) fill(group []Member) {
	var left []*Member
	for role := range runs(group, sameRole) {
		rest := r.fillRole(role)
		for i := range rest {
			left = append(left, &rest[i])
		}
	}
	r.overflow(left)
}

// fillRole places the members of a role in as many new ranks as it takes, and returns those that found no room.
func (r *ranks) fillRole(rest []Member) []Member {
	least := smallest(rest)
	for skipped := fixed.Dist(0); len(rest) > 0 && r.tries > 0; {
		depth, limit := skipped, widestWall
		if r.room > 0 {
			depth, limit = r.depth+(r.room+rest[0].room())/2+skipped, widestBreak
		}
		if skipped > limit {
			break
		}
		track := r.front.behind(depth)
		r.findSlots(track, depth, &least, len(rest))
		placed := r.fillRank(rest, track, depth, least.room())
		if placed == 0 {
			skipped += least.room()
			continue
		}
		first := smallest(rest[:placed])
		r.depth, r.room = depth, first.room()
		rest, skipped = rest[placed:], 0
	}
	return rest
}

// findSlots finds the free parts of a rank's track. The first rank that has any starts the flood.
func (r *ranks) findSlots(track line, depth fixed.Dist, least *Member, members int) {
	const spare = 256 // slots enough to find the walls on a long line for few
	r.slots = r.slots[:0]
	r.trail.clear()
	steps, joined := min(int(track.length()/least.room()), 8*members+spare), false
	for i := 0; i <= steps; i++ {
		along := track.length() / 2
		if steps > 0 {
			along = track.length().Scale(int64(i), int64(steps))
		}
		p := track.at(along)
		free := r.free(least.Type, p, depth)
		if free && r.front.bent() {
			free = !r.trail.overlap(p, least.Type.Radius) && !r.front.passesWithin(p, max(depth-depth/64-Gap, 0))
			if free {
				r.trail.add(p, least.Type.Radius)
			}
		}
		if free {
			r.slots = append(r.slots, slot{along, joined})
		}
		joined = free
	}
	r.tries -= steps + 1
	if len(r.near.reached) == 0 {
		for _, s := range r.slots {
			r.near.start(track.at(s.along))
		}
	}
}

// fillRank spreads the first of the members evenly over the slots, in the order in which they stand.
// It returns how many it placed. They are then the first, and the others are still in order.
func (r *ranks) fillRank(members []Member, track line, depth, pitch fixed.Dist) (placed int) {
	if len(r.slots) == 0 {
		return 0
	}
	// The first and the last stand on the ends, so only half of each counts.
	span, filled, n := int64(len(r.slots)-1)*int64(pitch), int64(members[0].room()), 1
	for ; n < len(members) && filled+int64(members[n].room()) <= span+int64(pitch); n++ {
		filled += int64(members[n].room())
	}
	rank := members[:n]
	slices.SortFunc(rank, leftFirst)
	needed := filled - int64(rank[0].room()+rank[n-1].room())/2
	var inset int64
	if n == 1 {
		inset = span / 2
	} else if r.front.closed() {
		// The ends of a ring are neighbours too.
		seam := int64(track.chord().Len()) * span / int64(max(track.length(), 1))
		inset = fixed.Clamp(((span+seam)/int64(n)-seam)/2, 0, (span-needed)/2)
	}
	var packed int64
	var before fixed.Dist
	for i := range rank {
		if i > 0 {
			packed += int64(before+rank[i].room()) / 2
		}
		before = rank[i].room()
		at := inset + packed + (span-2*inset-needed)*int64(i)/int64(max(n-1, 1))
		if p := track.at(r.along(at, int64(pitch))); r.free(rank[i].Type, p, depth) {
			r.give(&rank[i], p)
			rank[placed], rank[i] = rank[i], rank[placed]
			placed++
		}
	}
	slices.SortFunc(rank[placed:], frontFirst)
	if r.front.bent() {
		slices.SortFunc(rank[:placed], frontFirst)
		for alike := range runs(rank[:placed], func(a, b *Member) bool { return a.Type == b.Type }) {
			untangle(alike)
		}
	}
	return placed
}

// along turns a distance over the slots alone, which are a pitch each, into one along their track.
func (r *ranks) along(at, pitch int64) fixed.Dist {
	i, part := at/pitch, at%pitch
	switch {
	case part == 0:
		return r.slots[i].along
	case r.slots[i+1].joined:
		return r.slots[i].along + (r.slots[i+1].along-r.slots[i].along).Scale(part, pitch)
	default:
		return r.slots[i+2*part/pitch].along
	}
}

// overflow gives those for whom the ranks had no room the nearest free ground, if possible not ahead of the front.
// Where even that runs out, they share places on the line.
func (r *ranks) overflow(left []*Member) {
	if len(left) == 0 {
		return
	}
	middle := r.front.at(r.front.length() / 2)
	if len(r.near.reached) == 0 {
		r.near.start(middle)
	}
	limit := len(r.near.reached) + triesEach*len(left)
	for len(r.near.reached) < limit && r.near.expand(math.MaxInt32) {
		continue
	}
	ahead := func(c grid.Cell) bool { return !r.front.closed() && r.front.chord().Cross(c.Centre().Sub(middle)) < 0 }
	cells := slices.DeleteFunc(slices.Clone(r.near.reached), ahead)
	cells = append(cells, r.near.reached...)
	var next int
	for i, m := range left {
		if i > 0 && m.Type != left[i-1].Type {
			next = 0
		}
		for next < len(cells) && !r.settle(m, cells[next].Centre()) {
			next++
		}
		if next == len(cells) {
			m.Place = r.ground.Map.Clamp(r.front.at(r.front.length().Scale(int64(2*i+1), int64(2*len(left)))))
		}
	}
}

func (r *ranks) settle(m *Member, p fixed.Vec) bool {
	if !r.ground.holds(m.Type, p) || r.taken.overlap(p, m.Type.Radius) {
		return false
	}
	r.give(m, p)
	return true
}

// untangle has members of one type swap places so that their ways run side by side, however their rank bends.
// It halves the places across their longest extent, halves the members alike, and goes on with each half.
func untangle(members []Member) {
	places := make([]fixed.Vec, len(members))
	for i := range members {
		places[i] = members[i].Place
	}
	match(members, places)
}

func match(members []Member, places []fixed.Vec) {
	if len(members) == 1 {
		members[0].Place = places[0]
		return
	}
	farthestFrom := func(p fixed.Vec) fixed.Vec {
		return slices.MaxFunc(places, func(a, b fixed.Vec) int {
			return cmp.Compare(a.Sub(p).LenSquared(), b.Sub(p).LenSquared())
		})
	}
	end := farthestFrom(places[0])
	axis := farthestFrom(end).Sub(end)
	slices.SortFunc(places, func(a, b fixed.Vec) int {
		return cmp.Or(cmp.Compare(a.Dot(axis), b.Dot(axis)), cmp.Compare(a.Cross(axis), b.Cross(axis)))
	})
	slices.SortFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(a.From.Dot(axis), b.From.Dot(axis)), cmp.Compare(a.ID, b.ID))
	})
	half := len(members) / 2
	match(members[:half], places[:half])
	match(members[half:], places[half:])
}
