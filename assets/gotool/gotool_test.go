package gotool

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestTheCompilerSeesAddedAndPatchedFiles(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	source := t.TempDir()
	check(os.WriteFile(filepath.Join(source, "go.mod"), []byte("module example\ngo 1.26\n"), 0o600))
	tool, err := Open(t.Context(), source)
	check(err)
	defer tool.Close()
	added := filepath.Join(tool.Scratch, "added.go")
	check(os.WriteFile(added, []byte("package example\nimport \"container/ring\"\nimport _ \"container/list\"\nvar _ ring.Patched\n"), 0o600))
	tool.Add("example.go", added)

	if _, err := tool.Run(t.Context(), runtime.GOOS, runtime.GOARCH, "build", "."); err == nil || !strings.Contains(err.Error(), "undefined: ring.Patched") {
		t.Fatalf("before the patch, got %v", err)
	}
	check(tool.Patch("container/ring/ring.go", Edit{"\npackage ring\n", "\npackage ring\ntype Patched int\n"}))
	check(tool.Patch("container/list/list.go", Edit{"\npackage list\n", "\nhalf a patch\n"}, Edit{"a text that it lacks", ""}))
	_, err = tool.Run(t.Context(), runtime.GOOS, runtime.GOARCH, "build", ".")
	check(err)
}
