package widget

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const (
	maxPaste          = 4 << 10 // bytes; no field takes as many
	clipboardPatience = 5 * time.Second
)

// clipping is what a field asks of the clipboard in one frame.
type clipping struct {
	copied string
	paste  bool
}

// clipped is the clipboard's answer.
type clipped struct {
	text string
	err  error
}

// Serve does what the frame's fields ask of the system's clipboard, without waiting for that.
// Pasted text comes with the input of a later frame, and a failure from a later call.
func (d *Devices) Serve(u *UI) error {
	select {
	case answer := <-d.clipboard:
		d.clipboard, d.pasted = nil, answer.text
		return answer.err
	default:
	}
	if wish := u.clipping; wish != (clipping{}) && d.clipboard == nil {
		answer := make(chan clipped, 1)
		d.clipboard, u.clipping = answer, clipping{}
		go func() {
			text, err := wish.grant()
			answer <- clipped{text, err}
		}()
	}
	return nil
}

// clipboardTools returns the commands that paste and copy. Ebitengine offers no clipboard.
func clipboardTools() (pasting, copying []string, err error) {
	switch runtime.GOOS {
	case "js":
		return nil, nil, errors.New("the game cannot use the clipboard in a browser")
	case "darwin":
		return []string{"pbpaste"}, []string{"pbcopy"}, nil
	case "windows":
		return []string{"powershell", "-NoProfile", "-Command", "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard"},
			[]string{"powershell", "-NoProfile", "-Command", "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())"}, nil
	}
	has := func(tool string) bool {
		_, err := exec.LookPath(tool)
		return err == nil
	}
	switch {
	case os.Getenv("WAYLAND_DISPLAY") != "" && has("wl-paste"):
		return []string{"wl-paste"}, []string{"wl-copy"}, nil
	case has("xclip"):
		return []string{"xclip", "-selection", "clipboard", "-out"}, []string{"xclip", "-selection", "clipboard"}, nil
	case has("xsel"):
		return []string{"xsel", "--clipboard", "--output"}, []string{"xsel", "--clipboard", "--input"}, nil
	}
	return nil, nil, errors.New("to copy and paste, install xclip, xsel or wl-clipboard")
}

func (c clipping) grant() (string, error) {
	pasting, copying, err := clipboardTools()
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), clipboardPatience)
	defer cancel()
	if !c.paste {
		tool := exec.CommandContext(ctx, copying[0], copying[1:]...)
		tool.Stdin = strings.NewReader(c.copied)
		if err := tool.Run(); err != nil {
			return "", fmt.Errorf("cannot copy with %s: %w", copying[0], err)
		}
		return "", nil
	}
	tool := exec.CommandContext(ctx, pasting[0], pasting[1:]...)
	out, err := tool.StdoutPipe()
	if err == nil {
		err = tool.Start()
	}
	if err != nil {
		return "", fmt.Errorf("cannot paste with %s: %w", pasting[0], err)
	}
	text, err := io.ReadAll(io.LimitReader(out, maxPaste))
	cancel()
	_ = tool.Wait() // it fails for an empty clipboard, and for a text that was cut short
	return string(text), err
}
