package deflate

import (
	"encoding/binary"
	"math/bits"
)

// Of the format.
const (
	window    = 1 << 15
	minLength = 3
	maxLength = 258
)

// These trade time for size.
const (
	hashBits = 16
	// maxDepth is how many earlier places are compared with each.
	maxDepth = 48
	// longEnough is the length of a match within which no other is sought.
	longEnough = 96
	// maxCut is how much a match may be shortened, for the sake of what follows.
	maxCut = 8
)

// token is a match, which repeats what stood some distance before, or a literal, whose length is 1.
type token struct {
	length uint16
	value  uint16 // the distance, or the literal's byte
}

// parser turns data into tokens.
type parser struct {
	data []byte
	// matches[first[i]:first[i+1]] start at data[i]. Each is longer than the one before.
	matches []token
	first   []int32
	// The cheapest way from each place to the end of what is being parsed: its price, and its first token.
	price  []int32
	choice []token
}

func newParser(data []byte, start int) *parser {
	p := &parser{
		data:   data,
		first:  make([]int32, len(data)+1),
		price:  make([]int32, len(data)+1),
		choice: make([]token, len(data)),
	}
	finder := matchFinder{data: data}
	for i, skipTo := 0, start; i < len(data); i++ {
		found := finder.insert(i)
		if i >= skipTo && len(found) > 0 {
			p.matches = append(p.matches, found...)
			if longest := int(found[len(found)-1].length); longest >= longEnough {
				skipTo = i + longest
			}
		}
		p.first[i+1] = int32(len(p.matches))
	}
	return p
}

// parse returns the cheapest tokens for data[start:end], as a shortest path that is found from its end.
func (p *parser) parse(start, end int, prices *prices) (tokens []token) {
	p.price[end] = 0
	for i := end - 1; i >= start; i-- {
		onward := p.price[i : end+1]
		choice := token{1, uint16(p.data[i])}
		least := prices.literal[p.data[i]] + onward[1]
		shortest := minLength
		for _, match := range p.matches[p.first[i]:p.first[i+1]] {
			longest := min(int(match.length), end-i)
			distance := prices.distance[distanceSymbol(match.value).number]
			for length := max(shortest, longest-maxCut); length <= longest; length++ {
				if price := distance + prices.length[length] + onward[length]; price < least {
					least, choice = price, token{uint16(length), match.value}
				}
			}
			shortest = longest + 1
		}
		p.price[i], p.choice[i] = least, choice
	}
	for i := start; i < end; i += int(p.choice[i].length) {
		tokens = append(tokens, p.choice[i])
	}
	return tokens
}

// matchFinder is LZMA's: the places in the window that begin alike form a binary search tree, with the newest on top.
// It stores a place plus 1, so that 0 is none.
type matchFinder struct {
	data     []byte
	roots    [1 << hashBits]int32
	children [window]struct{ less, greater int32 }
	found    []token
}

// insert makes the next place the root of its tree, and returns the ever longer matches that it meets on the way.
func (f *matchFinder) insert(at int) []token {
	f.found = f.found[:0]
	ahead := f.data[at:min(at+maxLength, len(f.data))]
	if len(ahead) < minLength {
		return nil
	}
	hash := (uint32(ahead[0]) | uint32(ahead[1])<<8 | uint32(ahead[2])<<16) * 0x9e3779b1 >> (32 - hashBits)
	next := f.roots[hash]
	f.roots[hash] = int32(at + 1)
	less, greater := &f.children[at%window].less, &f.children[at%window].greater
	longest := minLength - 1
	for range maxDepth {
		place := int(next) - 1
		if place < 0 || at-place >= window {
			break
		}
		length := commonPrefix(ahead, f.data[place:])
		if length > longest {
			longest = length
			f.found = append(f.found, token{uint16(length), uint16(at - place)})
		}
		node := &f.children[place%window]
		switch {
		case length == len(ahead): // the new place replaces its equal
			*less, *greater = node.less, node.greater
			return f.found
		case f.data[place+length] < ahead[length]:
			*less, less, next = next, &node.greater, node.greater
		default:
			*greater, greater, next = next, &node.less, node.less
		}
	}
	*less, *greater = 0, 0
	return f.found
}

// commonPrefix returns how many bytes of a stand at the start of b, which is no shorter.
func commonPrefix(a, b []byte) (n int) {
	for ; n+8 <= len(a); n += 8 {
		if difference := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); difference != 0 {
			return n + bits.TrailingZeros64(difference)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
