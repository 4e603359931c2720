package record

import (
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
	if d.data = append(d.data, p[:n]...); n < len(p) {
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

func (d *disk) Close() error     { return nil }
func (d *disk) Failed(err error) { d.warnings = append(d.warnings, err) }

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
		if <-r.Close(); !mustRead(t, d.afterPowerCut()).Closed {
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
		if <-r.Close(); mustRead(t, d.data).Last() != 5000 {
			t.Error("turns were lost")
		}
	})
}
