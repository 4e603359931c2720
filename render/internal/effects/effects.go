// Package effects draws the battle around the machines: shots, beams, explosions, smoke,
// shields, and the marks that they leave.
//
// It reads frames and nothing else, so it shows nothing that the fog hides. Its time is the
// game's, its chance comes from a stream of its own, and every list that outlives a tick has a limit.
package effects

import (
	_ "embed" // for the shaders
	"errors"
	"fmt"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/mipmap"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	//go:embed sprite.kage
	spriteSource []byte
	//go:embed bubble.kage
	bubbleSource []byte
)

// Effects draws the effects of one match.
type Effects struct {
	rules            *rules.Rules
	m                *grid.Map
	colours          []tint   // by seat
	looks            [][]look // by type and weapon
	bodies           []body   // by type
	dust, earth, rut tint     // of this map's ground
	dice             dice
	detail           Detail
	calm             bool

	seat        order.Seat
	tick        fixed.Tick
	start       float32 // the time at which the last frame's tick began, in seconds
	fresh       bool    // the last frame does not follow on from the one before
	newestShot  uint32
	newestWreck order.WreckID
	seen        screen // as last drawn

	particles [layers][]particle
	charred   [1 << 12]float32 // by a hash of the place: when it may be marked again
	tracks    []track          // by slot
	waves     []wave
	fires     []fire
	plunges   []plunge
	quakes    []quake

	// Made anew from each frame.
	flights              []flight
	jobs                 []job
	beams, lastBeams     []beam
	bubbles, lastBubbles []bubble
	sites                map[fixed.Vec]float32 // the radius of what is being built at a place
	wrecks               cellSet
	falls                []Fall

	canvas                       canvas
	spriteShader, bubbleShader   *ebiten.Shader
	spriteOptions, bubbleOptions ebiten.DrawTrianglesShaderOptions
	calls                        int
}

// New returns the effects for a match whose seats have the given colours.
// The looks are by type, and the texture holds the shapes.
func New(r *rules.Rules, m *grid.Map, colours []color.RGBA, looks []art.Look, texture mipmap.Texture) (*Effects, error) {
	k := terrain.ColoursOf(m.Palette)
	e := &Effects{
		rules: r, m: m, looks: make([][]look, len(r.Units)+1), bodies: make([]body, len(r.Units)+1), tick: -fixed.Second * 2,
		dust:   paint(k.Dust[0], k.Dust[1], k.Dust[2], 0.5),
		earth:  paint(0.55*k.Bare[0], 0.55*k.Bare[1], 0.55*k.Bare[2], 0.8),
		rut:    paint(0.35*k.Bare[0], 0.35*k.Bare[1], 0.35*k.Bare[2], 0.15),
		quakes: make([]quake, 0, mostQuakes), sites: map[fixed.Vec]float32{}, wrecks: newCellSet(m),
	}
	for _, c := range colours {
		e.colours = append(e.colours, light(float32(c.R), float32(c.G), float32(c.B)).Times(1.0/255))
	}
	for i := range r.Units {
		u, id := &r.Units[i], rules.TypeID(i+1)
		e.bodies[id] = bodyOf(u, looks[id].Walks())
		for k := range u.Weapons {
			e.looks[id] = append(e.looks[id], lookOf(u, &u.Weapons[k], id == r.Commander))
		}
	}
	for l := range layers {
		e.particles[l] = make([]particle, 0, l.capacity())
	}
	var errs [2]error
	e.spriteShader, errs[0] = ebiten.NewShader(spriteSource)
	e.bubbleShader, errs[1] = ebiten.NewShader(bubbleSource)
	if err := errors.Join(errs[:]...); err != nil {
		return nil, fmt.Errorf("compiling a shader for the effects: %w", err)
	}
	e.canvas.sheet = sheet.New(texture)
	e.spriteOptions.Images[0] = e.canvas.sheet.Image
	return e, nil
}

func (e *Effects) colourOf(seat order.Seat) tint {
	if int(seat) >= len(e.colours) {
		return light(1, 1, 1)
	}
	return e.colours[seat]
}

// Advance takes in the next frame, and keeps nothing of its memory.
// A frame of another player, or of an earlier tick, wipes all effects.
func (e *Effects) Advance(frame *view.Frame) {
	if frame.Seat == e.seat && frame.Tick == e.tick {
		return
	}
	// A player who has just lost may be shown everything, and should still see the commander go up.
	if frame.Seat != e.seat && frame.Seat != view.Everyone || frame.Tick < e.tick {
		e.wipe()
	}
	e.fresh = frame.Seat != e.seat || frame.Tick != e.tick+1
	e.seat, e.tick, e.start = frame.Seat, frame.Tick, float32(frame.Tick-1)*tick
	e.flights, e.jobs = e.flights[:0], e.jobs[:0]
	e.beams, e.lastBeams = e.lastBeams[:0], e.beams
	e.bubbles, e.lastBubbles = e.lastBubbles[:0], e.bubbles
	e.expire()
	e.waves = slices.DeleteFunc(e.waves, func(w wave) bool { return w.born+rippleLife < e.start })
	e.quakes = slices.DeleteFunc(e.quakes, func(q quake) bool { return q.born+quakeLife < e.start })

	e.followUnits(frame)
	e.burn(frame)
	for i := range frame.Events {
		switch ev := &frame.Events[i]; ev.Kind {
		case view.Fired:
			e.fired(ev, frame)
		case view.Hit:
			e.hit(ev, frame)
		case view.ShieldBroke:
			e.shieldBroke(ev)
		case view.Died:
			e.died(ev, frame)
		case view.Removed, view.Completed:
			e.signal(ev)
		default:
		}
	}
	e.plummet()
	for _, shot := range frame.Shots {
		e.fly(shot, frame, false)
	}
	if n := len(frame.Shots); n > 0 {
		e.newestShot = max(e.newestShot, frame.Shots[n-1].ID)
	}
	if n := len(frame.Wrecks); n > 0 {
		e.newestWreck = max(e.newestWreck, frame.Wrecks[n-1].ID)
	}
}

func (e *Effects) wipe() {
	for l := range layers {
		e.particles[l] = e.particles[l][:0]
	}
	e.waves, e.fires, e.plunges, e.quakes = e.waves[:0], e.fires[:0], e.plunges[:0], e.quakes[:0]
	e.beams, e.bubbles = e.beams[:0], e.bubbles[:0] // or the next frame would carry on from them
	e.newestShot, e.newestWreck = 0, 0
	clear(e.charred[:])
}

// signal marks the end of a construction: with a ring of light if it was finished, and with dust if not.
func (e *Effects) signal(ev *view.Event) {
	at, radius := vecOf(ev.Pos.Flat()), e.bodies[ev.Type].radius
	if ev.Kind == view.Completed {
		e.add(particle{kind: shock, born: e.start, life: 0.7, at: at, size: 0.4 + 1.6*radius, tint: buildColour.Times(0.7)})
		return
	}
	for range 5 {
		e.add(particle{kind: smoke, born: e.start, life: 1, at: at, travel: e.dice.step(0.5, 1).times(radius), size: radius, tint: e.dust})
	}
}

func (e *Effects) now(fraction float64) float32 { return e.start + float32(fraction)*tick }

// begin readies the canvas for a layer.
func (e *Effects) begin(v camera.View, fraction float64) *canvas {
	e.seen = screenOf(v)
	e.canvas.screen, e.canvas.now, e.canvas.fraction = e.seen, e.now(fraction), float32(fraction)
	return &e.canvas
}

// aim begins a layer that is drawn on dst with the shapes of the sheet.
func (e *Effects) aim(dst *ebiten.Image, v camera.View, fraction float64) *canvas {
	e.canvas.batch.Aim(dst, e.spriteShader, &e.spriteOptions)
	return e.begin(v, fraction)
}

func (e *Effects) flush() { e.calls += e.canvas.batch.Flush() }

// DrawGround draws what lies under the units, a fraction of the way through the last frame's tick.
func (e *Effects) DrawGround(dst *ebiten.Image, v camera.View, fraction float64) {
	e.addMarks(e.aim(dst, v, fraction))
	e.flush()
}

// DrawAir draws the smoke, fire and shields over the units, a fraction of the way through the last frame's tick.
func (e *Effects) DrawAir(dst *ebiten.Image, v camera.View, fraction float64) {
	c := e.aim(dst, v, fraction)
	e.addClouds(c)
	e.flush()
	c.drawShields(e.bubbles, e.waves)
	e.calls += c.batch.Shade(dst, e.bubbleShader, &e.bubbleOptions)
}

// DrawLights draws shots, beams and flashes, a fraction of the way through the last frame's tick.
func (e *Effects) DrawLights(dst *ebiten.Image, v camera.View, fraction float64) {
	e.addLights(e.aim(dst, v, fraction))
	e.flush()
}

func (e *Effects) addMarks(c *canvas) {
	if c.near() > 0 {
		c.drawLayer(e.particles[trackLayer])
	}
	c.drawLayer(e.particles[burnLayer])
	c.drawLayer(e.particles[floorLayer])
	c.drawFirelight(e.fires)
	c.drawShotShadows(e.flights)
}

func (e *Effects) addClouds(c *canvas) {
	c.drawJobs(e.jobs)
	c.drawLayer(e.particles[cloudLayer])
	c.drawLayer(e.particles[towerLayer])
}

// addLights adds what matters most first, in case the quads run out.
func (e *Effects) addLights(c *canvas) {
	if _, flash := e.tremor(&c.screen, c.now); flash > 0.004 {
		reach := 2 * c.size.length()
		c.sprite(shapes.Glow, c.corner.add(c.size.times(0.5)), vec{1, 0}, reach, reach, light(1, 0.93, 0.8).Times(flash), finish{})
	}
	c.drawBeams(e.beams)
	c.drawLayer(e.particles[lightLayer])
	c.drawShots(e.flights)
}

// Calls returns the number of draw calls made since it was last asked.
func (e *Effects) Calls() int {
	calls := e.calls
	e.calls = 0
	return calls
}

// Close frees the texture and the shaders.
func (e *Effects) Close() {
	e.canvas.sheet.Image.Deallocate()
	e.spriteShader.Deallocate()
	e.bubbleShader.Deallocate()
}
