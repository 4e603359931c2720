//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Tests named TestInAPage, in files named *_js_test.go, try the browser's code against stand-ins for browsers that
// cannot run here.
func TestTheBrowsersCodeUnderNode(t *testing.T) {
	js := []string{"GOOS=js", "GOARCH=wasm"}
	var packages []string
	for line := range strings.Lines(output(t, js, "go", "list", "-f", "{{.ImportPath}} {{.TestGoFiles}}", "../../...")) {
		if strings.Contains(line, "_js_test.go") {
			packages = append(packages, strings.Fields(line)[0])
		}
	}
	node := fmt.Sprintf(
		"env -i %q node --require %q %q",
		"PATH="+os.Getenv("PATH"),
		must(filepath.Abs("testdata/page.cjs")),
		nodeGlue(t),
	)
	test := spawn(t, js, "go", append([]string{"test", "-vet=off", "-exec", node, "-run", "^TestInAPage"}, packages...)...)
	await(t, "the tests", test.hasExited)
	if !test.cmd.ProcessState.Success() || strings.Contains(test.stdout.String(), "no tests to run") {
		t.Errorf("of %q, some have failed, or have no such test", packages)
	}
}

// nodeGlue is the script with which Node runs a Go program.
func nodeGlue(t *testing.T) string {
	return filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
}
