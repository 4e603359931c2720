//go:build !js

package widget

import (
	"os"
	"runtime"
	"time"

	system "github.com/atotto/clipboard"

	"github.com/ackack-rts/ackack/sim/msg"
)

// clipboardTimeout ends the wait for a program that owns the clipboard and does not answer.
const clipboardTimeout = 5 * time.Second

// clipboard is the system's. It is asked on a goroutine, since that may start a program.
type clipboard struct {
	reply  chan clipboardReply // while it is being asked
	asked  time.Duration
	pasted string
}

type clipboardReply struct {
	text string
	err  error
}

func (c *clipboard) serve(u *UI) error {
	select {
	case reply := <-c.reply:
		c.reply, c.pasted = nil, reply.text
		return reply.err
	default:
	}
	request := u.clipboardRequest
	if request != (clipboardRequest{}) && (c.reply == nil || u.in.Now-c.asked > clipboardTimeout) {
		u.clipboardRequest = clipboardRequest{}
		reply := make(chan clipboardReply, 1)
		c.reply, c.asked = reply, u.in.Now
		go func() { reply <- request.perform(runtime.GOOS) }()
	}
	return nil
}

func (r clipboardRequest) perform(goos string) clipboardReply {
	if system.Unsupported {
		return clipboardReply{err: msg.Error("widget.no_clipboard_tool")}
	}
	if goos == "darwin" {
		// pbcopy and pbpaste take their encoding from the locale, and a program that Finder starts has none.
		_ = os.Setenv("LC_ALL", "en_US.UTF-8") // the name is valid
	}
	if !r.paste {
		return clipboardReply{err: msg.Wrap(system.WriteAll(r.copied), "widget.cannot_copy")}
	}
	text, _ := system.ReadAll() // it fails for a clipboard that holds no text
	return clipboardReply{text: text[:min(len(text), maxPaste)]}
}

// stopAwaitingKeyboard has work only in a browser.
func stopAwaitingKeyboard() {}
