package hud

import "cmp"

// Device is what the player has in hand. Hints and explanations are worded for it.
type Device uint8

// The devices.
const (
	Mouse Device = iota
	Fingers
)

// Say picks the words for the device.
func (d Device) Say(mouse, fingers string) string {
	if d == Fingers {
		return fingers
	}
	return mouse
}

// click is the verb that starts a sentence.
func (d Device) click() string { return d.Say("Click", "Tap") }

// secondClick is the verb for an order about one's own units, which a plain tap would select.
func (d Device) secondClick() string { return d.Say("right-click", "hold") }

// byMinimap says where one of the tiles that find units is.
func (d Device) byMinimap(tile string) string {
	return Words(tile, d.Say(" above", " under"), " the minimap")
}

// Controls are the player's own, so that no hint teaches one that would not work.
type Controls struct {
	Device
	// Queue names the key that is held to queue, and Pan those that pan. "" is Shift, and the arrows.
	Queue, Pan string
	// ScrollPans says that scrolling pans, and zooms only with Ctrl.
	ScrollPans bool
}

// QueueKey returns the name of the key that is held to queue.
func (c Controls) QueueKey() string { return cmp.Or(c.Queue, "Shift") }

// queuing starts a sentence about an order that is to wait its turn.
func (c Controls) queuing() string {
	return c.Say(Words("Hold ", c.QueueKey()), "Turn on Queue below")
}

// inFives starts a sentence about ordering five units with a click.
func (c Controls) inFives() string {
	return c.Say(Words("Hold ", c.QueueKey(), " and click"), "Turn on Five, and tap")
}

func (c Controls) panning() string {
	keys := "hold an arrow key"
	if c.Pan != "" {
		keys = Words("hold one of the keys ", c.Pan)
	}
	if c.ScrollPans {
		return c.Say(Words("swipe with two fingers, or ", keys), "drag the map")
	}
	return c.Say(Words(keys, ", or drag with the middle button"), "drag the map")
}

func (c Controls) zooming() string {
	if c.ScrollPans {
		return c.Say("hold Ctrl and scroll", "pinch")
	}
	return c.Say("turn the wheel", "pinch")
}
