// Package control turns what a player does with mouse, keys or fingers into commands.
//
// It holds what is local to one player: the selection, the groups, the order
// being aimed and the drag in progress. It works in places on the map, so the
// battlefield and the minimap are the same to it, and it needs no window. It
// reads only the player's own frame, and commands only the player's own units.
package control

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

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

// Cue is a sound that answers the player at once.
type Cue uint8

// The cues.
const (
	Silence Cue = iota
	Selected
	Ordered
	Placed
	Refused
)

// Output is what the player has asked for.
type Output struct {
	Commands []order.Command
	Cue      Cue
	Refusal  string // why, if the cue is Refused
	Look     bool   // the camera is to centre on LookAt
	LookAt   fixed.Vec
	Close    bool // and to come near enough to work there
	Ping     bool // the team is to be shown PingAt
	PingAt   fixed.Vec
}

// Controller is one player's hand on one match.
type Controller struct {
	rules *rules.Rules
	field *grid.Map
	frame *view.Frame // seen, or while commands are pending, foreseen
	in    Input
	out   Output

	selected []order.UnitID // rising by slot
	hand     hand
	groups   [Groups][]order.UnitID
	page     int // of the build grid
	lastIdle order.UnitID
	repeat   repetition
	latches  Latches

	aim     aim
	drag    drag
	aimed   [maxSites]Site // the memory for sites
	markers []Marker
	pingKey bool // went down in this frame

	seen     *view.Frame
	foreseen view.Frame
	pending  []order.Command // given, but not yet run
}

// aim is an order that waits for its target.
type aim struct {
	kind   order.Kind
	build  rules.TypeID
	ping   bool // instead of an order
	queued bool // one was given with Shift, so the aim ends when Shift does
}

// New returns a controller with nothing selected. It needs a frame before any input.
func New(r *rules.Rules, m *grid.Map) *Controller { return &Controller{rules: r, field: m} }

// Observe hands over the newest frame, which must stay unchanged until the next one.
func (c *Controller) Observe(f *view.Frame) {
	c.seen = f
	c.foreseeAll()
	c.selected = c.living(c.selected)
	for i := range c.groups {
		c.groups[i] = c.own(c.groups[i])
	}
	if c.aim.kind != order.None && !c.Can(c.aim.kind) {
		c.Disarm()
	}
}

// Press takes a frame's time, modifiers and keys. It comes before the HUD, so
// that the HUD shows what they do in the same frame.
func (c *Controller) Press(in Input) {
	c.in.Now, c.in.Shift, c.in.Control, c.in.Alt = in.Now, in.Shift, in.Control, in.Alt
	c.pingKey = false
	c.expire()
	if c.aim.queued && !c.queues() {
		c.Disarm()
	}
	for _, key := range in.Keys {
		c.press(key)
	}
}

// Update takes the rest of the frame's input, once the HUD has said what it covers.
func (c *Controller) Update(in Input) {
	if c.in = in; !c.ping() {
		c.point()
	}
}

// Take returns what has been asked for since it was last called.
func (c *Controller) Take() Output {
	out := c.out
	c.out = Output{}
	return out
}

// Aim returns the order that waits for a target, if any, and for Build its type.
func (c *Controller) Aim() (order.Kind, rules.TypeID) { return c.aim.kind, c.aim.build }

// Disarm drops the order being aimed and any drag, and reports whether there was one.
func (c *Controller) Disarm() bool {
	busy := c.aim != aim{} || c.drag.active
	c.aim, c.drag = aim{}, drag{}
	return busy
}

// send issues a command, unless no unit is left to take it.
func (c *Controller) send(command order.Command) {
	if len(command.Units) > 0 {
		c.issue(command)
	}
}

func (c *Controller) issue(command order.Command) {
	c.out.Commands, c.pending = append(c.out.Commands, command), append(c.pending, command)
	c.out.Cue, c.latches.Add = Ordered, false
	c.foresee(&command)
}

func (c *Controller) refuse(why msg.Code, args ...msg.Arg) {
	c.out.Cue, c.out.Refusal = Refused, lang.Text(why, args...)
}

func (c *Controller) look(at fixed.Vec) { c.out.Look, c.out.LookAt = true, at }

// doubleTime is the longest pause within a double click, or a double press of a key.
const doubleTime = 400 * time.Millisecond

// repetition remembers the last thing done that means more when it is done twice.
type repetition struct {
	key  Key
	unit order.UnitID
	at   time.Duration
}

func (c *Controller) repeated(key Key, unit order.UnitID, within time.Duration) bool {
	last := c.repeat
	c.repeat = repetition{key, unit, c.in.Now}
	return last.key == key && last.unit == unit && c.in.Now-last.at <= within
}
