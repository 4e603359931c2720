package lobby

import (
	"crypto/sha256"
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

// Guest is one person's side of a lobby.
type Guest struct {
	version string
	name    string
	key     wire.Key
	watch   bool
	self    wire.Peer

	content []byte
	digest  [sha256.Size]byte
	// latest is the room's state as last heard. It becomes state once its content is here.
	latest, state State
	chat          Chat
	links         []wire.Peer
	// consented says that the room has been told of being ready, since it last spoke.
	consented bool

	outbox [][]byte
}

// NewGuest returns a guest that asks for a seat, or to watch, under that name and key.
func NewGuest(version, name string, key wire.Key, watch bool) *Guest {
	g := &Guest{version: version, name: CleanName(name), key: key, watch: watch}
	g.sayHello()
	return g
}

// sayHello asks to come in, as a player or a spectator like the last time.
func (g *Guest) sayHello() {
	g.outbox, g.links = nil, nil
	g.consented = false
	g.send(message{kind: hello, text: g.version, name: g.name, key: g.key, watch: g.watch})
}

// receive takes in a delivery from the room. An error, such as the room's refusal,
// means that the guest is out.
func (g *Guest) receive(data []byte) error {
	m, err := decode(data)
	own, inside := m.state.Holder(g.key)
	switch {
	case err != nil:
		return err
	case g.latest.Started:
	case m.kind == refusal:
		return m.reason.Err()
	case m.kind == update && inside:
		g.latest = m.state
		g.consented = false
		g.watch = m.state.Seats.Of(own.Peer) < 0
		g.adopt()
	case m.kind == said:
		g.chat.add(m.line)
	case m.kind == news:
		g.chat.add(Line{News: m.reason})
	case m.kind == ping:
		if m.number != 0 {
			g.send(message{kind: pong, number: m.number})
		}
		g.latest = g.latest.withTrips(m.trips)
		g.adopt()
	default:
		return errUnexpected
	}
	return nil
}

// wanted is the digest of the content that the guest lacks, or nil.
func (g *Guest) wanted() []byte {
	if len(g.latest.Seats) == 0 || g.latest.content == g.digest {
		return nil
	}
	return slices.Clone(g.latest.content[:])
}

// supply takes in the content that is wanted.
func (g *Guest) supply(content []byte) error {
	digest := sha256.Sum256(content)
	if digest != g.latest.content {
		return msg.Error("lobby.other_content")
	}
	g.content, g.digest = content, digest
	g.adopt()
	return nil
}

func (g *Guest) adopt() {
	if own, inside := g.latest.Holder(g.key); inside && g.wanted() == nil {
		g.state, g.self = g.latest, own.Peer
	}
}

// Self is the guest among the visitors of its State.
func (g *Guest) Self() wire.Peer { return g.self }

// State is the room's, as last heard with its content. It has no seats until the guest is let in.
// Its memory is never changed.
func (g *Guest) State() State { return g.state }

// Content is what is to be played, and a digest that changes when it does.
func (g *Guest) Content() ([]byte, [sha256.Size]byte) { return g.content, g.digest }

// Chat is what has been said since the guest came. Its memory is never changed.
func (g *Guest) Chat() Chat { return g.chat }

// SetReady agrees to the match as it is set up now, or withdraws.
func (g *Guest) SetReady(ready bool) {
	if ready && (g.consented || g.wanted() != nil) {
		return
	}
	m := message{kind: consent}
	if ready {
		m.data = g.state.terms(g.version)
	}
	g.consented = ready
	g.send(m)
}

// Choose asks for a change to the Team, the Colour or the Start of the guest's own seat.
func (g *Guest) Choose(aspect Aspect, to int32) {
	g.send(message{kind: choice, change: Change{Aspect: aspect, To: to}})
}

// TakeSeat asks to move to an open seat.
func (g *Guest) TakeSeat(seat int) { g.send(message{kind: move, seat: uint8(seat)}) }

// Watch asks to give up the seat, and stay as a spectator.
func (g *Guest) Watch() { g.send(message{kind: move, watch: true}) }

// Say sends a line to everyone in the room.
func (g *Guest) Say(text string) { g.send(message{kind: say, text: CleanLine(text)}) }

// ReportLinks tells the room which of the players this peer can reach, if that has changed.
func (g *Guest) ReportLinks(linked func(wire.Peer) bool) {
	var peers []wire.Peer
	for _, seat := range g.state.Seats {
		if seat.Present && seat.Peer != g.self && linked(seat.Peer) {
			peers = append(peers, seat.Peer)
		}
	}
	if !slices.Equal(peers, g.links) {
		g.links = peers
		g.send(message{kind: links, peers: peers})
	}
}

func (g *Guest) send(m message) { g.outbox = append(g.outbox, m.encode()) }

// outgoing returns the messages for the room, in order.
func (g *Guest) outgoing() [][]byte {
	out := g.outbox
	g.outbox = nil
	return out
}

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
