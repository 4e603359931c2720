package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// unreachable is the cost of a place to which there is no way, and the toll that bars one.
const unreachable = 1 << 24

// routes holds the cheapest way from one patch to every other.
type routes struct {
	cost []int32   // by patch: cells and tolls
	from []patchID // by patch: the one before it
	heap []int64   // cost in the high half and patch in the low, so that no two are equal
}

// search is Dijkstra's, with a toll in cells for entering each sector. What costs more than limit stays unreachable.
func (r *routes) search(l *land, start patchID, limit int32, toll func(sectorID) int32) {
	r.cost, r.from, r.heap = filled(r.cost, len(l.patches), unreachable), filled(r.from, len(l.patches), noPatch), r.heap[:0]
	if start == noPatch {
		return
	}
	r.cost[start] = 0
	r.push(int64(start))
	for len(r.heap) > 0 {
		top := r.pop()
		at, cost := patchID(top), int32(top>>32)
		if cost > r.cost[at] {
			continue
		}
		for _, k := range l.patches[at].links {
			if cost+k.length >= r.cost[k.to] {
				continue
			}
			if total := cost + k.length + toll(l.patches[k.to].sector); total < min(r.cost[k.to], limit) {
				r.cost[k.to], r.from[k.to] = total, at
				r.push(int64(total)<<32 | int64(k.to))
			}
		}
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

func (r *routes) push(entry int64) {
	i := len(r.heap)
	r.heap = append(r.heap, entry)
	for ; i > 0 && r.heap[(i-1)/2] > entry; i = (i - 1) / 2 {
		r.heap[i] = r.heap[(i-1)/2]
	}
	r.heap[i] = entry
}

func (r *routes) pop() int64 {
	top, size := r.heap[0], len(r.heap)-1
	last, i := r.heap[size], 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && r.heap[child+1] < r.heap[child] {
			child++
		}
		if last <= r.heap[child] {
			break
		}
		r.heap[i], i = r.heap[child], child
	}
	r.heap[i] = last
	r.heap = r.heap[:size]
	return top
}

// filled returns n copies of value, in the memory of list if that is large enough.
func filled[T any](list []T, n int, value T) []T {
	if cap(list) < n {
		list = make([]T, n)
	}
	list = list[:n]
	for i := range list {
		list[i] = value
	}
	return list
}
