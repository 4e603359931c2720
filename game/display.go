package game

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// windowFailure explains why the window ended with err, which may be nil. Ebitengine
// has no error values for a missing display, so that is known by its words.
func windowFailure(err error) error {
	switch {
	case err == nil:
		return nil
	case strings.Contains(err.Error(), "no window system is available"):
		return errors.New("there is no display to open a window on: run this from a desktop, or set DISPLAY")
	case strings.Contains(err.Error(), "failed to open display"):
		return fmt.Errorf("cannot open a window: the display %q does not answer, or refuses this user", os.Getenv("DISPLAY"))
	}
	return fmt.Errorf("the window failed: %w", err)
}
