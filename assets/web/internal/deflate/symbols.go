package deflate

import "math/bits"

// A block has two alphabets: one for literals, its end and lengths, and one for distances.
const (
	endOfBlock      = 256
	literalSymbols  = 286
	distanceSymbols = 30
	maxCodeLength   = 15
)

// symbol is a letter of an alphabet, and the plain bits that follow its code.
type symbol struct{ number, extra, extraBits int }

func lengthSymbol(length uint16) symbol {
	if length == maxLength {
		return symbol{number: literalSymbols - 1}
	}
	s := logarithmic(int(length)-minLength, 2)
	s.number += endOfBlock + 1
	return s
}

func distanceSymbol(distance uint16) symbol { return logarithmic(int(distance)-1, 1) }

// logarithmic puts a number's leading 1 and so many bits after it into the symbol, and leaves the rest as extra bits.
func logarithmic(n, precision int) symbol {
	extraBits := max(0, bits.Len(uint(n))-1-precision)
	return symbol{extraBits<<precision + n>>extraBits, n & (1<<extraBits - 1), extraBits}
}

// histogram counts the symbols of a block.
type histogram struct {
	literals  [literalSymbols]int
	distances [distanceSymbols]int
}

func count(tokens []token) (h histogram) {
	h.literals[endOfBlock] = 1
	for _, t := range tokens {
		if t.length == 1 {
			h.literals[t.value]++
		} else {
			h.literals[lengthSymbol(t.length).number]++
			h.distances[distanceSymbol(t.value).number]++
		}
	}
	return h
}

func (h *histogram) add(other *histogram) {
	for i, n := range other.literals {
		h.literals[i] += n
	}
	for i, n := range other.distances {
		h.distances[i] += n
	}
}

func (h *histogram) codes() (literals, distances huffman) {
	return newHuffman(h.literals[:], maxCodeLength), newHuffman(h.distances[:], maxCodeLength)
}

// blockSize is the bits of a block, without the extra bits, which are the same however blocks are cut.
func (h *histogram) blockSize() int {
	literals, distances := h.codes()
	var header bitWriter
	header.writeHeader(literals, distances)
	return 8*len(header.bytes) + literals.size(h.literals[:]) + distances.size(h.distances[:])
}

// prices are what the parts of tokens take, in bits.
type prices struct {
	literal  [256]int32
	length   [maxLength + 1]int32
	distance [distanceSymbols]int32
}

// prices returns those of a block like the one counted, in which any symbol may turn up.
func (h *histogram) prices() *prices {
	likely := *h
	for _, counts := range [][]int{likely.literals[:], likely.distances[:]} {
		for i := range counts {
			counts[i] = 2*counts[i] + 1
		}
	}
	literals, distances := likely.codes()
	var p prices
	for i := range p.literal {
		p.literal[i] = int32(literals[i].length)
	}
	for length := uint16(minLength); length <= maxLength; length++ {
		s := lengthSymbol(length)
		p.length[length] = int32(literals[s.number].length + s.extraBits)
	}
	for i := range p.distance {
		extraBits := max(0, i/2-1)
		p.distance[i] = int32(distances[i].length + extraBits)
	}
	return &p
}
