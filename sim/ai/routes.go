package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// unreachable is the cost of a place to which there is no way, and the toll that bars one.
const unreachable = 1 << 24

// No step costs as much as there are buckets: no link is longer than the diagonal of two sectors.
const (
	maxToll    = 4  // for danger that a squad may pass
	maxSqueeze = 36 // for a narrow link
	buckets    = 64
)

// routes holds the cheapest ways from one patch, as far as they have been searched.
// The search is Dijkstra's, with a ring of buckets for a queue, since all steps are short.
type routes struct {
	cost    []int32   // by patch: cells and tolls
	from    []patchID // by patch: the one before it
	open    [buckets][]patchID
	waiting int32 // in open
	reach   int32 // all that costs less is settled
	squeeze int32 // the toll for each narrow link
}

// search finds all ways from a place, whatever the danger.
func (r *routes) search(l *land, from fixed.Vec, squeeze int32) {
	r.begin(l, from, squeeze)
	r.extend(l, unreachable, func(sectorID) int32 { return 0 })
}

func (r *routes) begin(l *land, from fixed.Vec, squeeze int32) {
	start := l.patchAt(from)
	r.squeeze = squeeze
	r.cost, r.from = filled(r.cost, len(l.patches), unreachable), filled(r.from, len(l.patches), noPatch)
	for i := range r.open {
		r.open[i] = r.open[i][:0]
	}
	if r.waiting, r.reach = 0, 0; start != noPatch {
		r.cost[start], r.open[0], r.waiting = 0, append(r.open[0], start), 1
	}
}

// extend searches on, up to a cost. The toll for entering a sector is in cells.
func (r *routes) extend(l *land, limit int32, toll func(sectorID) int32) {
	for ; r.waiting > 0 && r.reach < limit; r.reach++ {
		bucket := &r.open[r.reach%buckets]
		for _, at := range *bucket {
			if r.cost[at] != r.reach {
				continue
			}
			for _, k := range l.patches[at].links {
				total := r.reach + k.length
				if !k.roomy {
					total += r.squeeze
				}
				if total >= r.cost[k.to] {
					continue
				}
				if total += toll(k.sector); total < r.cost[k.to] {
					r.cost[k.to], r.from[k.to], r.open[total%buckets] = total, at, append(r.open[total%buckets], k.to)
					r.waiting++
				}
			}
		}
		r.waiting, *bucket = r.waiting-int32(len(*bucket)), (*bucket)[:0]
	}
}

func (r *routes) costTo(p patchID) int32 {
	if p == noPatch {
		return unreachable
	}
	return r.cost[p]
}

// along returns the place on the way to goal that costs at most so much to reach.
func (r *routes) along(l *land, goal fixed.Vec, cost int32) fixed.Vec {
	at := l.patchAt(goal)
	if r.costTo(at) <= cost || r.costTo(at) == unreachable {
		return goal
	}
	// Never the start itself, or a high toll would leave a squad standing.
	for r.cost[at] > cost && r.from[at] != noPatch && r.from[r.from[at]] != noPatch {
		at = r.from[at]
	}
	return l.patches[at].centre
}
