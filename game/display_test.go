package game

import (
	"errors"
	"testing"
)

func TestAMissingDisplayIsToldInPlainWords(t *testing.T) {
	t.Setenv("DISPLAY", ":77")
	for cause, want := range map[string]string{
		"ui: no window system is available: fbdev: failed to open /dev/fb0": "there is no display to open a window on: run this from a desktop, or set DISPLAY",
		"glfw: x11: failed to open display :77: a platform-specific error":  `cannot open a window: the display ":77" does not answer, or refuses this user`,
		"out of memory": "the window failed: out of memory",
	} {
		if got := windowFailure(errors.New(cause)); got.Error() != want {
			t.Errorf("%s: got %q, want %q", cause, got, want)
		}
	}
}
