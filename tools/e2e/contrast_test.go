//go:build e2e && linux

package e2e

import (
	"os"
	"os/exec"
	"testing"
)

func TestEveryColourStandsOutFromWrecksAndFromEveryGround(t *testing.T) {
	measure := exec.CommandContext(t.Context(), "go", "run", "../contrast")
	measure.Env = append(os.Environ(), newDisplay(t, "1024x600"))
	report, err := measure.CombinedOutput()
	t.Logf("\n%s", report)
	if err != nil {
		t.Error(err)
	}
}
