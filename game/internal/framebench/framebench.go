// Package framebench measures what it costs to draw a battle.
//
// It times all that the renderer does for a frame, up to Ebitengine's queue of
// commands. The graphics driver's work is left out, because on a machine without
// a graphics card that is the processor painting pixels.
package framebench

import (
	"context"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/cputime"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	width, height = 1920, 1080
	minimapSide   = 240
	framesPerTick = 6
	warmUp        = 2 * framesPerTick // frames at each zoom, in which buffers grow
	measured      = 3 * framesPerTick
	fightingFrom  = 4 * fixed.Second
)

// zooms are the one for playing, the one with both sprites and icons, which costs most, and the whole map.
var zooms = [...]float64{camera.DefaultZoom, 12, 0}

// run is the benchmark as a game, which draws one frame for each update.
type run struct {
	ctx    context.Context
	result *cli.FrameBench
	world  *sim.World
	frame  view.Frame
	field  *render.Battlefield
	camera *camera.Camera
	canvas *ebiten.Image

	drawn int // at this zoom
	cost  cli.FrameCost
}

// Run opens a window, measures, and closes it again.
func Run(ctx context.Context, bench *cli.FrameBench) error {
	r := assets.Rules()
	world, m, err := stageBattle(r, bench.Units)
	if err != nil {
		return err
	}
	sprites, err := render.NewSprites(r)
	if err != nil {
		return err
	}
	field, err := render.NewBattlefield(sprites, m, nil)
	if err != nil {
		return err
	}
	b := &run{ctx: ctx, result: bench, world: world, field: field, camera: camera.New(m.Width, m.Height)}
	b.camera.Resize(width, height, 1)
	b.canvas = ebiten.NewImage(width, height)
	ebiten.SetWindowTitle("AckAck: measuring")
	ebiten.SetWindowSize(width/2, height/2)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(b)
}

func (b *run) Update() error {
	switch {
	case b.ctx.Err() != nil || len(b.result.Costs) == len(zooms):
		return ebiten.Termination
	case b.field.Bake(time.Second/10) < 1:
		return nil
	}
	for b.world.Tick() < fightingFrom {
		b.step()
		b.field.Advance(&b.frame)
	}
	b.camera.SetZoom(zooms[len(b.result.Costs)])
	cpu := b.drawFrame()
	calls := b.field.Calls()
	if b.drawn++; b.drawn > warmUp {
		b.cost.CPU, b.cost.Calls = b.cost.CPU+cpu/measured, max(b.cost.Calls, calls)
	}
	if b.drawn == warmUp+measured {
		v := b.camera.View()
		b.cost.Zoom = v.Zoom()
		for i := range b.frame.Units {
			if v.Shows(camera.PlaceOf(b.frame.Units[i].Pos), 0) {
				b.cost.Units++
			}
		}
		b.result.Costs, b.cost, b.drawn = append(b.result.Costs, b.cost), cli.FrameCost{}, 0
	}
	return nil
}

func (b *run) step() {
	b.world.Step(nil)
	b.world.Frame(view.Everyone, &b.frame)
}

// drawFrame returns the processor time of a frame, which includes taking in a new tick when one is due.
func (b *run) drawFrame() time.Duration {
	part := b.drawn % framesPerTick
	if part == 0 {
		b.step()
	}
	// Reading a pixel waits until the driver has finished all that came before.
	b.canvas.At(0, 0)
	began := cputime.Used()
	if part == 0 {
		b.field.Advance(&b.frame)
	}
	b.field.Draw(b.canvas, b.camera.View(), float64(part)/framesPerTick, &render.Overlay{})
	b.field.Minimap(minimapSide)
	return cputime.Used() - began
}

func (b *run) Draw(screen *ebiten.Image) {
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(.5, .5)
	screen.DrawImage(b.canvas, &options)
}

func (*run) Layout(_, _ int) (int, int) { return width / 2, height / 2 }
