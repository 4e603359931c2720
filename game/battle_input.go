package game

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// steer moves the camera.
func (b *battle) steer(a *app) {
	u, in, cam := a.ui, a.ui.Input(), b.view.camera
	steer := control.Steer{Elapsed: a.elapsed, X: u.Pointer().X, Y: u.Pointer().Y, Width: u.Window().W, Height: u.Window().H}
	if !u.Modal() {
		steer.Held, steer.Grab, steer.Edges = b.controlKeys(in.Held), in.Middle.Down, a.settings.EdgeScroll && !in.Unfocused && !u.Pointing()
	}
	if east, south := b.steering.Pan(steer); east != 0 || south != 0 {
		scale := u.Pixels()
		if !steer.Grab { // the ground stays under a pointer that drags it
			scale *= float64(a.settings.ScrollSpeed) / 100
		}
		cam.Pan(east*scale, south*scale)
	}
	if steer.Grab {
		a.cursor = ebiten.CursorShapeMove
	}
	b.scroll(a)
	if at, ok := b.alerts.Last(); ok && u.Key(ebiten.KeySpace) {
		b.visit(at)
	}
}

// visit looks at a place, from near enough to tell units apart.
func (b *battle) visit(at fixed.Vec) {
	const farthest, working, baseCells = 14, 20, 18 // points to a cell; and what a low screen should still show
	if v := b.view.camera.View(); v.Zoom() < farthest {
		b.view.camera.SetZoom(max(farthest+1, min(working, v.Height/v.Density/baseCells)))
	}
	b.view.camera.LookAt(camera.PlaceOf(at))
}

// look moves the camera where the controller asks.
func (b *battle) look(out control.Output) {
	if out.Close {
		b.visit(out.LookAt)
	} else if out.Look {
		b.view.camera.LookAt(camera.PlaceOf(out.LookAt))
	}
}

// scroll moves the camera by the wheel or the trackpad.
func (b *battle) scroll(a *app) {
	u, in := a.ui, a.ui.Input()
	scroll := control.Scroll{Elapsed: a.elapsed, Control: in.Control, Pans: a.settings.ScrollPans}
	if !u.Covered() {
		scroll.Notches, scroll.East, scroll.South, scroll.Pinch = in.Wheel, in.Swipe.X, in.Swipe.Y, in.Spread
	}
	east, south, notches := b.scrolling.Move(scroll)
	if scale := u.Pixels() * float64(a.settings.ScrollSpeed) / 100; east != 0 || south != 0 {
		b.view.camera.Pan(east*scale, south*scale)
	}
	if notches != 0 {
		b.view.zoom(notches*float64(a.settings.ZoomSpeed)/100, camera.Pixel{X: in.X, Y: in.Y})
	}
}

// pointer returns what the pointer is on: the battlefield, or the minimap for an order.
func (b *battle) pointer(a *app) control.Pointer {
	in, v := a.ui.Input(), b.view.sight()
	if p, ok := b.minimap.pointer(a, b); ok {
		return p
	}
	pixel := camera.Pixel{X: in.X, Y: in.Y}
	p := control.Pointer{At: v.Place(pixel).Vec(), Point: fixed.Dist(float64(fixed.Cell) / v.Zoom()), Covered: a.ui.Covered()}
	if !p.Covered {
		p.Unit, p.Wreck = b.view.field.Pick(v, pixel), b.view.field.PickWreck(v, pixel)
	}
	return p
}

// press passes the frame's keys to the controller.
func (b *battle) press(a *app) {
	in := a.ui.Input()
	input := control.Input{Now: a.now, Shift: in.Shift, Control: in.Control, Alt: in.Alt}
	if !a.ui.Modal() {
		input.Keys = b.controlKeys(in.Pressed)
	}
	b.control.Press(input)
}

// settle tells the controller which of its commands the newest frame shows.
func (b *battle) settle() {
	ran, _ := slices.BinarySearch(b.unrun, b.view.frame.Ran+1)
	b.unrun = slices.Delete(b.unrun, 0, ran)
	b.control.Settle(ran)
}

// input is the frame's, for the controller. What it points at lights up.
func (b *battle) input(a *app) control.Input {
	u, in := a.ui, a.ui.Input()
	low, high := b.view.sight().Bounds()
	input := control.Input{
		Now: a.now, Pointer: b.pointer(a), Screen: control.Area{Low: low.Vec(), High: high.Vec()},
		Shift: in.Shift, Control: in.Control, Alt: in.Alt,
	}
	if !u.Modal() {
		input.Left, input.Right = control.Button(in.Left), control.Button(in.Right)
	}
	b.view.overlay.Hover = input.Pointer.Unit
	return input
}

// command passes the frame's input to the controller, and what comes of it to the match.
func (b *battle) command(a *app) {
	if !a.ui.Modal() {
		b.pressGameKeys(a)
	}
	b.point(a)

	out := b.control.Take()
	for _, c := range out.Commands {
		b.unrun = append(b.unrun, b.view.runner.Submit(c))
	}
	if out.Ping && b.mayTalk() {
		b.view.runner.Say(match.Speech{ToTeam: true, Ping: true, Pos: out.PingAt})
	}
	b.look(out)
	b.answer(a, out)
}

func (b *battle) answer(a *app, out control.Output) {
	warlike := func(c order.Command) bool { return c.Kind == order.Attack || c.Kind == order.AttackMove }
	switch out.Cue {
	case control.Silence:
	case control.Selected:
		a.sound.Play(sound.Select)
	case control.Placed:
		a.sound.Play(sound.Placed)
	case control.Refused:
		a.sound.Play(sound.Refused)
		b.refusal = hud.Alert{Text: out.Refusal, At: a.now}
	case control.Ordered:
		if slices.ContainsFunc(out.Commands, warlike) {
			a.sound.Play(sound.OrderedToWar)
		} else {
			a.sound.Play(sound.Ordered)
		}
	}
}

func (b *battle) pressGameKeys(a *app) {
	u := a.ui
	switch {
	case u.Key(ebiten.KeyEscape):
		if b.control.Disarm() {
			break
		}
		if b.roll {
			b.roll = false
		} else {
			b.open(menuDialog)
		}
	case u.Key(ebiten.KeyF10):
		b.open(menuDialog)
	case u.Key(ebiten.KeyF4):
		b.roll = !b.roll
	case u.Key(ebiten.KeyF1):
		b.open(helpDialog)
	case u.Key(ebiten.KeyPause), u.Key(ebiten.KeyF9):
		b.view.runner.Pause(!b.status.Paused)
	case u.Key(ebiten.KeyEqual), u.Key(ebiten.KeyNumpadAdd):
		b.view.runner.SetSpeed(nextSpeed(b.status.Speed, true))
	case u.Key(ebiten.KeyMinus), u.Key(ebiten.KeyNumpadSubtract):
		b.view.runner.SetSpeed(nextSpeed(b.status.Speed, false))
	}
}

func nextSpeed(speed match.Speed, faster bool) match.Speed {
	return stepAmong([]match.Speed{25, 50, 75, 100, 150, 200, 300, 500, 1000}, speed, faster)
}

// stepAmong returns the step above or below a speed, or that speed if there is none.
func stepAmong(steps []match.Speed, speed match.Speed, faster bool) match.Speed {
	i, found := slices.BinarySearch(steps, speed)
	if !faster {
		i--
	} else if found {
		i++
	}
	if i < 0 || i >= len(steps) {
		return speed
	}
	return steps[i]
}
