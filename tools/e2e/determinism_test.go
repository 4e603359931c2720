//go:build e2e && linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// output runs a program to its end.
func output(t *testing.T, env []string, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", cmd.Args, err)
	}
	return string(text)
}

// playOn builds tools/determinism for a platform, and returns the line that it prints for each tick.
func playOn(t *testing.T, system, processor string) []string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "determinism")
	output(t, []string{"GOOS=" + system, "GOARCH=" + processor}, "go", "build", "-o", binary, "../determinism")
	line := []string{binary}
	switch {
	case system == "js":
		line = []string{"node", nodeGlue(t), binary}
	case processor != runtime.GOARCH && (processor != "386" || runtime.GOARCH != "amd64"):
		line = []string{
			map[string]string{"amd64": "qemu-x86_64", "386": "qemu-i386", "arm64": "qemu-aarch64"}[processor],
			binary,
		}
	}
	// Go passes the environment to wasm in a few kilobytes, which a long one overflows.
	return strings.Split(output(t, nil, "env", append([]string{"-i", "PATH=" + os.Getenv("PATH")}, line...)...), "\n")
}

func TestEveryPlatformHasTheSameChecksumsAtEveryTick(t *testing.T) {
	want := playOn(t, "linux", "amd64")
	if len(want) < 1000 {
		t.Fatalf("only %d ticks were played", len(want))
	}
	for _, platform := range [][2]string{{"linux", "arm64"}, {"js", "wasm"}, {"linux", "386"}} {
		t.Run(platform[1], func(t *testing.T) {
			t.Parallel()
			got := playOn(t, platform[0], platform[1])
			for i := range want {
				if i == len(got) || got[i] != want[i] {
					t.Fatalf("amd64 has\n%s\nbut here it is\n%s", want[i], got[min(i, len(got)-1)])
				}
			}
		})
	}
}
