package deflate

import (
	"cmp"
	"math/bits"
	"slices"
)

// huffman has the code of each symbol of an alphabet. One that is not used has the length 0.
type huffman []struct{ code, length int }

// newHuffman returns the best canonical code for some counts in which no symbol takes more bits than the limit.
func newHuffman(counts []int, limit int) huffman {
	var used []int
	for number, n := range counts {
		// zlib refuses a code with gaps, which takes at least two symbols to avoid.
		if n > 0 || len(used)+len(counts)-number <= 2 {
			used = append(used, number)
		}
	}
	slices.SortStableFunc(used, func(a, b int) int { return cmp.Compare(counts[a], counts[b]) })
	weights := make([]int, len(used))
	for i, number := range used {
		weights[i] = counts[number]
	}
	h := make(huffman, len(counts))
	for i, length := range packageMerge(weights, limit) {
		h[used[i]].length = length
	}
	code := 0
	for length := 1; length <= limit; length++ {
		code <<= 1
		for i := range h {
			if h[i].length == length {
				h[i].code = int(bits.Reverse16(uint16(code)) >> (16 - length)) // its first bit is sent first
				code++
			}
		}
	}
	return h
}

// packageMerge is Larmore and Hirschberg's algorithm. It returns the lengths of codes for ascending weights.
func packageMerge(weights []int, limit int) []int {
	type item struct {
		weight    int
		isPackage bool
	}
	levels := make([][]item, limit)
	var deeper []item
	for i := range levels {
		level := make([]item, 0, 2*len(weights))
		for leaves := weights; len(leaves) > 0 || len(deeper) >= 2; {
			if len(deeper) < 2 || len(leaves) > 0 && leaves[0] <= deeper[0].weight+deeper[1].weight {
				level = append(level, item{leaves[0], false})
				leaves = leaves[1:]
			} else {
				level = append(level, item{deeper[0].weight + deeper[1].weight, true})
				deeper = deeper[2:]
			}
		}
		levels[i], deeper = level, level
	}
	lengths := make([]int, len(weights))
	take := 2*len(weights) - 2
	for _, level := range slices.Backward(levels) {
		leaves := 0
		for _, taken := range level[:take] {
			if !taken.isPackage {
				lengths[leaves]++
				leaves++
			}
		}
		take = 2 * (take - leaves)
	}
	return lengths
}

// size is the bits that so many of each symbol take.
func (h huffman) size(counts []int) (size int) {
	for i, n := range counts {
		size += n * h[i].length
	}
	return size
}

// lengths returns those of the codes, which is all that a reader needs to know.
func (h huffman) lengths() []int {
	lengths := make([]int, len(h))
	for i := range h {
		lengths[i] = h[i].length
	}
	return lengths
}
