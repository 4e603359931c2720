package deflate

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func requireRoundTrip(t rapid.TB, content []byte) {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(Gzip(content)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, content) {
		t.Fatalf("%d bytes came back as %d others: %v", len(content), len(got), err)
	}
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // it never fails
	return content
}

func TestTheEdgesOfTheFormatUnpack(t *testing.T) {
	for name, content := range map[string][]byte{
		"nothing":                    nil,
		"one byte":                   {7},
		"a run":                      make([]byte, 3*maxLength+2),
		"noise":                      noise(3 * pieceSize),
		"the farthest match":         bytes.Repeat(noise(window-1), 3),
		"a repeat beyond the window": bytes.Repeat(noise(window+1), 3),
		"a whole chunk":              bytes.Repeat(noise(1024), chunkSize/1024),
		"matches across chunks":      bytes.Repeat(noise(1000), chunkSize/1000+5),
	} {
		t.Run(name, func(t *testing.T) { requireRoundTrip(t, content) })
	}
}

func TestAnyMixOfRepeatsUnpacks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := rapid.SliceOfN(rapid.Byte(), 1, 50).Draw(t, "start")
		for range rapid.IntRange(0, 200).Draw(t, "repeats") {
			distance := rapid.IntRange(1, len(content)).Draw(t, "distance")
			for range rapid.IntRange(0, 4*maxLength).Draw(t, "length") {
				content = append(content, content[len(content)-distance])
			}
			content = append(content, rapid.Byte().Draw(t, "literal"))
		}
		requireRoundTrip(t, content)
	})
}

func TestCodesHaveNoGapsAndKeepTheirLimit(t *testing.T) {
	// Counts that double would have the longest codes, and zeros the fewest.
	count := rapid.Map(rapid.IntRange(0, 25), func(n int) int { return 1 << n >> 1 })
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(maxHeaderCodeLength, maxCodeLength).Draw(t, "limit")
		counts := rapid.SliceOfN(count, 2, 100).Draw(t, "counts")
		lengths, filled := newHuffman(counts, limit).lengths(), 0
		for i, length := range lengths {
			if length > 0 {
				filled += 1 << limit >> length
			} else if counts[i] > 0 {
				t.Fatalf("symbol %d has no code", i)
			}
		}
		if filled != 1<<limit || slices.Max(lengths) > limit {
			t.Fatalf("the lengths are %v", lengths)
		}
	})
}

// If this fails with a new Go, its own gzip can replace this package.
func TestAProgramPacksSmallerThanWithGosOwnBest(t *testing.T) {
	self, _ := os.Executable() // or reading it fails
	program, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	program = program[:chunkSize/2]
	var usual bytes.Buffer
	w, _ := gzip.NewWriterLevel(&usual, gzip.BestCompression) // the level is valid
	_, _ = w.Write(program)                                   // a buffer takes everything
	_ = w.Close()
	if got := len(Gzip(program)); 100*got > 98*usual.Len() {
		t.Errorf("it packs to %d bytes, and with compress/gzip to %d", got, usual.Len())
	}
	requireRoundTrip(t, program)
}
