//go:build !js

package match

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// alarm wakes the runner.
type alarm struct{ timer *time.Timer }

func newAlarm() *alarm { return &alarm{time.NewTimer(0)} }

// after returns a channel that fires once d has passed, and cancels the last such call.
func (a *alarm) after(d time.Duration) <-chan time.Time {
	a.timer.Reset(d)
	return a.timer.C
}

func (a *alarm) stop() { a.timer.Stop() }

// hidden reports whether the game is in a browser tab that is out of sight.
func hidden() bool { return false }

// saveFile writes a new file. If the name is taken, it adds a number.
func saveFile(dir, name, extension string, data []byte) (string, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	path := filepath.Join(dir, name+extension)
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", name, n, extension))
			continue
		}
		if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		return path, errors.Join(err, file.Close())
	}
}
