package lobby

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// MaxLine is the most characters in a line of chat.
	MaxLine   = 200
	keptLines = 200
	// A person may say lineBurst lines at once, and one more in every lineEvery.
	lineBurst = 8
	lineEvery = time.Second
)

// Line is something that a person has said, or without a Name the room's own news.
type Line struct {
	Peer       wire.Peer
	Name, Text string
}

// Chat is the latest lines, the oldest first.
type Chat struct {
	Lines []Line
	// Count includes those that are no longer kept.
	Count int
}

func (c *Chat) add(line Line) {
	c.Lines = slices.Concat(c.Lines[max(0, len(c.Lines)+1-keptLines):], []Line{line})
	c.Count++
}

// pass gives a person's line to everyone.
func (r *Room) pass(now time.Duration, c *contact, text string) {
	switch {
	case text == "":
	case c.lines.Spend(now, lineEvery, lineBurst*lineEvery):
		r.broadcast(message{kind: said, line: Line{c.peer, r.state.visitor(c.peer).Name, text}}.encode())
	default:
		r.Whisper(c.peer, "That came too fast, and was not sent")
	}
}

func (r *Room) announce(format string, names ...any) {
	r.broadcast(message{kind: said, line: Line{Text: fmt.Sprintf(format, names...)}}.encode())
}

// Whisper puts a line of news into one visitor's chat.
func (r *Room) Whisper(to wire.Peer, text string) {
	r.outbox = append(r.outbox, letter{to: to, data: message{kind: said, line: Line{Text: CleanLine(text)}}.encode()})
}
