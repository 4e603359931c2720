package store

import (
	"os"
	"path/filepath"
	"testing"
)

func newHome(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("XDG_DATA_HOME", "")
	return home
}

func TestSettingsAndDataGoToTheirOwnFolders(t *testing.T) {
	home := newHome(t)
	s, settings, _ := Open("")
	check(t, s.Save(settings))
	check(t, s.KeepPlacement(Placement{Width: 800, Height: 600}))
	for _, path := range []string{".config/ackack/settings.toml", ".local/share/ackack/window.toml"} {
		if _, err := os.Stat(filepath.Join(home, path)); err != nil {
			t.Error(err)
		}
	}
	for variable, want := range map[string]string{"/data": "/data/ackack", "relative": home + "/.local/share/ackack"} {
		t.Setenv("XDG_DATA_HOME", variable)
		if got, err := Folder(""); got != want || err != nil {
			t.Errorf("with XDG_DATA_HOME=%s: got %q, %v, want %q", variable, got, err, want)
		}
	}
}
