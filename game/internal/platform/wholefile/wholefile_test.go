package wholefile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileIsReplacedAndNoDraftIsLeft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(dir, "file")
	for _, want := range []string{"the first", "then"} {
		if err := Write(path, []byte(want), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
	if err := Write(dir, nil, 0o600); err == nil {
		t.Error("a folder was replaced")
	}
	for _, folder := range []string{dir, filepath.Dir(dir)} {
		if entries, err := os.ReadDir(folder); len(entries) != 1 {
			t.Errorf("%s holds %v (%v)", folder, entries, err)
		}
	}
}
