//go:build !js

package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/gotool"
)

// Another release of Go may need other edits. Without them the page works, but stutters.
func TestTheCollectorsEditsFitThisToolchain(t *testing.T) {
	tool, err := gotool.Open(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	defer tool.Close()
	text, err := os.ReadFile(filepath.Join(tool.Root, "src", scheduler))
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range collectorEdits() {
		if n := strings.Count(string(text), edit.Old); n != 1 {
			t.Errorf("%s has %q %d times", scheduler, edit.Old, n)
		}
	}
}
