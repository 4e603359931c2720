package lobby

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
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

// MaxName is the most characters in a name.
const MaxName = 24

// CleanName makes any text fit to show as a name: one line of at most [MaxName]
// characters, none of which steers a terminal or the direction of other text.
func CleanName(name string) string {
	name = untrusted.Text(name, MaxName)
	if skeleton(name) == "" {
		return "Player"
	}
	return name
}

// CleanLine does the same for a line of at most [MaxLine] characters.
func CleanLine(line string) string { return untrusted.Text(line, MaxLine) }

// WalkName writes a name, or reads it as [CleanName] leaves it.
func WalkName(w *codec.Walker, name *string) {
	untrusted.WalkText(w, "name", name, MaxName)
	if w.Reading() {
		*name = CleanName(*name)
	}
}

// Each letter of confusables looks like the one at its place in latins, in one case or the other.
const (
	confusables = "авеѕіјкмнорстухαβεζηικμνορτυχ01l|"
	latins      = "abesijkmhopctyxabezhikmnoptyxoiii"
)

// skeleton is what a reader sees of a name: no case, nothing invisible, and one letter for all that look alike.
func skeleton(name string) string {
	alike := []rune(confusables)
	return strings.Map(func(r rune) rune {
		ignorable := unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
		if ignorable || r == ' ' || r == '\u2800' {
			return -1
		}
		r = unicode.ToLower(r)
		if i := slices.Index(alike, r); i >= 0 {
			return rune(latins[i])
		}
		return r
	}, name)
}

// Distinct returns a name, with a number if it could be mistaken for one of the others.
func Distinct(wish string, others []string) string {
	name := wish
	for n := 2; slices.ContainsFunc(others, func(other string) bool { return skeleton(other) == skeleton(name) }); n++ {
		number := " " + strconv.Itoa(n)
		name = untrusted.Text(wish, MaxName-len(number)) + number
	}
	return name
}
