package deflate

// bitWriter fills each byte from its lowest bit.
type bitWriter struct {
	bytes         []byte
	pending, held int // bits that make no byte yet, and how many
}

func (w *bitWriter) write(value, width int) {
	w.pending |= value << w.held
	for w.held += width; w.held >= 8; w.held -= 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
}

func (w *bitWriter) writeSymbol(h huffman, s symbol) {
	w.write(h[s.number].code, h[s.number].length)
	w.write(s.extra, s.extraBits)
}

// The first three bits of a block that is not the last.
const (
	storedBlock  = 0b000
	dynamicBlock = 0b100
)

// align reaches a whole byte, by way of an empty block.
func (w *bitWriter) align() {
	w.write(storedBlock, 3)
	w.write(0, -w.held&7)
	w.write(0, 16)
	w.write(0xffff, 16)
}

func (w *bitWriter) writeBlock(tokens []token) {
	counts := count(tokens)
	literals, distances := counts.codes()
	w.writeHeader(literals, distances)
	for _, t := range tokens {
		if t.length == 1 {
			w.writeSymbol(literals, symbol{number: int(t.value)})
		} else {
			w.writeSymbol(literals, lengthSymbol(t.length))
			w.writeSymbol(distances, distanceSymbol(t.value))
		}
	}
	w.writeSymbol(literals, symbol{number: endOfBlock})
}

// A header gives the lengths of a block's codes in a third alphabet: the lengths themselves, and these runs.
const (
	repeatLast = maxCodeLength + 1 + iota
	fewZeros
	manyZeros
	headerSymbols
	maxHeaderCodeLength = 7
)

func (w *bitWriter) writeHeader(literals, distances huffman) {
	symbols := runLengths(append(literals.lengths(), distances.lengths()...))
	var counts [headerSymbols]int
	for _, s := range symbols {
		counts[s.number]++
	}
	header := newHuffman(counts[:], maxHeaderCodeLength)
	w.write(dynamicBlock, 3)
	w.write(literalSymbols-257, 5)
	w.write(distanceSymbols-1, 5)
	w.write(headerSymbols-4, 4)
	for _, number := range [headerSymbols]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15} {
		w.write(header[number].length, 3)
	}
	for _, s := range symbols {
		w.writeSymbol(header, s)
	}
}

func runLengths(lengths []int) (symbols []symbol) {
	for i := 0; i < len(lengths); {
		run := 1
		for i+run < len(lengths) && lengths[i+run] == lengths[i] {
			run++
		}
		switch {
		case lengths[i] == 0 && run >= 11:
			run = min(run, 138)
			symbols = append(symbols, symbol{manyZeros, run - 11, 7})
		case lengths[i] == 0 && run >= 3:
			symbols = append(symbols, symbol{fewZeros, run - 3, 3})
		case i > 0 && lengths[i] == lengths[i-1] && run >= 3:
			run = min(run, 6)
			symbols = append(symbols, symbol{repeatLast, run - 3, 2})
		default:
			run = 1
			symbols = append(symbols, symbol{number: lengths[i]})
		}
		i += run
	}
	return symbols
}
