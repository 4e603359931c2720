// Package effects draws the battle around the machines: shots, beams, explosions, smoke,
// shields, and the marks that they leave.
//
// It reads frames and nothing else, so it shows nothing that the fog hides. Its time is the
// game's, its randomness comes from a stream of its own, and every list that outlives a tick has a limit.
package effects

import (
	_ "embed" // for the shaders
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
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
	spriteSource string
	//go:embed bubble.kage
	bubbleSource string
)

// Effects draws the effects of one match.
type Effects struct {
	Detail Detail // a change holds for the particles that are yet to come
	Calm   bool   // large blasts neither shake the screen nor flash it

	rules            *rules.Rules
	m                *grid.Map
	weapons          [][]weaponStyle // by type and weapon
	traits           []traits        // by type
	dust, earth, rut tint            // of this map's ground
	random           f32.Random      // nothing but the effects draws from it

	seat        order.Seat
	tick        fixed.Tick
	start       float32 // the time at which the last frame's tick began, in seconds
	jumped      bool    // the last frame does not follow on from the one before
	newestShot  uint32
	newestWreck order.WreckID
	seen        screen // as last drawn

	particles  [layers][]particle
	scorched   [1 << 12]float32 // by a hash of the place: when it may be marked again
	tracks     []track          // by slot
	shieldHits []shieldHit
	fires      []fire
	falls      []Fall
	shakes     []screenShake

	// Made anew from each frame.
	flights              []flight
	workBeams            []workBeam
	beams, lastBeams     []beam
	bubbles, lastBubbles []bubble
	sites                map[fixed.Vec]float32 // the radius of what is being built at a place
	wrecks               []uint64              // a bit for each cell that has one, since a frame may have thousands

	canvas                       canvas
	spriteShader, bubbleShader   *ebiten.Shader
	spriteOptions, bubbleOptions ebiten.DrawTrianglesShaderOptions
}

// New returns the effects for a match whose seats have the given colours.
// The looks are by type, and the texture holds the shapes.
func New(r *rules.Rules, m *grid.Map, colours []tint, looks []art.Look, texture *image.RGBA) *Effects {
	k := terrain.ColoursOf(m.Palette)
	e := &Effects{
		rules: r, m: m, tick: -fixed.Second * 2,
		weapons: make([][]weaponStyle, len(r.Units)+1), traits: make([]traits, len(r.Units)+1),
		dust:   paint(k.Dust[0], k.Dust[1], k.Dust[2], 0.5),
		earth:  paint(0.55*k.Bare[0], 0.55*k.Bare[1], 0.55*k.Bare[2], 0.8),
		rut:    paint(0.35*k.Bare[0], 0.35*k.Bare[1], 0.35*k.Bare[2], 0.15),
		shakes: make([]screenShake, 0, maxShakes), sites: map[fixed.Vec]float32{},
		wrecks: make([]uint64, (m.Width*m.Height+63)/64),
	}
	for i := range r.Units {
		u, id := &r.Units[i], rules.TypeID(i+1)
		e.traits[id] = traits{
			locomotion: u.Locomotion, radius: art.Cells(u.Radius), smokesAt: u.Health / 2,
			walks: looks[id].Walks(), contrails: u.Flies() && !u.Hovers, shielded: u.Shield.Strength > 0,
		}
		for k := range u.Weapons {
			e.weapons[id] = append(e.weapons[id], styleOf(u, &u.Weapons[k], id == r.Commander))
		}
	}
	for l := range layers {
		e.particles[l] = make([]particle, 0, capacities[l])
	}
	e.spriteShader, e.bubbleShader = sheet.Compile(spriteSource), sheet.Compile(bubbleSource)
	e.canvas.colours = colours
	e.canvas.sheet = sheet.New(texture)
	e.spriteOptions.Images[0] = e.canvas.sheet.Image
	return e
}

func (c *canvas) colourOf(seat order.Seat) tint {
	if int(seat) >= len(c.colours) {
		return light(1, 1, 1)
	}
	own := c.colours[seat]
	return light(own[0], own[1], own[2])
}

// Advance takes in the next frame, and keeps nothing of its memory.
// A frame of another player, or of an earlier tick, clears all effects.
func (e *Effects) Advance(frame *view.Frame) {
	if frame.Seat == e.seat && frame.Tick == e.tick {
		return
	}
	// A player who has just lost may be shown everything, and should still see the commander go up.
	if frame.Seat != e.seat && frame.Seat != view.Everyone || frame.Tick < e.tick {
		e.reset()
	}
	e.jumped = frame.Seat != e.seat || frame.Tick != e.tick+1
	e.seat, e.tick = frame.Seat, frame.Tick
	e.start = float32(frame.Tick-1) * tick
	e.flights, e.workBeams = e.flights[:0], e.workBeams[:0]
	e.beams, e.lastBeams = e.lastBeams[:0], e.beams
	e.bubbles, e.lastBubbles = e.lastBubbles[:0], e.bubbles
	e.expire()
	e.shieldHits = slices.DeleteFunc(e.shieldHits, func(w shieldHit) bool { return w.born+rippleLife < e.start })
	e.shakes = slices.DeleteFunc(e.shakes, func(q screenShake) bool { return q.born+shakeLife < e.start })

	e.followUnits(frame)
	e.burnWrecks(frame)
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
			e.constructionEnded(ev)
		default:
		}
	}
	e.advanceFalls()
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

func (e *Effects) reset() {
	for l := range layers {
		e.particles[l] = e.particles[l][:0]
	}
	e.shieldHits, e.shakes = e.shieldHits[:0], e.shakes[:0]
	e.fires, e.falls = e.fires[:0], e.falls[:0]
	e.beams, e.bubbles = e.beams[:0], e.bubbles[:0] // or the next frame would carry on from them
	e.newestShot, e.newestWreck = 0, 0
	clear(e.scorched[:])
}

// constructionEnded marks the end of a construction: with a ring of light if it was finished, and with dust if not.
func (e *Effects) constructionEnded(ev *view.Event) {
	at, radius := art.VecOf(ev.Pos.Flat()), e.traits[ev.Type].radius
	if ev.Kind == view.Completed {
		e.emit(shock, e.start, 0.7, at, still, 0.4+1.6*radius, buildColour.Times(0.7))
		return
	}
	for range 5 {
		e.emit(smoke, e.start, 1, at, e.scatter(0.5, 1).Times(radius), radius, e.dust)
	}
}

func (e *Effects) now(fraction float64) float32 { return e.start + float32(fraction)*tick }

// begin readies the canvas for a layer.
func (e *Effects) begin(v camera.View, fraction float64) *canvas {
	e.seen = screenOf(v)
	e.canvas.screen = e.seen
	e.canvas.now, e.canvas.fraction = e.now(fraction), float32(fraction)
	return &e.canvas
}

// beginSprites begins a layer that is drawn on dst with the shapes of the sheet.
func (e *Effects) beginSprites(dst *ebiten.Image, v camera.View, fraction float64) *canvas {
	e.canvas.batch.Begin(dst, e.spriteShader, &e.spriteOptions)
	return e.begin(v, fraction)
}

// DrawGround draws what lies under the units, a fraction of the way through the last frame's tick.
func (e *Effects) DrawGround(dst *ebiten.Image, v camera.View, fraction float64) {
	e.addMarks(e.beginSprites(dst, v, fraction))
	e.canvas.batch.Flush()
}

// DrawAir draws the smoke, fire and shields over the units, a fraction of the way through the last frame's tick.
func (e *Effects) DrawAir(dst *ebiten.Image, v camera.View, fraction float64) {
	c := e.beginSprites(dst, v, fraction)
	e.addClouds(c)
	c.batch.Flush()
	c.batch.Begin(dst, e.bubbleShader, &e.bubbleOptions)
	c.drawShields(e.bubbles, e.shieldHits)
	c.batch.Flush()
}

// DrawLights draws shots, beams and flashes, a fraction of the way through the last frame's tick.
func (e *Effects) DrawLights(dst *ebiten.Image, v camera.View, fraction float64) {
	e.addLights(e.beginSprites(dst, v, fraction))
	e.canvas.batch.Flush()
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
	c.drawWorkBeams(e.workBeams)
	c.drawLayer(e.particles[cloudLayer])
	c.drawLayer(e.particles[highLayer])
}

// addLights adds what matters most first, in case the quads run out.
func (e *Effects) addLights(c *canvas) {
	if _, flash := e.shakeAt(&c.screen, c.now); flash > 0.004 {
		c.glow(c.corner.Add(c.size.Times(0.5)), 2*c.size.Len(), light(1, 0.93, 0.8).Times(flash), 0)
	}
	c.drawBeams(e.beams)
	c.drawLayer(e.particles[lightLayer])
	c.drawShots(e.flights)
}

// Calls returns the number of draw calls made since it was last asked.
func (e *Effects) Calls() int { return e.canvas.batch.TakeCalls() }

// Close frees the texture and the shaders.
func (e *Effects) Close() {
	e.canvas.sheet.Image.Deallocate()
	e.spriteShader.Deallocate()
	e.bubbleShader.Deallocate()
}
