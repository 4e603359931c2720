//go:build e2e && !js

package game

import "os"

// tellTest replaces the file that ACKACK_PROBE names, if it names one.
func tellTest(sighting []byte) error {
	path := os.Getenv("ACKACK_PROBE")
	if path == "" {
		return nil
	}
	if err := os.WriteFile(path+".new", sighting, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
