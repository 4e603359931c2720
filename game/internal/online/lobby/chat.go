package lobby

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// MaxLine is the most characters in a line of chat.
	MaxLine   = 200
	keptLines = 200
	// A person may say lineBurst lines at once, and one more in every lineEvery.
	lineBurst = 8
	lineEvery = time.Second
)

// Line is something that a person has said, or without a Name the room's own News.
type Line struct {
	Peer       wire.Peer
	Name, Text string
	News       msg.Message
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

// say gives a person's line to everyone.
func (r *Room) say(now time.Duration, c *guestInfo, text string) {
	switch {
	case text == "":
	case c.lines.Spend(now, lineEvery, lineBurst*lineEvery):
		r.broadcast(message{kind: said, line: Line{Peer: c.peer, Name: r.state.visitor(c.peer).Name, Text: text}})
	default:
		r.Notify(c.peer, msg.New("lobby.too_fast"))
	}
}

func (r *Room) announce(m msg.Message) { r.broadcast(message{kind: news, reason: m}) }

// Notify puts a line of news into one visitor's chat.
func (r *Room) Notify(to wire.Peer, m msg.Message) { r.send(to, message{kind: news, reason: m}) }
