// Package control turns what a player does with mouse, keys or fingers into commands.
//
// It holds what is local to one player: the selection, the groups, the order
// being aimed and the drag in progress. It works in places on the map, so the
// battlefield and the minimap are the same to it, and it needs no window. It
// reads only the player's own frame, and commands only the units that the player may.
package control

import (
	"cmp"
	"time"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Controller is one player's hand on one match. It hands input on to its parts, whose methods it has.
type Controller struct {
	input *inputState
	*knowledge
	*forecast
	*outbox
	*selection
	*gesture
	*production
	*selector
	*groups
	*tracker
	*blueprints
	*placement
	*choices
	*orders
	*gifts
	*editor
	*overlay
	*mouse
	*pen
	*fingers
}

// shared is the state that every part from production on works with.
type shared struct {
	known     *knowledge
	input     *inputState
	out       *outbox
	selection *selection
	gesture   *gesture
}

// New returns a controller with nothing selected. It needs a frame before any input.
func New(r *rules.Rules, m *grid.Map) *Controller {
	// Each part uses only those before it.
	c := &Controller{input: &inputState{}, knowledge: &knowledge{rules: r, field: m}}
	lines := &layout{known: c.knowledge}
	c.forecast = &forecast{known: c.knowledge, layout: lines}
	c.outbox = &outbox{forecast: c.forecast, input: c.input}
	c.selection = &selection{known: c.knowledge}
	c.gesture = &gesture{known: c.knowledge, input: c.input}

	s := &shared{known: c.knowledge, input: c.input, out: c.outbox, selection: c.selection, gesture: c.gesture}
	c.production = &production{shared: s}
	c.selector = &selector{shared: s, production: c.production}
	c.groups = &groups{shared: s, selector: c.selector}
	c.tracker = &tracker{shared: s}
	c.blueprints = &blueprints{shared: s}
	c.placement = &placement{shared: s, blueprints: c.blueprints}
	c.choices = &choices{shared: s, placement: c.placement}
	c.orders = &orders{
		shared: s, production: c.production, placement: c.placement, choices: c.choices, salvage: &salvage{shared: s},
	}
	c.gifts = &gifts{shared: s}
	c.editor = &editor{shared: s, placement: c.placement}
	c.overlay = &overlay{shared: s, placement: c.placement, orders: c.orders, editor: c.editor, layout: lines}
	c.mouse = &mouse{shared: s, selector: c.selector, orders: c.orders, editor: c.editor}
	c.pen = &pen{shared: s}
	c.fingers = &fingers{shared: s, pen: c.pen, selector: c.selector, orders: c.orders, mouse: c.mouse}
	return c
}

// Observe hands over the newest frame, which must stay unchanged until the next one.
func (c *Controller) Observe(f *view.Frame) {
	c.seen = f
	c.foreseeAll()
	c.set(c.stillSelected(c.ids))
	c.rest = c.stillSelected(c.rest)
	c.updateGroups()
	c.updateTrack()
	if kind := cmp.Or(c.aim.kind, c.aim.list); kind != order.None && !c.Can(kind) {
		c.Disarm()
	}
}

// Disarm drops the order being aimed, or else ends the setting of quotas. It reports whether there was either.
func (c *Controller) Disarm() bool { return c.gesture.Disarm() || c.stopSettingQuotas() }

// Press takes a frame's time, modifiers and actions. It comes before the HUD, so
// that the HUD shows what they do in the same frame.
func (c *Controller) Press(in Input) {
	c.input.Now = in.Now
	c.input.Shift = in.Shift
	c.input.Control, c.input.Alt = in.Control, in.Alt
	c.pingStruck = false
	c.expire()
	c.forget()
	if c.aim.queued && !c.input.queues() {
		c.Disarm()
	}
	for _, action := range in.Actions {
		c.Do(action)
	}
}

// Update takes the rest of the frame's input, once the HUD has said what it covers.
func (c *Controller) Update(in Input) {
	c.input.Input = in
	c.watch()
	if !c.write() {
		c.point()
	}
}

// Button is a mouse button during one frame. A quick click is Pressed and Released at once.
type Button struct{ Down, Pressed, Released bool }

// Area is a rectangle on the map.
type Area struct{ Low, High fixed.Vec }

func between(a, b fixed.Vec) Area {
	return Area{fixed.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, fixed.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
}

func (a Area) middle() fixed.Vec { return a.Low.Add(a.High.Sub(a.Low).Scale(1, 2)) }

func (a Area) touches(p fixed.Vec, radius fixed.Dist) bool {
	return p.X+radius >= a.Low.X && p.X-radius <= a.High.X && p.Y+radius >= a.Low.Y && p.Y-radius <= a.High.Y
}

// Pointer is what the pointer is on.
type Pointer struct {
	At    fixed.Vec
	Unit  order.UnitID // a unit, blip or ghost
	Wreck order.WreckID
	// Point is the length on the map of one point of the screen. It makes gestures feel alike at any zoom.
	Point fixed.Dist
	// Covered says that the HUD is in the way: a drag goes on, but none starts.
	Covered bool
}

// Input is one frame of the player's doings.
type Input struct {
	Now                 time.Duration // since any fixed moment
	Pointer             Pointer
	Screen              Area // what the window shows
	Left, Right         Button
	Shift, Control, Alt bool
	Actions             []actions.Action // whose keys went down
	PingHeld            bool             // the key of actions.Ping is down
}

// Latches stand in for Shift. They are two, so that a queue left on never mixes selections.
type Latches struct {
	// Queue puts orders after those given, and makes a factory's one five. Another selection ends it.
	Queue bool
	// Add makes the selection grow. An order ends it.
	Add bool
	// Insert stands in for Control. It puts orders first, or where their detour is least. Another selection ends it.
	Insert order.Insertion
}

// DoubleTime is the longest pause within a double click, or a double press of a key.
const DoubleTime = 400 * time.Millisecond

// repetition remembers the last thing done that means more when it is done twice.
type repetition struct {
	action actions.Action
	unit   order.UnitID
	at     time.Duration
}

// inputState is the newest input, and what lasts of earlier ones.
type inputState struct {
	Input
	latches Latches
	repeat  repetition
}

func (in *inputState) queues() bool { return in.Shift || in.latches.Queue }

// insertion returns where in a queue the next order goes.
func (in *inputState) insertion() order.Insertion {
	switch {
	case !in.Control:
		return in.latches.Insert
	case in.queues():
		return order.LeastDetour
	}
	return order.First
}

// keeps reports whether the next order leaves those that were given before.
func (in *inputState) keeps() bool { return in.queues() || in.insertion() != order.Last }

func (in *inputState) adds() bool { return in.Shift || in.latches.Add }

func (in *inputState) repeated(action actions.Action, unit order.UnitID, within time.Duration) bool {
	last := in.repeat
	in.repeat = repetition{action, unit, in.Now}
	return last.action == action && last.unit == unit && in.Now-last.at <= within
}
