package hud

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
