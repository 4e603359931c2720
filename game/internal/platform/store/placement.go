package store

import (
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	placementVersion = 1
	placementName    = "window.toml"
)

// Placement is where the window stood, in the system's points. It is no setting: it belongs to
// one computer, and a game that was only moved must not undo another's change of the settings.
type Placement struct {
	// Monitor is a name, and Nth tells apart monitors that share it.
	Monitor string `toml:"monitor"`
	Nth     int    `toml:"nth_of_that_name"`
	// X and Y count from that monitor's corner. All four are those of the window when it is not maximised.
	X         int  `toml:"x"`
	Y         int  `toml:"y"`
	Width     int  `toml:"width"`
	Height    int  `toml:"height"`
	Maximised bool `toml:"maximised"`
}

type placementFile struct {
	Version int `toml:"version"`
	Placement
}

// Placement returns what was kept, or the zero value if nothing of use was.
func (s *Store) Placement() Placement {
	var file placementFile
	if !readTOML(s, placementName, &file) || file.Version != placementVersion || min(file.Width, file.Height) <= 0 {
		return Placement{}
	}
	return file.Placement
}

// KeepPlacement stores it for the next start.
func (s *Store) KeepPlacement(p Placement) error {
	return msg.Wrap(writeTOML(s, placementName, placementFile{placementVersion, p}), "store.placement_not_kept")
}
