package sim

import "fmt"

// NoneInAWall is checked after every tick of every staged test.
func (w *World) NoneInAWall() error {
	for i := range w.units {
		if u := &w.units[i]; u.finished() && u.def.Drives() && !u.rollingOut() && !w.groundOf(u).Fits(u.pos) {
			return fmt.Errorf("%s %d is in a wall at %v", u.def.Key, i, u.pos)
		}
	}
	return nil
}
