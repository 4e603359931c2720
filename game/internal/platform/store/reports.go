package store

import (
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
	"github.com/ackack-rts/ackack/sim/msg"
)

// KeepReport puts a desync's file into the data folder, in place of one that had fewer reports, and returns its path.
func (s *Store) KeepReport(name string, data []byte) (path string, err error) {
	dir, err := s.Dir()
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, "reports", name)
	if err = os.MkdirAll(filepath.Dir(path), 0o750); err == nil {
		err = wholefile.Write(path, data, 0o600)
	}
	return path, msg.Wrap(err, "library.report_not_kept")
}
