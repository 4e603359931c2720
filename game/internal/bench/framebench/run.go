// Package framebench is `bench frame`: it stages a battle, shows it in the game's own scene, and reads the meters.
//
// It times all that the window does for a frame, up to Ebitengine's queue of
// commands. The graphics driver's work is left out, because on a machine without
// a graphics card that is the processor painting pixels.
package framebench

import (
	"context"
	"image"
	"math"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/menus"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	benchWidth, benchHeight = 1920, 1080
	framesPerTick           = 6
	benchWarmUp             = 2 * framesPerTick // frames at each zoom, in which buffers grow
)

// benchZooms are the one for playing, the nearest with icons, which shows most, and the whole map.
func benchZooms() []float64 { return []float64{camera.DefaultZoom, 12, 0} }

// session is a player in a staged battle, who has the whole army selected, holds Shift and points at the enemy.
type session struct {
	app    *app.App
	staged *Battle
	battle *battle.Battle
	now    time.Duration
	held   [1]ebiten.Key
}

func newSession(a *app.App, units int) (*session, error) {
	staged, err := Stage(units)
	if err != nil {
		return nil, err
	}
	b := battle.New(a, battle.Plan{Config: client.Config{Setup: *staged.peer.Setup()}, Match: staged})
	a.Show(b)
	return &session{app: a, staged: staged, battle: b}, nil
}

// update runs the interface for a frame that comes so long after the last.
func (d *session) update(after time.Duration) {
	d.now, d.held[0] = d.now+after, ebiten.KeyShiftLeft
	x, y := float64(d.app.Width)/2, float64(d.app.Height)*0.6
	d.app.Frame(widget.Input{Now: d.now, X: x, Y: y, Shift: true, Held: d.held[:]})
}

// prepare goes on loading, and reports whether the fight is on.
func (d *session) prepare() bool {
	d.update(time.Second)
	if !d.battle.View.Ready() {
		return false
	}
	for d.battle.Frame().Tick < FightingFrom {
		d.staged.Step()
		d.update(setup.NormalSpeed.Period())
	}
	d.selectAll()
	return true
}

func (d *session) selectAll() {
	d.battle.Control.RestoreGroups([][]order.UnitID{1: d.staged.Army()})
	d.battle.Control.RecallGroup(1)
}

func (d *session) look(zoom float64, at fixed.Vec) {
	d.battle.View.Camera.SetZoom(zoom / d.app.UI.Pixels())
	d.battle.View.Camera.LookAt(camera.PlaceOf(at))
}

// frameBench is a drill as a game, which does one frame of it for each update.
type frameBench struct {
	*session
	ctx      context.Context
	result   *figures.FrameBench
	meter    *Meter
	prepared bool
	drawn    int // at this zoom
	played   int // seconds
	cost     figures.FrameCost
}

// Run opens a window, measures, and closes it again. The player's settings have no part in it.
func Run(ctx context.Context, result *figures.FrameBench) error {
	dir, err := os.MkdirTemp("", "ackack-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	a, err := app.New(launch.Options{DataDir: dir, Rules: assets.Rules()}, speaker.NewMixer(1))
	if err != nil {
		return err
	}
	m, err := menus.Open(a)
	if err != nil {
		return err
	}
	defer m.End()
	a.Width, a.Height = benchWidth, benchHeight
	a.Settings.Newcomer, a.Settings.EdgeScroll = false, false
	d, err := newSession(a, result.Units)
	if err != nil {
		return err
	}
	defer d.staged.peer.Close()
	ebiten.SetWindowTitle("AckAck: measuring")
	ebiten.SetWindowSize(benchWidth/2, benchHeight/2)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	return ebiten.RunGame(&frameBench{session: d, ctx: ctx, result: result, meter: NewMeter(benchWidth, benchHeight)})
}

func (b *frameBench) Update() error {
	switch r := b.result; {
	case b.app.Problem() != nil:
		return b.app.Problem()
	case b.ctx.Err() != nil:
	case !b.prepared:
		b.prepared = b.prepare()
		return nil
	case len(r.Costs) < len(benchZooms()):
		b.measure()
		return nil
	case len(r.Memory) < r.Minutes:
		return b.playOn()
	}
	return ebiten.Termination
}

func (b *frameBench) measure() {
	stage, part := b.battle.View, b.drawn%framesPerTick
	if b.drawn == 0 {
		runtime.GC() // of what loading left
		b.look(benchZooms()[len(b.result.Costs)], b.battle.Setup.Map.Starts[0])
	}
	if part == 0 {
		b.staged.Step()
	}
	cpu, allocations := b.meter.Measure(func() {
		period := setup.NormalSpeed.Period()
		b.update(period / framesPerTick)
		stage.Frame.At = client.Now() - period*time.Duration(part)/framesPerTick
		b.app.Draw(b.meter.Canvas)
	})
	b.drawn++
	if b.drawn > benchWarmUp {
		b.cost.Add(cpu, allocations, b.app.Calls, part == 0)
	}
	if b.drawn == benchWarmUp+b.result.Ticks*framesPerTick {
		v := stage.Sight()
		b.cost.Zoom, b.cost.Selected = v.Scale, len(b.battle.Control.Selection())
		for _, u := range b.battle.Frame().Units {
			if v.Shows(camera.PlaceOf(u.Pos), 0) {
				b.cost.Units++
			}
		}
		b.result.Costs = append(b.result.Costs, b.cost)
		b.cost, b.drawn = figures.FrameCost{}, 0
	}
}

// playOn plays a second of an endless war. No more, because Ebitengine keeps what was queued until the frame ends.
// Each half minute begins with reinforcements, and its last moment is drawn from a new place.
func (b *frameBench) playOn() error {
	for tick := range fixed.Second {
		if tick > 0 || b.played%30 != 0 {
			b.staged.Step()
			b.update(setup.NormalSpeed.Period())
			continue
		}
		if err := b.staged.Reinforce(); err != nil {
			return err
		}
		b.update(setup.NormalSpeed.Period())
		b.selectAll()
	}
	b.played++
	if b.played%30 == 0 {
		b.roam(float64(b.played / 30))
	}
	if b.played%60 == 0 {
		b.result.Memory = append(b.result.Memory, b.meter.Memory())
	}
	return nil
}

// roam draws the battle from a place and at a zoom that differ for each stop.
func (b *frameBench) roam(stop float64) {
	swing := func(pace float64) float64 { return 0.5 + 0.5*math.Sin(pace*stop) }
	m := b.battle.Setup.Map
	at := camera.Place{X: float64(m.Width) * swing(0.7), Y: float64(m.Height) * swing(1.9)}
	b.look(camera.MaxZoom*swing(1)*swing(1), at.Vec())
	b.app.Draw(b.meter.Canvas)
}

func (b *frameBench) Draw(screen *ebiten.Image) {
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.GeoM.Scale(.5, .5)
	screen.DrawImage(b.meter.Canvas, &options)
}

func (*frameBench) Layout(_, _ int) (int, int) { return benchWidth / 2, benchHeight / 2 }

// Meter measures frames that are drawn on its canvas. It works only inside a running game.
type Meter struct {
	Canvas *ebiten.Image
	probe  *ebiten.Image
	stats  runtime.MemStats
}

// NewMeter returns a meter with a canvas of so many pixels.
func NewMeter(width, height int) *Meter {
	own := &ebiten.NewImageOptions{Unmanaged: true}
	canvas := ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), own)
	return &Meter{Canvas: canvas, probe: ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), own)}
}

// Measure returns the processor time and the allocations of the whole process during a frame.
func (m *Meter) Measure(frame func()) (cpu time.Duration, allocations int) {
	// Reading a pixel that depends on the canvas waits until the driver has finished all that came before.
	m.probe.DrawImage(m.Canvas, nil)
	m.probe.At(0, 0)
	runtime.ReadMemStats(&m.stats)
	mallocs, began := m.stats.Mallocs, cputime.Used()
	frame()
	cpu = cputime.Used() - began
	runtime.ReadMemStats(&m.stats)
	return cpu, int(m.stats.Mallocs - mallocs)
}

// Memory returns what the process holds once its garbage is collected.
func (m *Meter) Memory() figures.Memory {
	runtime.GC()
	runtime.ReadMemStats(&m.stats)
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	return figures.Memory{Heap: int64(m.stats.HeapAlloc), Textures: info.TotalGPUImageMemoryUsageInBytes}
}

// army is the make-up of both sides, in units of a hundred.
var army = [...]struct {
	key   string
	count int
}{
	{"tank", 29}, {"raider", 12}, {"riot_tank", 8}, {"skirmisher", 10}, {"mortar", 7}, {"mobile_aa", 6},
	{"heavy_tank", 10}, {"siege_launcher", 4}, {"flak", 3}, {"assault_walker", 2}, {"lancer", 1},
	{"interceptor", 2}, {"bomber", 2}, {"gunship", 3}, {"engineer", 1},
}

const (
	spacing      = fixed.Cell * 5 / 4
	frontGap     = 14 * fixed.Cell
	margin       = 24 // cells
	spotterSight = 64 * fixed.Cell

	// FightingFrom is the tick by which the armies have met.
	FightingFrom = 4 * fixed.Second
)

// Battle is two armies that attack each other, in the proportions of a screen. It is a match that moves
// only when it is told to step. Its frames are the first seat's, whose spotters show it every enemy.
type Battle struct {
	*client.Feed
	peer    *bench.Peer
	hundred []rules.TypeID
	ranks   bench.Ranks
	units   []order.UnitID // by their place in the ranks
}

// Stage returns a battle of so many units, with a frame ready.
func Stage(units int) (*Battle, error) {
	r := assets.Rules()
	spotter := r.Find("scout_plane")
	r.Type(spotter).Sight, r.Type(spotter).Health = spotterSight, 1_000_000
	b := &Battle{Feed: client.NewFeed(client.Status{}), units: make([]order.UnitID, units)}
	abreast := int(math.Ceil(math.Sqrt(float64(units) * 16 / 9)))
	ranks := (units/2 + abreast) / abreast
	side := func(n int) int32 { return int32(fixed.Dist(n)*spacing/fixed.Cell) + 2*margin }
	m := grid.New(side(abreast), side(2*ranks))
	b.ranks = bench.Ranks{Middle: m.Bounds().Centre(), Abreast: abreast, Spacing: spacing, Gap: frontGap}
	m.Starts = []fixed.Vec{b.ranks.Middle, b.ranks.Middle}
	field := setup.Match{Rules: r, Map: m, Seats: bench.Seats(2)}
	for _, kind := range army {
		for range kind.count {
			b.hundred = append(b.hundred, r.Find(kind.key))
		}
	}
	world, err := sim.New(r, m, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, err
	}
	for y := margin * fixed.Cell; y < fixed.Dist(m.Height)*fixed.Cell; y += spotterSight {
		for x := margin * fixed.Cell; x < fixed.Dist(m.Width)*fixed.Cell; x += spotterSight {
			if _, err := world.Place(0, spotter, fixed.Vec{X: x, Y: y}, 0); err != nil {
				return nil, err
			}
		}
	}
	if b.peer, err = bench.NewPeer(field, world, nil, nil); err != nil {
		return nil, err
	}
	return b, b.Reinforce()
}

// Reinforce is a step that first fills the ranks, and sends all against the enemy's.
func (b *Battle) Reinforce() (err error) {
	var all view.Frame
	b.peer.Frame(view.Everyone, &all)
	for i := range b.units {
		seat, n := order.Seat(i%2), i/2
		at, heading, goal := b.ranks.Place(seat, n)
		if all.Unit(b.units[i]) == nil {
			// A stride that shares no factor with 100 mixes the types.
			kind := b.hundred[(n*37+n/100)%len(b.hundred)]
			if b.units[i], err = b.peer.Game().World.Place(seat, kind, at, heading); err != nil {
				return err
			}
		}
		b.peer.Game().Give(seat, order.Command{Kind: order.AttackMove, Units: b.units[i : i+1], Pos: goal})
	}
	b.Step()
	return nil
}

// Step queues the next frame.
func (b *Battle) Step() {
	b.peer.Step()
	f := b.Blank()
	f.Frame, b.peer.Seen = b.peer.Seen, f.Frame
	f.Period = setup.NormalSpeed.Period()
	b.Show(f)
	b.Update(func(s *client.Status) { *s = b.peer.Status(0) })
}

// Army returns the ids that the first seat's units had when they were placed.
func (b *Battle) Army() (ids []order.UnitID) {
	for i := 0; i < len(b.units); i += 2 {
		ids = append(ids, b.units[i])
	}
	return ids
}
