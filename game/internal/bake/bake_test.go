package bake

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/sim/grid"
)

// copied returns a value as it arrives in another program.
func copied[T any](t *testing.T, v T) (out T) {
	if err := plain.Decode(plain.Append(nil, &v), &out); err != nil {
		t.Error(err)
	}
	return out
}

// remote returns a job as a page sees it, and checks that its progress only grows, and is 1 only at the end.
func remote[In any](t *testing.T, job worker.Job[In, Pictures]) worker.Job[In, Pictures] {
	return func(ctx context.Context, in In, yield func(Pictures)) error {
		var done float64
		return job(ctx, copied(t, in), func(p Pictures) {
			if p.Done < done || done == 1 {
				t.Errorf("the progress goes from %v to %v", done, p.Done)
			}
			done = p.Done
			yield(copied(t, p))
		})
	}
}

func await(task *Task) (Pictures, error) {
	for ; ; time.Sleep(time.Millisecond) {
		if p, err := task.Poll(); p.Done == 1 || err != nil {
			return p, err
		}
	}
}

func TestPicturesComeFromAWorkerUnchanged(t *testing.T) {
	r, m := assets.Rules(), grid.New(32, 48)
	want, _ := art.Bake(t.Context(), r, func(float64) {})
	if got, err := await(start(remote(t, bakeAtlas), r)); err != nil || !reflect.DeepEqual(got.Atlas, want) {
		t.Errorf("the atlas differs: %v", err)
	}
	direct, _ := await(Ground(m))
	if got, err := await(start(remote(t, bakeGround), m)); err != nil || !reflect.DeepEqual(got, direct) {
		t.Errorf("the ground differs: %v", err)
	}
}

func TestACancelledTaskStops(t *testing.T) {
	machines, land := Atlas(assets.Rules()), Ground(grid.New(512, 512))
	machines.Cancel()
	land.Cancel()
	for _, task := range []*Task{machines, land} {
		if _, err := await(task); !errors.Is(err, context.Canceled) {
			t.Errorf("it ended with %v", err)
		}
	}
}

func TestAllSoundsAreBakedAndTheCuesFirst(t *testing.T) {
	var order []sound.ID
	Sounds(func(take sound.Take) { order = append(order, copied(t, take).ID) })
	if order[0] != sound.Click || !slices.IsSorted(order) || len(slices.Compact(order)) != int(sound.Count) {
		t.Errorf("they came as %v", order)
	}
}
