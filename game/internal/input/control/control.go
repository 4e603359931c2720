// Package control turns what a player does with mouse, keys or fingers into commands.
//
// It holds what is local to one player: the selection, the groups, the order
// being aimed and the drag in progress. It works in places on the map, so the
// battlefield and the minimap are the same to it, and it needs no window. It
// reads only the player's own frame, and commands only the player's own units.
package control

import (
	"cmp"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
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
	*placement
	*choices
	*orders
	*gifts
	*overlay
	*mouse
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
	c.placement = &placement{shared: s}
	c.choices = &choices{shared: s, placement: c.placement}
	c.orders = &orders{shared: s, placement: c.placement, choices: c.choices}
	c.gifts = &gifts{shared: s}
	c.overlay = &overlay{shared: s, placement: c.placement, orders: c.orders, layout: lines}
	c.mouse = &mouse{shared: s, selector: c.selector, orders: c.orders}
	c.fingers = &fingers{shared: s, selector: c.selector, orders: c.orders, mouse: c.mouse}
	return c
}

// Observe hands over the newest frame, which must stay unchanged until the next one.
func (c *Controller) Observe(f *view.Frame) {
	c.seen = f
	c.foreseeAll()
	c.set(c.living(c.ids))
	for i := range c.groups {
		c.groups[i] = c.own(c.groups[i])
	}
	if kind := cmp.Or(c.aim.kind, c.aim.list); kind != order.None && !c.Can(kind) {
		c.Disarm()
	}
}

// Press takes a frame's time, modifiers and keys. It comes before the HUD, so
// that the HUD shows what they do in the same frame.
func (c *Controller) Press(in Input) {
	c.input.Now = in.Now
	c.input.Shift = in.Shift
	c.input.Control, c.input.Alt = in.Control, in.Alt
	c.pingKey = false
	c.expire()
	if c.aim.queued && !c.input.queues() {
		c.Disarm()
	}
	for _, key := range in.Keys {
		c.pressKey(key)
	}
}

// Update takes the rest of the frame's input, once the HUD has said what it covers.
func (c *Controller) Update(in Input) {
	c.input.Input = in
	if !c.ping() {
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
	Keys                []Key // that went down
}

// Latches stand in for Shift. They are two, so that a queue left on never mixes selections.
type Latches struct {
	// Queue puts orders after those given, and makes a factory's one five. Another selection ends it.
	Queue bool
	// Add makes the selection grow. An order ends it.
	Add bool
}

// doubleTime is the longest pause within a double click, or a double press of a key.
const doubleTime = 400 * time.Millisecond

// repetition remembers the last thing done that means more when it is done twice.
type repetition struct {
	key  Key
	unit order.UnitID
	at   time.Duration
}

// inputState is the newest input, and what lasts of earlier ones.
type inputState struct {
	Input
	latches Latches
	repeat  repetition
}

func (in *inputState) queues() bool { return in.Shift || in.latches.Queue }

func (in *inputState) adds() bool { return in.Shift || in.latches.Add }

func (in *inputState) repeated(key Key, unit order.UnitID, within time.Duration) bool {
	last := in.repeat
	in.repeat = repetition{key, unit, in.Now}
	return last.key == key && last.unit == unit && in.Now-last.at <= within
}

// Key names a place on the keyboard after what a US one has there: "A", "Digit1", "Comma", "F2".
type Key = commands.Key

// Keys that are not orders. None is one that browsers keep for themselves.
const (
	KeyCommander Key = "Home"
	KeyIdle      Key = "Period"
	KeyFactory   Key = "Slash"
	KeyArmy      Key = "F2"
	KeyUpgrade   Key = "U"
	KeyPage      Key = "Tab"
	KeyPing      Key = "Backquote"
)

// GridSize is how many things the build grid shows at once.
const GridSize = 13

// GridKeys returns the keys of the build grid, which lie on the keyboard as its tiles do on the screen.
func GridKeys() [GridSize]Key {
	return [...]Key{"Q", "W", "E", "R", "T", "Y", "Z", "X", "C", "V", "B", "N", "Comma"}
}

// KeyOf returns the key of a command, or "" if it has none.
func KeyOf(kind order.Kind) Key { return commands.Of(kind).Key }

// pressKey hands one of the usual keys to the part that it is for.
func (c *Controller) pressKey(key Key) {
	if digit, ok := strings.CutPrefix(string(key), "Digit"); ok && len(digit) == 1 {
		c.pressGroup(int(digit[0] - '0'))
		return
	}
	switch {
	case key == KeyCommander, key == "C" && c.input.Control:
		c.SelectCommander()
	case key == KeyArmy, key == "A" && c.input.Control:
		c.SelectArmy()
	case key == KeyIdle:
		c.SelectIdle()
	case key == KeyFactory:
		c.SelectIdleFactory()
	case c.input.Control: // a browser closes the tab on Ctrl+W, so no habit may form near that
	case key == KeyUpgrade:
		c.Upgrade(!c.input.Alt)
	case c.tileOf(key) != rules.NoType:
		c.Choose(c.tileOf(key), !c.input.Alt)
	case c.input.Alt: // Alt+Tab and its kin are meant for the desktop
	case key == KeyPing:
		c.pingKey = true
	case key == KeyPage:
		c.TurnPage()
	default:
		c.pressCommand(key)
	}
}

func (c *Controller) pressGroup(n int) {
	if c.input.Control || c.input.Alt {
		c.SetGroup(n)
	} else {
		c.RecallGroup(n)
	}
}

func (c *Controller) pressCommand(key Key) {
	for _, command := range commands.All {
		if command.Key == key {
			c.Order(command.Kind)
		}
	}
}
