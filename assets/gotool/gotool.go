// Package gotool runs the go command on the game's source, through an overlay:
// the compiler sees added and patched files, and nothing on disk is changed.
package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Tool is a toolchain and an overlay.
type Tool struct {
	Root    string // GOROOT
	Scratch string // a folder that lasts until Close

	source    string
	overlay   map[string]string // what the compiler asks for, to what it gets
	patchable bool
}

// Open finds the toolchain that the source asks for.
func Open(ctx context.Context, source string) (*Tool, error) {
	ask := exec.CommandContext(ctx, "go", "env", "GOROOT", "GOMODCACHE")
	ask.Dir = source
	places, err := output(ask)
	if err != nil {
		return nil, err
	}
	root, modules, _ := strings.Cut(strings.TrimSpace(string(places)), "\n")
	t := &Tool{Root: root, source: source, overlay: map[string]string{}, patchable: true}
	if t.Scratch, err = os.MkdirTemp("", "ackack-build-"); err != nil {
		return nil, err
	}
	// Go takes no overlay within its module cache, where it keeps the toolchains that it has downloaded itself.
	if strings.HasPrefix(root, modules+string(filepath.Separator)) {
		link := filepath.Join(t.Scratch, "go")
		if t.patchable = os.Symlink(root, link) == nil; t.patchable { // Windows may forbid links
			t.Root = link
		}
	}
	return t, nil
}

// Close removes the scratch folder.
func (t *Tool) Close() { _ = os.RemoveAll(t.Scratch) } // or the system does

// Add shows a file to the compiler as if it stood at that path within the source.
func (t *Tool) Add(path, file string) { t.overlay[filepath.Join(t.source, path)] = file }

// Edit replaces the first occurrence of a text.
type Edit struct{ Old, New string }

// Patch edits a file of the standard library. A toolchain that lacks any of
// the texts, or cannot be patched, is used as it is.
func (t *Tool) Patch(path string, edits ...Edit) error {
	if !t.patchable {
		return nil
	}
	original, patched := filepath.Join(t.Root, "src", path), filepath.Join(t.Scratch, strings.ReplaceAll(path, "/", "-"))
	text, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		if !bytes.Contains(text, []byte(edit.Old)) {
			return nil
		}
		text = bytes.Replace(text, []byte(edit.Old), []byte(edit.New), 1)
	}
	t.overlay[original] = patched
	return os.WriteFile(patched, text, 0o600)
}

// Run returns the output of "go build" or "go list" for a GOOS and a GOARCH.
func (t *Tool) Run(ctx context.Context, system, processor, verb string, args ...string) ([]byte, error) {
	overlay := filepath.Join(t.Scratch, "overlay.json")
	list, err := json.Marshal(map[string]map[string]string{"Replace": t.overlay})
	if err := errors.Join(err, os.WriteFile(overlay, list, 0o600)); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, filepath.Join(t.Root, "bin", "go"), append([]string{verb, "-trimpath", "-overlay=" + overlay}, args...)...)
	cmd.Dir = t.source
	cmd.Env = append(cmd.Environ(), "GOROOT="+t.Root, "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "GOTMPDIR="+t.Scratch)
	return output(cmd)
}

// output makes the command's complaint the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}
