package thread

import (
	"testing"
	"time"
)

const ms = time.Millisecond

// simulate runs a tick of that much work beside frames that are due sixty times a second.
func simulate(work, frame time.Duration) (took, longestHold, aside time.Duration) {
	start := time.Unix(1, 0)
	now, held, due := start, time.Duration(0), start
	draw := func() {
		if held = 0; !now.Before(due) {
			due, now = now.Add(time.Second/60), now.Add(frame)
		}
	}
	var j Job
	j.begin(now, 100*ms)
	for range work / ms {
		now, held = now.Add(ms), held+ms
		longestHold = max(longestHold, held)
		j.breathe(func() time.Time { return now }, draw)
	}
	return now.Sub(start), longestHold, j.Aside()
}

func TestATickWithTimeToSpareHoldsTheThreadForASliceAtMost(t *testing.T) {
	if took, hold, aside := simulate(20*ms, 8*ms); hold != slice || took-aside != 20*ms || aside == 0 {
		t.Errorf("it took %v, stood aside for %v, and held the thread for %v", took, aside, hold)
	}
}

func TestSlowDrawingDoesNotMakeAHeavyTickLate(t *testing.T) {
	// A frame after every slice would make it 300 ms.
	if took, _, _ := simulate(40*ms, 20*ms); took > 100*ms {
		t.Errorf("it took %v", took)
	}
}

func TestAJobThatHasNotBegunNeverStandsAside(t *testing.T) {
	new(Job).breathe(time.Now, func() { t.Error("it yielded") })
}
