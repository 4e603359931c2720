//go:build !js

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

const clipboardPatience = 5 * time.Second

// clipboard is the system's.
type clipboard struct {
	answer chan clipped // while it is being asked
	pasted string
}

// clipped is the clipboard's answer.
type clipped struct {
	text string
	err  error
}

func (c *clipboard) take() (pasted string) {
	pasted, c.pasted = c.pasted, ""
	return pasted
}

func (c *clipboard) serve(u *UI) error {
	select {
	case answer := <-c.answer:
		c.answer, c.pasted = nil, answer.text
		return answer.err
	default:
	}
	if wish := u.clipping; wish != (clipping{}) && c.answer == nil {
		answer := make(chan clipped, 1)
		c.answer, u.clipping = answer, clipping{}
		go func() {
			text, err := wish.grant(runtime.GOOS)
			answer <- clipped{text, err}
		}()
	}
	return nil
}

// stopAwaitingKeyboard has work only in a browser.
func stopAwaitingKeyboard() {}

// clipboardTools returns the commands that paste and copy. Ebitengine offers no clipboard.
func clipboardTools(system string) (pasting, copying []string, err error) {
	switch system {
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

// clipboardCommand has a tool speak UTF-8. Those of macOS go by the locale, and a program that Finder starts has none.
func clipboardCommand(ctx context.Context, system string, words []string) *exec.Cmd {
	tool := exec.CommandContext(ctx, words[0], words[1:]...)
	tool.SysProcAttr = windowless()
	if system == "darwin" {
		tool.Env = append(os.Environ(), "LANG=en_US.UTF-8", "LC_ALL=en_US.UTF-8")
	}
	return tool
}

func (c clipping) grant(system string) (string, error) {
	pasting, copying, err := clipboardTools(system)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), clipboardPatience)
	defer cancel()
	if !c.paste {
		tool := clipboardCommand(ctx, system, copying)
		tool.Stdin = strings.NewReader(c.copied)
		if err := tool.Run(); err != nil {
			return "", fmt.Errorf("cannot copy with %s: %w", copying[0], err)
		}
		return "", nil
	}
	tool := clipboardCommand(ctx, system, pasting)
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
