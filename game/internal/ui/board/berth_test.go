package board

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/render/widget"
)

// obstacles is a room with some things in it.
type obstacles []widget.Rect

func (o obstacles) free(r widget.Rect) bool { return !slices.ContainsFunc(o, r.Overlaps) }

const frameTime = time.Second / 60

func TestALabelCoversNothingAndSeldomLeaps(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		jolt := func(most float64) float64 { return most * (2*random.Float64() - 1) }
		var crowd obstacles
		for range 5 + random.IntN(80) {
			crowd = append(crowd, widget.Point{X: jolt(70), Y: jolt(70)}.Around(12))
		}
		var b berth
		var last widget.Rect
		w := wish{home: widget.Point{Y: -16}, width: 30, height: 15, reach: 130}
		march := widget.Point{X: jolt(.3), Y: jolt(.3)}
		leapt, shownFor := -time.Hour, 0
		for frame := range 600 {
			for i := range crowd {
				crowd[i] = crowd[i].Moved(march.X+jolt(.3), march.Y+jolt(.3))
			}
			w.anchor = widget.Point{X: w.anchor.X + march.X, Y: w.anchor.Y + march.Y}
			now := time.Duration(frame) * frameTime
			r, shown := b.follow(w, march, crowd, now, frameTime)
			if !shown {
				continue
			}
			if !crowd.free(r) {
				t.Fatalf("seed %d, frame %d: it covers a unit", seed, frame)
			}
			if math.Hypot(r.X-last.X, r.Y-last.Y) > 3 {
				if now-leapt < settling {
					t.Fatalf("seed %d, frame %d: it leaps again after %v", seed, frame, now-leapt)
				}
				leapt = now
			}
			last = r
			shownFor++
		}
		if shownFor < 450 {
			t.Errorf("seed %d: it showed in only %d frames of 600", seed, shownFor)
		}
	}
}

func TestALabelLiesStillWhileItsAnchorTrembles(t *testing.T) {
	var b berth
	w := wish{home: widget.Point{Y: -16}, width: 30, height: 15, reach: 130}
	first, _ := b.follow(w, widget.Point{}, obstacles{}, 0, 0)
	for frame := range 100 {
		moved := widget.Point{X: float64(8 - frame%2*16)}
		w.anchor.X += moved.X
		if r, _ := b.follow(w, moved, obstacles{}, time.Duration(frame)*frameTime, frameTime); r != first {
			t.Fatalf("it went from %v to %v", first, r)
		}
	}
}

func TestALabelWithoutRoomIsLeftOut(t *testing.T) {
	w := wish{width: 30, height: 15, reach: 130}
	if r, shown := new(berth).follow(w, widget.Point{}, obstacles{widget.Point{}.Around(400)}, 0, 0); shown {
		t.Errorf("it shows at %v", r)
	}
}

func TestATipGivesWayAtOnceAndComesHomeOnlyOnceThatStaysFree(t *testing.T) {
	var b berth
	w := wish{home: widget.Point{X: 40, Y: 30}, width: 50, height: 26, reach: 260, rigid: true}
	home, passing := w.at(w.home), obstacles{w.home.Around(10)}
	for _, step := range []struct {
		at       int // ms
		in       obstacles
		wantHome bool
	}{{0, nil, true}, {10, passing, false}, {20, nil, false}, {300, passing, false}, {600, nil, false}, {800, nil, true}} {
		r, shown := b.follow(w, widget.Point{}, step.in, time.Duration(step.at)*time.Millisecond, frameTime)
		if !shown || r == home != step.wantHome || !step.in.free(r) {
			t.Errorf("at %d ms it lies at %v; shown: %v", step.at, r, shown)
		}
	}
}
