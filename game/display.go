package game

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// windowFailure explains why the window ended with err, which may be nil. Ebitengine
// has no error values for what a computer lacks, so that is known by its words.
func windowFailure(err error) error {
	if err == nil {
		return nil
	}
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
	}
	switch {
	case says("no window system is available"):
		return errors.New("there is no display to open a window on: run this from a desktop, or set DISPLAY")
	case says("failed to open display"):
		return fmt.Errorf("cannot open a window: the display %q does not answer, or refuses this user", os.Getenv("DISPLAY"))
	case says("failed to load any of [libX11"):
		return errors.New("cannot open a window without the X11 library: install it (libx11-6 on Debian and Ubuntu)")
	case says("failed to load libGL"):
		return errors.New("cannot draw without the OpenGL library: install it (libgl1 on Debian and Ubuntu)")
	case says("failed to choose graphics drivers"): // Windows and macOS try their own first, and say why each failed
		return fmt.Errorf("cannot draw: no graphics driver works here, so install or update the graphics card's (%w)", err)
	case says("glfw: egl: ", "glfw: glx: ", "glfw: wgl: ", "the requested API"):
		return fmt.Errorf("cannot draw without OpenGL 3.2 or OpenGL ES 3.0: install or update the graphics driver (%w)", err)
	}
	return fmt.Errorf("the window failed: %w", err)
}
