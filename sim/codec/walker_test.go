package codec

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
)

type part struct{ size int16 }

func (p *part) walk(w *Walker) { Int(w, "size", &p.size) }

// sample has a field of every kind. The seed came with format 2.
type sample struct {
	name  string
	flag  bool
	place fixed.Vec
	near  fixed.Vec
	raw   []uint8
	ids   []uint32
	parts []part
	extra part
	seed  uint64
}

func (s *sample) walkAs(format uint32) func(*Walker) {
	return func(w *Walker) {
		w.Format(1, format)
		w.String("name", &s.name, 8)
		w.Bool("flag", &s.flag)
		w.Vec("place", &s.place)
		w.VecNear("near", &s.near, s.place)
		Bytes(w, "raw", &s.raw, 4)
		Ints(w, "ids", &s.ids, 4)
		Slice(w, "parts", &s.parts, 4, (*part).walk)
		Optional(w, "extra", &s.extra, (*part).walk)
		if w.Version() >= 2 {
			Int(w, "seed", &s.seed)
		}
	}
}

func full() sample {
	return sample{
		"né",
		true,
		fixed.Vec{X: -5, Y: 9},
		fixed.Vec{X: 1},
		[]uint8{0, 255},
		[]uint32{math.MaxUint32},
		[]part{{-3}, {7}},
		part{2},
		math.MaxUint64,
	}
}

func TestWhatIsWrittenIsReadBackOverAnything(t *testing.T) {
	for _, want := range []sample{{}, full()} {
		got := full()
		got.extra.size = 9
		if err := Decode(Encode(nil, want.walkAs(2)), got.walkAs(2)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestPrintingNamesEveryField(t *testing.T) {
	s := full()
	var got strings.Builder
	want := `format = 2
name = "né"
flag = 1
place.x = -5
place.y = 9
near.x = 1
near.y = 0
raw = [0 255]
ids[0] = 4294967295
parts[0].size = -3
parts[1].size = 7
extra.size = 2
seed = 18446744073709551615
`
	if err := Print(&got, s.walkAs(2)); err != nil || got.String() != want {
		t.Errorf("got %v\n%s", err, got.String())
	}
}

func TestAnOlderFormatIsReadAndANewerOneNamed(t *testing.T) {
	old, got := full(), sample{}
	if err := Decode(Encode(nil, old.walkAs(1)), got.walkAs(2)); err != nil || got.name != old.name || got.seed != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
	if err := Decode(Encode(nil, old.walkAs(3)), got.walkAs(2)); !errors.Is(err, ErrVersion) {
		t.Errorf("got %v", err)
	}
}

func TestBadDataIsRefusedWithItsField(t *testing.T) {
	s := full()
	good := Encode(nil, s.walkAs(2))
	for length := range good {
		if Decode(good[:length], new(sample).walkAs(2)) == nil {
			t.Errorf("%d of %d bytes were accepted", length, len(good))
		}
	}
	s.parts = make([]part, 5)
	big := int32(1 << 20)
	for want, err := range map[string]error{
		"1 bytes follow the end":               Decode(append(good, 0), new(sample).walkAs(2)),
		"parts: 5 is more than the limit of 4": Decode(Encode(nil, s.walkAs(2)), new(sample).walkAs(2)),
		"size: 1048576 is out of range":        Decode(Encode(nil, func(w *Walker) { Int(w, "", &big) }), new(part).walk),
		"on: 2 is neither true nor false":      Decode([]byte{4}, func(w *Walker) { w.Bool("on", new(bool)) }),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASnapshotsSumCoversEachSectionInItsPlace(t *testing.T) {
	var s Snapshot
	seen := map[Checksum]bool{}
	for _, sizes := range [][2]int16{{1, 2}, {2, 1}, {1, 1}, {2, 2}, {1, 3}} {
		s.Reset()
		for _, size := range sizes {
			(&part{size}).walk(s.Begin())
			s.End("part")
		}
		if len(s.Bytes) != 2 || s.Sections[1].Sum != Sum(s.Bytes[1:]) || seen[s.Sum()] {
			t.Errorf("%v gave %+v", sizes, s)
		}
		seen[s.Sum()] = true
	}
}

func TestFieldsThatDoNotFollowTakeOneByte(t *testing.T) {
	walkOf := func(v *int32) func(*Walker) {
		return func(w *Walker) {
			if w.Follows("rare", *v != 0) {
				Int(w, "v", v)
			}
		}
	}
	for value, size := range []int{1, 2} {
		written, read := int32(value), int32(0)
		data := Encode(nil, walkOf(&written))
		if err := Decode(data, walkOf(&read)); err != nil || read != written || len(data) != size {
			t.Errorf("%d took %d bytes and was read as %d, with error %v", written, len(data), read, err)
		}
	}
}
