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

// The jobs. [define] gives them their work.
var (
	// Picture draws a map as seen from far above.
	Picture = worker.Job[Thumbnail, *image.RGBA]{Name: "picture"}

	generate = worker.Job[maps.Recipe, *grid.Map]{Name: "generate"}
	atlas    = worker.Job[*rules.Rules, Pictures]{Name: "atlas"}
	ground   = worker.Job[*grid.Map, Pictures]{Name: "ground"}
	sounds   = worker.Job[struct{}, sound.Take]{Name: "sounds"}
)

// FindMap is [maps.Find], with the generator as a job.
func FindMap(ctx context.Context, nameOrPath, dir string) (*grid.Map, []msg.Message, error) {
	return maps.FindWith(func(r maps.Recipe) (*grid.Map, error) { return generate.Result(ctx, r) }, nameOrPath, dir)
}

// Thumbnail asks for a map's picture, whose longer side has so many pixels.
type Thumbnail struct {
	Map  *grid.Map
	Side int
}

// A page needs only the jobs' names. Since it never calls define, the linker leaves the work out of its download.
func init() {
	if runtime.GOOS != "js" {
		define()
	}
}

func define() {
	generate = worker.Func(generate.Name, func(_ context.Context, r maps.Recipe) (*grid.Map, error) {
		return maps.Generate(r)
	})
	Picture = worker.Func(Picture.Name, func(_ context.Context, t Thumbnail) (*image.RGBA, error) {
		return terrain.Picture(t.Map, t.Side), nil
	})
	atlas.Do = bakeAtlas
	ground.Do = bakeGround
	sounds.Do = func(_ context.Context, _ struct{}, yield func(sound.Take)) error {
		sound.Bake(yield)
		return nil
	}
}

// Serve is a worker's side of all these jobs.
func Serve(name string, port worker.Port) {
	define()
	generate.Serve(name, port)
	Picture.Serve(name, port)
	atlas.Serve(name, port)
	ground.Serve(name, port)
	sounds.Serve(name, port)
}

// Sounds yields every take of every sound, the cues first, and returns when all are baked.
func Sounds(yield func(sound.Take)) {
	_ = sounds.Run(context.Background(), struct{}{}, yield) // the game goes on without the sounds that are missing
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
func Atlas(r *rules.Rules) *Task { return start(atlas, r) }

// Ground starts to bake the ground of a map, and the shapes of the effects on it.
func Ground(m *grid.Map) *Task { return start(ground, m) }

func start[In any](job worker.Job[In, Pictures], in In) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &Task{Cancel: cancel}
	t.latest.Store(&report{})
	go func() {
		defer cancel()
		var sheets []*image.RGBA
		err := job.Run(ctx, in, func(p Pictures) {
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
