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
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// Path is where an endpoint is served, and a server's rooms.
	Path = "/signal"
	// DefaultPort is meant when an address names none.
	DefaultPort = 7717

	// firstWithCodes is the first protocol whose games read the Reason of a refusal.
	firstWithCodes = 5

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
	// Text is a signal's content. In a refusal it is the reason in English, for protocols before firstWithCodes.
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
