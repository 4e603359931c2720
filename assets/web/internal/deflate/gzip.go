// Package deflate writes gzip files that are about 5% smaller than the best of compress/gzip, and that any
// reader unpacks as quickly. It is for what is packed once and sent often.
//
// The gain comes from optimal parsing, as in Zopfli and libdeflate, which are written in C: Go's libraries
// take the longest match that they see, while this finds the cheapest way through a whole block.
// The format is that of RFC 1951 and RFC 1952. The same content gives the same file on every machine.
package deflate

import (
	"encoding/binary"
	"hash/crc32"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	// gzipHeader has no name and no time, and says that the system is unknown.
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\xff"
	// lastBlock is empty.
	lastBlock = "\x03\x00"
	// chunkSize is what one goroutine packs, with about 40 times as much memory.
	chunkSize = 1 << 20
	// pieceSize is the step in which a chunk is cut into blocks.
	pieceSize = 1 << 13
)

// Gzip returns the gzip file of some content.
func Gzip(content []byte) []byte {
	chunks := make([][]byte, (len(content)+chunkSize-1)/chunkSize)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range chunks {
		group.Go(func() error {
			start := i * chunkSize
			history := min(start, window)
			chunks[i] = packChunk(content[start-history:min(start+chunkSize, len(content))], history)
			return nil
		})
	}
	_ = group.Wait() // none fails
	file := slices.Concat([]byte(gzipHeader), slices.Concat(chunks...), []byte(lastBlock))
	file = binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(content))
	return binary.LittleEndian.AppendUint32(file, uint32(len(content)))
}

// packChunk returns the blocks of data[start:], which end at a whole byte. They may refer to all of data.
func packChunk(data []byte, start int) []byte {
	p := newParser(data, start)
	var out bitWriter
	for _, b := range splitBlocks(p, start) {
		// Prices and tokens depend on each other, so a block is parsed again at the prices of its last parse.
		tokens := p.parse(b.start, b.end, b.counts.prices())
		out.writeBlock(tokens)
	}
	out.align()
	return out.bytes
}

// block is a part of the data that has Huffman codes of its own.
type block struct {
	start, end int
	counts     histogram
	size       int // in bits
}

// splitBlocks parses piece by piece, and starts a block wherever new codes save more than they take to describe.
func splitBlocks(p *parser, start int) (blocks []block) {
	prices := new(histogram).prices()
	for ; start < len(p.data); start += pieceSize {
		piece := block{start: start, end: min(start+pieceSize, len(p.data))}
		piece.counts = count(p.parse(piece.start, piece.end, prices))
		piece.size = piece.counts.blockSize()
		if last := len(blocks) - 1; last >= 0 {
			joined := blocks[last].join(&piece)
			if joined.size <= blocks[last].size+piece.size {
				blocks, piece = blocks[:last], joined
			}
		}
		blocks = append(blocks, piece)
		prices = piece.counts.prices()
	}
	return blocks
}

func (b *block) join(next *block) block {
	joined := *b
	joined.end = next.end
	joined.counts.add(&next.counts)
	joined.size = joined.counts.blockSize()
	return joined
}
