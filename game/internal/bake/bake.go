// Package bake is the slow work behind what is seen and heard: making maps, pictures and sounds.
// Each is a job without a window, which a page gives to a worker so that it never freezes.
package bake

import (
	"context"
	"image"
	"runtime"
	"sync/atomic"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Jobs returns the work of this package, for a worker.
func Jobs() worker.Table {
	return worker.Table{
		"generate": worker.Func(func(_ context.Context, r maps.Recipe) (*grid.Map, error) { return maps.Generate(r) }),
		"picture":  worker.Func(drawMap),
		"atlas":    worker.Job[*rules.Rules, Pictures](bakeAtlas),
		"ground":   worker.Job[*grid.Map, Pictures](bakeGround),
		"sounds":   worker.Job[struct{}, sound.Take](bakeSounds),
	}
}

// job returns one of the [Jobs]. A page leaves it to a worker, and so has none of the work in its download.
func job[In, Out any](name string) worker.Job[In, Out] {
	if runtime.GOOS == "js" {
		return worker.Remote[In, Out](worker.Spawn, name)
	}
	return Jobs()[name].(worker.Job[In, Out])
}

// FindMap is [maps.Find], with the generator as a job.
func FindMap(ctx context.Context, nameOrPath, dir string) (*grid.Map, []msg.Message, error) {
	generate := job[maps.Recipe, *grid.Map]("generate")
	return maps.Find(func(r maps.Recipe) (*grid.Map, error) { return generate.Result(ctx, r) }, nameOrPath, dir)
}

type thumbnail struct {
	field *grid.Map
	side  int
}

// Picture draws a map as seen from far above, with so many pixels on its longer side.
func Picture(ctx context.Context, m *grid.Map, side int) (*image.RGBA, error) {
	return job[thumbnail, *image.RGBA]("picture").Result(ctx, thumbnail{m, side})
}

func drawMap(_ context.Context, t thumbnail) (*image.RGBA, error) {
	return terrain.Picture(t.field, t.side), nil
}

// Sounds yields every take of every sound, the cues first, and returns when all are baked.
// If that fails, the game goes on without those that are missing.
func Sounds(yield func(sound.Take)) {
	_ = job[struct{}, sound.Take]("sounds")(context.Background(), struct{}{}, yield)
}

func bakeSounds(_ context.Context, _ struct{}, yield func(sound.Take)) error {
	sound.Bake(yield)
	return nil
}

// Pictures is the progress of a [Task], and at last its result.
type Pictures struct {
	Done   float64 // from 0 to 1, which it reaches with the last picture
	Atlas  *art.Atlas
	Ground terrain.Ground
	Shapes *image.RGBA // of the effects

	// The atlas's sheets come one at a time, before it. A page copies each message
	// into a buffer first, and never gets that memory back.
	sheet *image.RGBA
}

func bakeAtlas(ctx context.Context, r *rules.Rules, yield func(Pictures)) error {
	const share = 0.95 // of the time; sending the sheets takes the rest
	baked, err := art.Bake(ctx, r, func(done float64) { yield(Pictures{Done: share * done}) })
	if err != nil {
		return err
	}
	for _, sheet := range baked.Sheets {
		yield(Pictures{Done: share, sheet: sheet})
	}
	clear(baked.Sheets[:])
	yield(Pictures{Done: 1, Atlas: baked})
	return nil
}

func bakeGround(ctx context.Context, m *grid.Map, yield func(Pictures)) error {
	const share = 0.8 // of the time; the shapes take the rest
	baked, err := terrain.Bake(ctx, m, func(done float64) { yield(Pictures{Done: share * done}) })
	if err == nil {
		yield(Pictures{Done: 1, Ground: baked, Shapes: shapes.Bake()})
	}
	return err
}

// Task is pictures being baked in the background.
type Task struct {
	// Cancel stops the work. It may be called at any time.
	Cancel context.CancelFunc

	latest atomic.Pointer[report]
}

type report struct {
	pictures Pictures
	err      error
}

// Atlas starts to bake the machines of a set of rules.
func Atlas(r *rules.Rules) *Task { return start(job[*rules.Rules, Pictures]("atlas"), r) }

// Ground starts to bake the ground of a map, and the shapes of the effects on it.
func Ground(m *grid.Map) *Task { return start(job[*grid.Map, Pictures]("ground"), m) }

func start[In any](bake worker.Job[In, Pictures], in In) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &Task{Cancel: cancel}
	t.latest.Store(&report{})
	go func() {
		defer cancel()
		var sheets []*image.RGBA
		err := bake(ctx, in, func(p Pictures) {
			if p.sheet != nil {
				sheets = append(sheets, p.sheet)
			} else if p.Atlas != nil {
				copy(p.Atlas.Sheets[:], sheets)
			}
			t.latest.Store(&report{pictures: p})
		})
		if err != nil {
			t.latest.Store(&report{err: err})
		}
	}()
	return t
}

// Poll returns how far the task has come, and its pictures once it is done. It never waits.
func (t *Task) Poll() (Pictures, error) {
	latest := t.latest.Load()
	return latest.pictures, latest.err
}
