package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

var header = Header{SimVersion: 7, Began: time.Unix(1_800_000_000, 0), Seat: 1, Setup: []byte("rules and map")}

func stateAt(tick fixed.Tick, replaces bool) State {
	return State{
		Stamp: Stamp{Tick: tick, Replaces: replaces, Sum: codec.Checksum(tick)},
		World: bytes.Repeat([]byte{byte(tick)}, 50), Minds: [][]byte{nil, {1, 2}}, Pending: commandsOf(3),
	}
}

// commandsOf are those of the turn that leads to a tick.
func commandsOf(tick fixed.Tick) []order.Issued {
	if tick%3 != 0 {
		return nil
	}
	return []order.Issued{
		{Seat: 1, Command: order.Command{Kind: order.Move, Units: []order.UnitID{5, 1 << 21, order.UnitID(tick)}}},
		{Seat: 0, Command: order.Command{Kind: order.Stop, Units: []order.UnitID{9}}},
	}
}

// entries lead from one tick to another, with a check every 10 ticks and a state and notes every 40.
func entries(from, to fixed.Tick) (list []Entry) {
	for tick := from + 1; tick <= to; tick++ {
		turn := Turn{Commands: commandsOf(tick)}
		if tick%10 == 0 {
			lost := int32(tick % 20)
			turn.Check = &Check{Sum: codec.Checksum(tick), Destroyed: lost, Place: fixed.Vec{X: fixed.Dist(lost)}}
		}
		list = append(list, turn)
		if tick%40 == 0 {
			list = append(list, stateAt(tick, false))
		}
		if tick%40 == 5 {
			groups := Groups{Seat: 1, Units: [][]order.UnitID{nil, {order.UnitID(tick)}}}
			list = append(list, Camera{Seat: 1, Zoom: int32(tick)}, groups)
		}
	}
	return list
}

func begun() *Writer {
	w := NewWriter(header)
	w.Add(stateAt(0, true))
	return w
}

func sample(ticks fixed.Tick) []byte {
	w := begun()
	w.Add(entries(0, ticks)...)
	w.End()
	return w.Bytes()
}

func mustRead(t *testing.T, data []byte) *Record {
	t.Helper()
	r, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// requireSample checks that a record has the sample's turns and states, and nothing else.
func requireSample(t *testing.T, r *Record) {
	t.Helper()
	for tick := r.First(); tick < r.Last(); tick++ {
		span := r.SpanAfter(tick)
		if got := r.Turns(span)[tick-span.From]; !reflect.DeepEqual(got, commandsOf(tick+1)) {
			t.Fatalf("the turn to tick %d is %v", tick+1, got)
		}
	}
	for _, s := range r.Snapshots {
		if got, err := s.Load(); err != nil || !reflect.DeepEqual(got, stateAt(s.Tick, s.Replaces)) {
			t.Fatalf("the state of tick %d is %+v (%v)", s.Tick, got, err)
		}
	}
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	r := mustRead(t, sample(95))
	requireSample(t, r)
	if !reflect.DeepEqual(r.Header, header) || r.Last() != 95 || len(r.Snapshots) != 3 || !r.Closed || r.Damage != nil {
		t.Errorf("got %+v", r)
	}
	want := Check{Sum: 10, Destroyed: 10, Place: fixed.Vec{X: 10}}
	if r.Spans[0].Check != want || r.Commands != [order.MaxSeats]int{31, 31} {
		t.Errorf("got %+v and %v commands", r.Spans[0], r.Commands)
	}
	if skimmed, err := Skim(sample(95)); err != nil || skimmed.Last() != 95 || skimmed.CommandBytes != r.CommandBytes {
		t.Errorf("skimming gave %+v, %v", skimmed, err)
	}
}

func TestNotesAreThoseOfTheSeatAtTheTick(t *testing.T) {
	r := mustRead(t, sample(95))
	for tick, want := range map[fixed.Tick]int32{5: 5, 44: 5, 45: 45, 95: 85} {
		if n := r.Notes(1, tick); n.Camera.Zoom != want || n.Groups.Units[1][0] != order.UnitID(want) {
			t.Errorf("at tick %d: %+v and %+v", tick, n.Camera, n.Groups)
		}
	}
	if early, other := r.Notes(1, 4), r.Notes(0, 95); early != (Controls{}) || other != (Controls{}) {
		t.Errorf("got %+v before the first note, and %+v for another seat", early, other)
	}
}

func TestACutAnywhereLeavesAShorterRecord(t *testing.T) {
	whole := sample(95)
	start, last := len(begun().Bytes()), fixed.Tick(0)
	for size := 1; size < len(whole); size++ {
		// A power cut may also leave zeros in place of the rest.
		for _, data := range [][]byte{whole[:size], append(slices.Clone(whole[:size]), make([]byte, 4096)...)} {
			r, err := Read(data)
			switch {
			case size < start:
				if err == nil || len(data) == size && !errors.Is(err, ErrCut) {
					t.Fatalf("%d bytes: %v", size, err)
				}
			case err != nil || !errors.Is(r.Damage, ErrCut) || r.Last() < last:
				t.Fatalf("%d of %d bytes: %+v, %v", size, len(data), r, err)
			default:
				requireSample(t, r)
				last = r.Last()
			}
		}
	}
	if last != 95 {
		t.Errorf("without its last byte the record ends at tick %d", last)
	}
}

func TestAnyChangedByteIsNoticedAndWhatComesBeforeItPlays(t *testing.T) {
	whole := sample(95)
	start, end := len(begun().Bytes()), len(whole)-len(chunk{kind: endChunk}.appendTo(nil))
	for at := range whole {
		for _, bit := range []byte{1, 128} {
			data := slices.Clone(whole)
			data[at] ^= bit
			r, err := Read(data)
			if (err != nil) != (at < start) || err == nil && (r.Damage == nil || at < end && !errors.Is(r.Damage, ErrDamaged)) {
				t.Fatalf("byte %d: %+v, %v", at, r, err)
			}
			if err == nil {
				requireSample(t, r)
			}
		}
	}
}

func TestOtherFilesAreNamedForWhatTheyAre(t *testing.T) {
	newer := slices.Clone(sample(5))
	newer[len(signature)] = Format + 1
	for want, data := range map[string][]byte{
		"the file is empty":           nil,
		"not an AckAck record":        []byte("\x89PNG\r\n\x1a\n and so on"),
		"newer version of the game":   newer,
		"was changed like a text":     bytes.ReplaceAll(sample(5), []byte("\r\n"), []byte("\n")),
		"cut short, before the match": []byte(signature[:4]),
	} {
		if _, err := Read(data); !strings.Contains(lang.Error(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestAFileIsRefusedBeforeItIsRead(t *testing.T) {
	if _, err := ReadAll(endless{}, 0); !errors.Is(err, ErrNotRecord) {
		t.Error(err)
	}
	huge := io.MultiReader(strings.NewReader(signature), endless{})
	if _, err := ReadAll(huge, MaxSize+1); !errors.Is(err, errOversize) {
		t.Error(err)
	}
}

func TestChunksThatLieCostLittleMemory(t *testing.T) {
	zeros := make([]byte, 32<<20)
	bomb := packedChunk(stateChunk, (&Stamp{Replaces: true}).walk, zeros)
	bomb.size = 100
	turns := codec.Encode(nil, (&Span{To: 1}).walk)
	for name, c := range map[string]chunk{
		"a state larger than it says":  bomb,
		"a state over the limit":       {kind: stateChunk, size: maxUnpacked + 1},
		"turns smaller than they say":  {kind: turnsChunk, fields: turns, packed: []byte{3, 0}, size: maxUnpacked},
		"turns that do not follow on":  {kind: turnsChunk, fields: codec.Encode(nil, (&Span{From: 5, To: 6}).walk)},
		"turns without end":            {kind: turnsChunk, fields: codec.Encode(nil, (&Span{To: 1 << 30}).walk)},
		"a state out of nowhere":       packedChunk(stateChunk, (&Stamp{Tick: 9}).walk, nil),
		"a second header":              packedChunk(headerChunk, header.walk, nil),
		"a kind that must be known":    {kind: firstNote - 1},
		"groups of a length not there": {kind: groupsChunk, fields: []byte{0, 0, 2, 0xfe, 0xff, 0x0f}},
	} {
		data := c.appendTo(begun().Bytes())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r := mustRead(t, data)
		_, err := r.Snapshots[len(r.Snapshots)-1].Load()
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil && !errors.Is(r.Damage, ErrDamaged) || spent > 4<<20 {
			t.Errorf("%s: %v and %v, after %d bytes", name, r.Damage, err, spent)
		}
	}
}

func TestNotesOfANewerVersionAreSkipped(t *testing.T) {
	w := begun()
	w.put(chunk{kind: 200, fields: []byte("from the future")})
	w.Add(entries(0, 20)...)
	w.End()
	if r := mustRead(t, w.Bytes()); r.Damage != nil || r.Last() != 20 {
		t.Errorf("got %+v", r)
	}
}

func TestARecordGoesOnFromAnyTickOfAnother(t *testing.T) {
	old := mustRead(t, sample(95))
	for tick := range old.Last() + 1 {
		w := NewWriter(header)
		w.Inherit(old, tick)
		w.Add(stateAt(tick, true))
		w.Add(entries(tick, 130)...)
		w.End()
		r := mustRead(t, w.Bytes())
		requireSample(t, r)
		if r.First() != 0 || r.Last() != 130 || r.Damage != nil || r.Commands[0] != 43 {
			t.Fatalf("from tick %d: %+v", tick, r)
		}
	}
	requireSample(t, old)
}

func TestASaveLeavesTheRecordAsItWas(t *testing.T) {
	w := begun()
	w.Add(entries(0, 33)...)
	var saved []byte
	w.Add(Save{Tail: append(entries(33, 36), stateAt(36, false)), Keep: func(data []byte, _ error) { saved = data }})
	w.Add(entries(33, 95)...)
	w.End()
	r := mustRead(t, saved)
	requireSample(t, r)
	if r.Last() != 36 || !r.Closed || !bytes.Equal(w.Bytes(), sample(95)) {
		t.Errorf("the save is %+v", r)
	}
}

// reseal puts each chunk's checksum right, or a fuzzer would never get past them.
func reseal(data []byte) {
	for at := preamble; at < len(data); {
		end, sizes := at+1, 0
		for i := range 3 {
			size, n := binary.Uvarint(data[end:])
			if n <= 0 || i < 2 && size > uint64(len(data)) {
				return
			}
			end += n
			if i < 2 {
				sizes += int(size)
			}
		}
		end += sizes
		if end+crc32.Size > len(data) {
			return
		}
		binary.LittleEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[at:end]))
		at = end + crc32.Size
	}
}

func FuzzRead(f *testing.F) {
	gap := begun()
	gap.Add(slices.Concat(entries(0, 7), []Entry{stateAt(30, true)}, entries(30, 41))...)
	for _, data := range [][]byte{sample(0), sample(12), sample(45), gap.Bytes()} {
		f.Add(data, true)
	}
	f.Fuzz(func(t *testing.T, data []byte, sealed bool) {
		if sealed {
			data = slices.Clone(data)
			reseal(data)
		}
		r, err := Read(data)
		if err != nil {
			return
		}
		for i := range r.Spans {
			if s := &r.Spans[i]; r.SpanAfter(s.From) != s || len(r.Turns(s)) != int(s.To-s.From) {
				t.Fatalf("span %d of %+v", i, r.Spans)
			}
		}
		for _, s := range r.Snapshots {
			_, _ = s.Load() // either outcome will do
		}
		r.Notes(r.Seat, r.Last())

		// Whatever opens can be continued, and that opens too.
		middle := (r.First() + r.Last()) / 2
		w := NewWriter(r.Header)
		w.Inherit(r, middle)
		w.Add(stateAt(middle, true))
		w.End()
		if again, err := Read(w.Bytes()); err != nil || again.Damage != nil || again.Last() != middle {
			t.Fatalf("continued from tick %d: %+v, %v", middle, again, err)
		}
	})
}
