//go:build !js

package cli

import (
	"log"
	"os"
	"testing"
)

// TestMain keeps the records of the matches played here out of the user's own folder.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "ackack-home")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "HOME", "AppData", "LocalAppData"} {
		if err := os.Setenv(name, home); err != nil {
			panic(err)
		}
	}
	m.Run()
}
