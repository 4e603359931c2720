package game

import (
	"errors"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
)

func TestAMissingDisplayIsToldInPlainWords(t *testing.T) {
	t.Setenv("DISPLAY", ":77")
	for _, c := range []struct{ cause, want string }{
		{
			"ui: no window system is available: fbdev: failed to open /dev/fb0",
			"there is no display to open a window on: run this from a desktop, or set DISPLAY",
		},
		{
			"glfw: x11: failed to open display :77: a platform-specific error",
			`cannot open a window: the display ":77" does not answer, or refuses this user`,
		},
		{"out of memory", "the window failed: out of memory"},
	} {
		if got := lang.Error(windowFailure(errors.New(c.cause))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.cause, got, c.want)
		}
	}
}

func TestMissingGraphicsAreToldInPlainWords(t *testing.T) {
	for _, c := range []struct{ cause, want string }{
		{
			"glfw: failed to load any of [libX11.so.6 libX11.so]: not found",
			"cannot open a window without the X11 library",
		},
		{"gl: failed to load libGL.so and libGLESv2.so: ; gl: Dlopen failed", "cannot draw without the OpenGL library"},
		{
			"glfw: egl: failed to create context: the requested API version is unavailable",
			"cannot draw without OpenGL 3.2",
		},
		{"glfw: wgl: the driver does not appear to support OpenGL", "cannot draw without OpenGL 3.2"},
		{
			"ui: failed to choose graphics drivers: DirectX: no device, OpenGL: no such file",
			"cannot draw: no graphics driver works here",
		},
	} {
		got := lang.Error(windowFailure(errors.New(c.cause)))
		if !strings.HasPrefix(got, c.want) || strings.Contains(got, "\n") {
			t.Errorf("%s: got %q, want %q", c.cause, got, c.want)
		}
	}
}
