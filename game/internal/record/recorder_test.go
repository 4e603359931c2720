package record

import (
	"encoding/binary"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
)

var errFull = errors.New("the disk is full")

// disk is a sink with room for so many bytes, of which a power cut keeps the synced.
type disk struct {
	room  int
	stall chan struct{} // if not nil, writing waits for it

	mu       sync.Mutex
	data     []byte
	synced   int
	warnings []error
}

func (d *disk) Begin(_ string, first []byte) (File, error) {
	_, err := d.Write(first)
	return d, errors.Join(err, d.Sync())
}

func (d *disk) Write(p []byte) (int, error) {
	if d.stall != nil {
		<-d.stall
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	n := min(len(p), d.room-len(d.data))
	d.data = append(d.data, p[:n]...)
	if n < len(p) {
		return n, errFull
	}
	return n, nil
}

func (d *disk) Sync() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.synced = len(d.data)
	return nil
}

func (d *disk) Reread(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func (d *disk) Close() error               { return nil }
func (d *disk) Failed(err error)           { d.warnings = append(d.warnings, err) }

func (d *disk) afterPowerCut() []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.data[:d.synced])
}

func TestAPowerCutLosesAFewSecondsAndAPauseNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: MaxSize}
		r := NewRecorder(d, "", begun)
		for tick := range fixed.Tick(207) {
			r.Add(entries(tick, tick+1)...)
			time.Sleep(100 * time.Millisecond)
			if kept := mustRead(t, d.afterPowerCut()).Last(); kept < tick-20 {
				t.Fatalf("at tick %d the disk has %d", tick, kept)
			}
		}
		time.Sleep(4 * time.Second)
		if kept := mustRead(t, d.afterPowerCut()); kept.Last() != 207 || kept.Closed {
			t.Errorf("in a pause the disk has %+v", kept)
		}
		<-r.Close()
		if !mustRead(t, d.afterPowerCut()).Closed {
			t.Error("the record was not closed")
		}
	})
}

func TestAFullDiskGivesOneWarningAndSavingStillWorks(t *testing.T) {
	for _, room := range []int{0, 500} {
		synctest.Test(t, func(t *testing.T) {
			d := &disk{room: room}
			r := NewRecorder(d, "", begun)
			for tick := range fixed.Tick(200) {
				r.Add(entries(tick, tick+1)...)
				time.Sleep(100 * time.Millisecond)
			}
			var saved []byte
			r.Add(Save{Keep: func(data []byte, _ error) { saved = data }})
			<-r.Close()
			if len(d.warnings) != 1 || !errors.Is(d.warnings[0], errFull) || mustRead(t, saved).Last() != 200 {
				t.Errorf("with room for %d bytes, the warnings are %v", room, d.warnings)
			}
			if room > 0 {
				requireSample(t, mustRead(t, d.data))
			}
		})
	}
}

// In a bubble, an Add that waited for the disk would be reported as a deadlock.
func TestADiskThatHangsHoldsNoTickUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := &disk{room: MaxSize, stall: make(chan struct{})}
		r := NewRecorder(d, "", begun)
		for _, e := range entries(0, 5000) {
			r.Add(e)
		}
		close(d.stall)
		<-r.Close()
		if mustRead(t, d.data).Last() != 5000 {
			t.Error("turns were lost")
		}
	})
}

// readableDisk is a disk that can be read.
type readableDisk struct{ disk }

func (s *readableDisk) Begin(_ string, first []byte) (File, error) {
	_, err := s.Write(first)
	return s, err
}

func (s *readableDisk) Reread(size int) ([]byte, error) { return s.afterPowerCut()[:size], nil }

func TestALongRecordLeavesMemoryAndIsStillSaved(t *testing.T) {
	const last = 40
	for name, c := range map[string]struct {
		mishap func(*readableDisk)
		first  fixed.Tick
	}{
		"all goes well":       {func(*readableDisk) {}, 0},
		"the disk fills up":   {func(s *readableDisk) { s.room = len(s.data) }, 0},
		"the file is changed": {func(s *readableDisk) { s.data[100]++ }, last},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, random := &readableDisk{disk{room: MaxSize}}, fixed.Rand(1)
			r := NewRecorder(s, "", begun)
			fog, origin := Fog{Contested, time.Unix(9, 0)}, time.Unix(5, 0)
			r.Add(fog, Origin{origin})
			for tick := fixed.Tick(1); tick < last; tick++ {
				state := stateAt(tick, false)
				for state.World = nil; len(state.World) < evictEvery/8; {
					state.World = binary.LittleEndian.AppendUint64(state.World, random.Next())
				}
				r.Add(Turn{}, state)
				time.Sleep(syncEvery)
				synctest.Wait()
				if tick == last-5 {
					if held := len(r.writer.data); held > evictEvery || len(s.data) < 4*evictEvery {
						t.Errorf("%s: %d of %d bytes are in memory", name, held, len(s.data))
					}
					c.mishap(s)
				}
			}
			var saved []byte
			r.Add(Save{Tail: []Entry{Turn{}, stateAt(last, false)}, Keep: func(data []byte, _ error) { saved = data }})
			<-r.Close()
			if got := mustRead(t, saved); got.First() != c.first || got.Last() != last || !got.Closed {
				t.Errorf("%s: the save is from tick %d to %d", name, got.First(), got.Last())
			} else if got.LastFog() != fog || !got.Origin().Equal(origin) {
				t.Errorf("%s: the save has %+v and the origin %v", name, got.LastFog(), got.Origin())
			}
		})
	}
}

func TestAFileThatFailsAtItsVeryEndSaysThatAndNotThatTheMatchGoesOn(t *testing.T) {
	d := &disk{room: len(begun().Bytes())}
	r := NewRecorder(d, "", begun)
	failedEarly := r.Failed()
	<-r.Close()
	if failedEarly || !r.Failed() || len(d.warnings) != 1 || !errors.Is(d.warnings[0], ErrEndLost) {
		t.Errorf("the warnings are %v", d.warnings)
	}
}
