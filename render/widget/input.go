package widget

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ackack-rts/ackack/render/gesture"
)

// Button is a mouse button during one frame. A quick click is Pressed and Released at once.
type Button struct{ Down, Pressed, Released bool }

// Input is the mouse, the fingers and the keyboard during one frame. It is a plain value, so tests can write one.
type Input struct {
	Now                 time.Duration // since any fixed moment
	X, Y                float64       // of the pointer, in pixels
	Away                bool          // it has left the page, and X and Y are where it was last seen
	Left, Right, Middle Button
	Wheel               float64         // notches away from the player
	Swipe               Point           // the same, with its sideways part, as the points that a page would scroll by
	Spread              float64         // of two fingers on a trackpad, as notches; only browsers tell
	Touches             []gesture.Touch // since the last frame
	Coarse              bool            // the device is mainly one for fingers
	Shift, Control, Alt bool
	Pressed             []ebiten.Key // went down in this frame
	Repeated            []ebiten.Key // held long enough to count again
	Held                []ebiten.Key
	Typed               []rune
	Edits               []Edit
	Composing           string // what an input method has yet to finish
	Pasted              string
	controlLetter       rune      // the Latin letter, in the player's layout, of a key that went down with Control
	TypedKey            KeyLetter // a key that went down alone, and what it typed
	Unfocused           bool      // another window has the keyboard
}

// KeyLetter is what a key types in the player's layout.
type KeyLetter struct {
	Key    ebiten.Key
	Letter rune
}

// Hit reports whether a key went down in this frame.
func (in *Input) Hit(key ebiten.Key) bool { return slices.Contains(in.Pressed, key) }

// clicks reports whether any mouse button is down, or has just come up.
func (in *Input) clicks() bool {
	return in.Left != Button{} || in.Right != Button{} || in.Middle != Button{}
}

func (in *Input) hitOrRepeated(key ebiten.Key) bool {
	return in.Hit(key) || slices.Contains(in.Repeated, key)
}

// shortcut goes by the letter, as other programs do, and by position on a keyboard without Latin letters.
func (in *Input) shortcut(letter rune, key ebiten.Key) bool {
	return in.Control && !in.Alt && (in.controlLetter == letter || in.controlLetter == 0 && in.Hit(key))
}

func (in *Input) confirms() bool { return in.Hit(ebiten.KeyEnter) || in.Hit(ebiten.KeyNumpadEnter) }

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

// Devices reads the real mouse, touch screen and keyboard. The zero value is ready.
type Devices struct {
	in       Input
	newest   ebiten.Key
	repeatAt time.Duration
	mouse    mouse
	wheel    wheel
	screen   touchscreen

	clipboard clipboard
	composer  composer
}

// Read returns this frame's input, which is good until the next call.
func (d *Devices) Read(now time.Duration) Input {
	in := &d.in
	in.Now = now
	in.X, in.Y = ebiten.CursorPositionF()
	in.Left = readButton(ebiten.MouseButtonLeft)
	in.Right = readButton(ebiten.MouseButtonRight)
	in.Middle = readButton(ebiten.MouseButtonMiddle)
	d.wheel.read(in)
	d.screen.read(in)
	in.Shift = ebiten.IsKeyPressed(ebiten.KeyShift)
	in.Control = ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	in.Alt = ebiten.IsKeyPressed(ebiten.KeyAlt)
	d.mouse.read(in)
	in.Pressed = inpututil.AppendJustPressedKeys(in.Pressed[:0])
	in.Held = inpututil.AppendPressedKeys(in.Held[:0])
	in.Typed = ebiten.AppendInputChars(in.Typed[:0])
	in.Unfocused = !ebiten.IsFocused()
	in.Pasted, d.clipboard.pasted = d.clipboard.pasted, ""
	in.controlLetter, in.TypedKey = 0, KeyLetter{}
	if in.Control && !in.Alt { // with Alt it is AltGr, which types
		in.controlLetter, in.Typed = shortcutOf(in), in.Typed[:0]
	} else if !in.Shift && !in.Alt && len(in.Held) <= 1 && len(in.Pressed) == 1 && len(in.Typed) == 1 {
		in.TypedKey = KeyLetter{in.Pressed[0], in.Typed[0]}
	}

	in.Repeated = in.Repeated[:0]
	if len(in.Pressed) > 0 {
		d.newest, d.repeatAt = in.Pressed[0], now+repeatDelay
	} else if now >= d.repeatAt && slices.Contains(in.Held, d.newest) {
		in.Repeated = append(in.Repeated, d.newest)
		d.repeatAt = now + repeatInterval
	}
	frame := *in
	d.composer.read(&frame)
	return frame
}

// shortcutOf finds the letter among what was typed, as a browser has it, or else by the key's name.
func shortcutOf(in *Input) rune {
	names := string(in.Typed)
	for _, key := range in.Pressed {
		if name := ebiten.KeyName(key); len(name) == 1 {
			names += name
		}
	}
	for _, letter := range strings.ToLower(names) {
		if letter >= 'a' && letter <= 'z' && len(in.Pressed) > 0 {
			return letter
		}
	}
	return 0
}

// Serve does what the frame asks of the system's clipboard and input method, without waiting
// for either. Their answers come with the input of a later frame, and a failure from a later call.
func (d *Devices) Serve(u *UI) error {
	d.composer.follow(u.caret)
	d.screen.serve(u)
	return d.clipboard.serve(u)
}

func readButton(b ebiten.MouseButton) Button {
	pressed, released := inpututil.IsMouseButtonJustPressed(b), inpututil.IsMouseButtonJustReleased(b)
	return Button{ebiten.IsMouseButtonPressed(b), pressed, released}
}
