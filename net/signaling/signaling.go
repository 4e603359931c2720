// Package signaling introduces peers to each other, so that they can open WebRTC links.
// Guests [Dial] a signalling endpoint with a WebSocket, and that passes opaque signals between
// them and its host, stamped with who sent them. Nothing of the lobby or the match goes through it.
//
// On a LAN a desktop peer serves its own [Endpoint] over HTTP. On the internet, where peers cannot
// be dialled, a server keeps their endpoints for them, in its [Rooms]: see [RoomEndpoint].
//
// A server serves games of every version, so the JSON and the URLs here never change their meaning.
package signaling

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// Path is where an endpoint is served, and a server's rooms.
	Path = "/signal"
	// DefaultPort is meant when an address names none.
	DefaultPort = 7717

	maxMessage = 16 << 10 // bytes; a session description takes about 500
	maxQueued  = 512      // messages for one peer; setting up seven links takes under 200
	// An endpoint speaks at every heartbeat, and either side gives up after a silence of idleTimeout.
	heartbeat   = 5 * time.Second
	idleTimeout = 20 * time.Second
)

// message is the JSON that travels in both directions.
type message struct {
	Type string `json:"type"`
	// Peer is the guest itself in a welcome, the highest number used so far in a
	// claim, the recipient of a signal on its way to the endpoint, and otherwise whom
	// the message is from or about.
	Peer wire.Peer `json:"peer,omitempty"`
	// Text is a signal's content. In a refusal it is the reason in English, for older protocols.
	Text string `json:"text,omitempty"`
	// Reason is a refusal's message, encoded.
	Reason []byte `json:"reason,omitempty"`
	Origin string `json:"origin,omitempty"`
	// Cause marks the refusals that a program can do something about.
	Cause    string       `json:"cause,omitempty"`
	Loopback bool         `json:"loopback,omitempty"`
	Pass     *Credentials `json:"pass,omitempty"`
	Claim    *claim       `json:"claim,omitempty"`
}

const (
	typeClaim   = "claim"
	typeWelcome = "welcome"
	typeRefusal = "refusal"
	typeSignal  = "signal"
	typeLeft    = "left"
	typeBeat    = "beat"
)

// claim asks a server for an endpoint. It is a message, and no part of the URL, which proxies log.
type claim struct {
	Room     RoomKey     `json:"room"`
	Endpoint EndpointKey `json:"door"`
	// Front asks that the room's link lead here rather than to its other endpoints.
	Front bool `json:"front,omitempty"`
}

// Credentials lets a peer use a server's STUN and TURN for a few minutes. Each beat brings a new one.
type Credentials struct {
	// Host is the one that the player named. A server cannot send its peers to another.
	Host     string `json:"-"`
	Port     uint16 `json:"port"`
	Username string `json:"username"`
	Password string `json:"password"`

	Received time.Time `json:"-"`
}

// Event is a signal from another peer, or the news that it has gone.
type Event struct {
	From   wire.Peer
	Signal string
	// Origin is the IP address that a signal came from. Only an endpoint's host is told.
	Origin string
	Left   bool
}

// Conn is one peer's connection to an endpoint. It is safe for concurrent use.
type Conn struct {
	// Self is the number that the endpoint gave this peer.
	Self wire.Peer
	// Loopback says that the endpoint can be reached from its own machine only,
	// so links need no other interface.
	Loopback bool

	events chan Event
	pass   atomic.Pointer[Credentials]
	send   func(message)
	close  func()
}

// Events is closed when the connection ends.
func (c *Conn) Events() <-chan Event { return c.events }

// Send passes a signal to another peer, if it is still there. It does not block.
func (c *Conn) Send(to wire.Peer, signal string) {
	c.send(message{Type: typeSignal, Peer: to, Text: signal})
}

// KeepAlive keeps a connection that has nothing to signal from being closed as idle.
func (c *Conn) KeepAlive() { c.Send(c.Self, "") }

// Credentials returns the newest that the endpoint has sent, or nil. It must not be changed.
func (c *Conn) Credentials() *Credentials { return c.pass.Load() }

// Close ends the connection. The other peers are told.
func (c *Conn) Close() { c.close() }

func (m message) event() (Event, bool) {
	event := Event{From: m.Peer, Signal: m.Text, Origin: m.Origin, Left: m.Type == typeLeft}
	return event, m.Type == typeSignal || event.Left
}

// These class a failure to connect, for [errors.Is]. The failure has words of its own.
var (
	// ErrNoGame says that nothing listens at the address, or that its server has no such room.
	ErrNoGame = errors.New("no game")
	// ErrAbsent is the [ErrNoGame] that the far end has said itself: a server of a room, or a machine of its own game.
	ErrAbsent = fmt.Errorf("absent: %w", ErrNoGame)
	// ErrNoAnswer says that nothing came back, which packet loss can cause.
	ErrNoAnswer = errors.New("no answer")
	// errCodeTaken is for a claim to a room whose code another key has too.
	errCodeTaken = errors.New("code taken")
)

// causes are the classes that a refusal names on the wire.
var causes = map[string]error{"absent": ErrAbsent, "taken": errCodeTaken}

// classed is a message as an error of one of those classes, or of none.
type classed struct {
	class   error
	message msg.Message
}

func (c *classed) Message() msg.Message { return c.message }
func (c *classed) Error() string        { return c.message.Err().Error() }
func (c *classed) Unwrap() error        { return c.class }

// failure is why a socket did not open, as far as the platform tells.
type failure struct {
	kind   failureKind
	detail string
}

type failureKind uint8

const (
	hidden      failureKind = iota // a browser does not tell a page why
	unknownName                    // detail is the name
	unreachable
	badGateway // detail is its proxy's status
	refused    // nobody listens on that port
	badCertificate
	wrongProtocol // it answers, but not as an endpoint does
)

func (f failure) Error() string { return "the WebSocket did not open: " + f.detail }

// explain says to a player why a target could not be reached.
func (t target) explain(err error) error {
	f := failure{kind: wrongProtocol}
	errors.As(err, &f)
	silent := errors.Is(err, context.DeadlineExceeded)
	down := f.kind == unreachable || f.kind == badGateway || f.kind == refused
	address, detail := msg.Text("Address", t.name), msg.Text("Detail", untrusted.Text(f.detail, untrusted.MaxText))
	if f.kind == badGateway {
		detail = msg.Part("Detail", msg.New("signaling.proxy_says", msg.Text("Status", f.detail)))
	}
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case f.kind == unknownName:
		return msg.Error("signaling.unknown_name", msg.Text("Name", f.detail))
	case t.server && silent:
		return t.suggestHTTP(&classed{ErrNoAnswer, msg.New("signaling.server_silent", address)})
	case t.server && f.kind == hidden:
		return msg.Error("signaling.server_unreachable", address)
	case t.server && down:
		return t.suggestHTTP(&classed{ErrNoGame, msg.New("signaling.server_down", address, detail)})
	case t.server && f.kind == badCertificate:
		return msg.Error("signaling.bad_certificate", address, detail)
	case t.server:
		return msg.Error("signaling.not_a_server", address)
	case silent:
		return &classed{ErrNoAnswer, msg.New("signaling.host_silent", address)}
	case f.kind == hidden:
		return msg.Error("signaling.host_unreachable", address)
	case f.kind == refused:
		return &classed{ErrAbsent, msg.New("signaling.no_game", address, detail)}
	case down:
		return &classed{ErrNoGame, msg.New("signaling.no_game", address, detail)}
	}
	return msg.Error("signaling.not_a_game", address)
}

func (t target) suggestHTTP(err error) error {
	if !strings.HasPrefix(t.name, "https:") {
		return err
	}
	return msg.Wrap(err, "signaling.try_http", msg.Text("Address", hostPort(t.host, strconv.Itoa(DefaultPort))))
}

func (m message) refusal() error {
	reason, err := untrusted.Decode(m.Reason)
	if err != nil { // a host or a server of an earlier protocol
		reason = msg.Literal(untrusted.Text(m.Text, untrusted.MaxText))
	}
	return &classed{causes[m.Cause], reason}
}
