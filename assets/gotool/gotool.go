// Package gotool runs the go command on the game's source, to compile it for another system.
package gotool

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Tool is a toolchain, set to work on one source tree.
type Tool struct {
	Root    string // GOROOT
	Scratch string // a folder that lasts until Close
	source  string
}

// Open finds the toolchain that the source asks for.
func Open(ctx context.Context, source string) (*Tool, error) {
	ask := exec.CommandContext(ctx, "go", "env", "GOROOT")
	ask.Dir = source
	root, err := output(ask)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "ackack-build-")
	if err != nil {
		return nil, err
	}
	return &Tool{Root: strings.TrimSpace(string(root)), Scratch: scratch, source: source}, nil
}

// Close removes the scratch folder.
func (t *Tool) Close() { _ = os.RemoveAll(t.Scratch) } // or the system does

// Run returns the output of "go build" or "go list" for a GOOS and a GOARCH.
func (t *Tool) Run(ctx context.Context, system, processor, verb string, args ...string) ([]byte, error) {
	args = append([]string{verb, "-trimpath"}, args...)
	cmd := exec.CommandContext(ctx, filepath.Join(t.Root, "bin", "go"), args...)
	cmd.Dir = t.source
	cmd.Env = append(cmd.Environ(),
		"GOROOT="+t.Root, "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "GOTMPDIR="+t.Scratch)
	return output(cmd)
}

// output makes the command's complaint the error.
func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return out, err
}
