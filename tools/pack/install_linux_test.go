package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestInstallingPutsThreeFilesInAnyHomeAndRemovingTakesThem(t *testing.T) {
	unpacked, top := filepath.Join(t.TempDir(), "déjà vu"), t.TempDir()
	home := filepath.Join(top, `Zoë "100%" $HOME`)
	must(0, os.Mkdir(unpacked, 0o750))
	for name, content := range map[string][]byte{
		"install.sh": text("install.sh"), "ackack.desktop": text("ackack.desktop"), "ackack": nil, "ackack.png": nil,
	} {
		must(0, os.WriteFile(filepath.Join(unpacked, name), content, 0o600))
	}
	run := func(args ...string) (files []string) {
		cmd := exec.CommandContext(t.Context(), "sh", append([]string{filepath.Join(unpacked, "install.sh")}, args...)...)
		cmd.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME=")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		must(0, fs.WalkDir(os.DirFS(home), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, path)
			}
			return err
		}))
		return files
	}

	const share = ".local/share/"
	want := []string{".local/bin/ackack", share + "applications/ackack.desktop",
		share + "icons/hicolor/256x256/apps/ackack.png"}
	if got := run(); !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	entry := string(must(os.ReadFile(filepath.Join(home, want[1]))))
	line := `Exec="` + top + `/Zoë \\"100%%\\" \\$HOME/.local/bin/ackack" %f` + "\n"
	if strings.Count(entry, "Exec=") != 1 || !strings.Contains(entry, line) {
		t.Errorf("the entry lacks %q:\n%s", line, entry)
	}
	if left := run("--remove"); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}
