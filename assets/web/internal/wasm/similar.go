package wasm

import (
	"encoding/binary"
	"slices"
)

// These were chosen by trying them on the game's programs.
const (
	// A shingle is a hash of eight bytes in a row. One in shingleSample is kept.
	shingleSample = 4
	// A shingle that more than maxSharers have is likely to be in sight anyway.
	maxSharers = 1000
	// recentBytes is how far back a body is compared.
	recentBytes = 28_000
	// smallBody, in shingles, keeps the tiny bodies from winning by one that they share.
	smallBody = 20
)

// bySimilarity returns an order for some bodies. Each is the one that has the most in common
// with those just before it, for its size, as told by their shingles.
func bySimilarity(bodies [][]byte) (order []int) {
	s := newSimilarity(bodies)
	left := make([]int, len(bodies))
	for i := range left {
		left[i] = i
	}
	oldest, size := 0, 0
	for len(left) > 0 {
		best := s.mostAlike(left)
		next := left[best]
		left = slices.Delete(left, best, best+1)
		order = append(order, next)
		s.count(next, 1)
		size += len(bodies[next])
		for ; size > recentBytes && order[oldest] != next; oldest++ {
			s.count(order[oldest], -1)
			size -= len(bodies[order[oldest]])
		}
	}
	return order
}

// similarity knows how much each body has in common with a changing set of recent ones.
type similarity struct {
	shingles [][]*shingle // of each body
	shared   []int        // how many of those are in a recent body
}

type shingle struct {
	sharers []int
	recent  int // how many of those are
}

func newSimilarity(bodies [][]byte) *similarity {
	s := &similarity{make([][]*shingle, len(bodies)), make([]int, len(bodies))}
	known := map[uint32]*shingle{}
	for i, body := range bodies {
		for _, hash := range shingleHashes(body) {
			found := known[hash]
			if found == nil {
				found = &shingle{}
				known[hash] = found
			}
			found.sharers = append(found.sharers, i)
			s.shingles[i] = append(s.shingles[i], found)
		}
	}
	return s
}

func shingleHashes(body []byte) (hashes []uint32) {
	const mixer = 0x9e3779b97f4a7c15
	for ; len(body) >= 8; body = body[1:] {
		if hash := binary.LittleEndian.Uint64(body) * mixer >> 32; hash%shingleSample == 0 {
			hashes = append(hashes, uint32(hash))
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// count adds a body to the recent ones, with a change of 1, or takes it out, with -1.
func (s *similarity) count(body, change int) {
	for _, found := range s.shingles[body] {
		wasRecent := found.recent > 0
		found.recent += change
		if wasRecent != (found.recent > 0) && len(found.sharers) <= maxSharers {
			for _, sharer := range found.sharers {
				s.shared[sharer] += change
			}
		}
	}
}

// mostAlike returns the place, among some bodies, of the first with the greatest share of recent shingles.
func (s *similarity) mostAlike(bodies []int) (best int) {
	shared, of := 0, 1
	for i, body := range bodies {
		if size := len(s.shingles[body]) + smallBody; s.shared[body]*of > shared*size {
			best, shared, of = i, s.shared[body], size
		}
	}
	return best
}
