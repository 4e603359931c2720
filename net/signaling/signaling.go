// Package signaling introduces peers to each other, so that they can open
// WebRTC links. A desktop peer serves a [Hub] over HTTP, and is the host there.
// Guests [Dial] it with a WebSocket, and the hub passes opaque signals between
// them, stamped with who sent them. Nothing of the lobby or the match goes
// through it.
package signaling

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// Path is where the hub is served.
	Path = "/signal"
	// DefaultPort is meant when an address names none.
	DefaultPort = 7717

	maxMessage = 16 << 10 // bytes; a session description takes about 500
	maxQueued  = 256      // messages for one peer; setting up seven links takes under 100
	// The hub speaks at every heartbeat, and either side gives up on a
	// silence of patience.
	heartbeat = 5 * time.Second
	patience  = 20 * time.Second
)

// message is the JSON that travels in both directions.
type message struct {
	Type string `json:"type"`
	// Peer is the guest itself in a welcome, the recipient of a signal on its
	// way to the hub, and otherwise whom the message is from or about.
	Peer wire.Peer `json:"peer,omitempty"`
	// Text is a signal's content, or the reason of a refusal.
	Text     string `json:"text,omitempty"`
	Loopback bool   `json:"loopback,omitempty"`
}

const (
	typeWelcome = "welcome"
	typeRefusal = "refusal"
	typeSignal  = "signal"
	typeLeft    = "left"
	typeBeat    = "beat"
)

// Event is a signal from another peer, or the news that it has gone.
type Event struct {
	From   wire.Peer
	Signal string
	Left   bool
}

// Conn is one peer's connection to a hub. It is safe for concurrent use.
type Conn struct {
	// Self is the number that the hub gave this peer.
	Self wire.Peer
	// Loopback says that the hub can be reached from its own machine only,
	// so links need no other interface.
	Loopback bool

	events chan Event
	send   func(message)
	close  func()
}

// Events is closed when the connection ends.
func (c *Conn) Events() <-chan Event { return c.events }

// Send passes a signal to another peer, if it is still there. It does not block.
func (c *Conn) Send(to wire.Peer, signal string) {
	c.send(message{Type: typeSignal, Peer: to, Text: signal})
}

// Close ends the connection. The other peers are told.
func (c *Conn) Close() { c.close() }

func (m message) event() (Event, bool) {
	return Event{From: m.Peer, Signal: m.Text, Left: m.Type == typeLeft}, m.Type == typeSignal || m.Type == typeLeft
}

// ParseAddress turns what a player typed or pasted (a host, a host and port, or
// the link to a host's page) into "host:port".
func ParseAddress(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", errors.New("the address is empty")
	}
	link := text
	if ip := net.ParseIP(text); ip != nil && strings.Contains(text, ":") {
		link = "[" + text + "]"
	}
	if !strings.Contains(link, "://") {
		link = "http://" + link
	}
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "http" || u.Hostname() == "" || u.User != nil {
		return "", fmt.Errorf("%q is not an address; one looks like 192.168.1.20:%d", text, DefaultPort)
	}
	port := DefaultPort
	if u.Port() != "" {
		if port, err = strconv.Atoi(u.Port()); err != nil || port < 1 || port > 65535 {
			return "", fmt.Errorf("the port in %q is not between 1 and 65535", text)
		}
	}
	return net.JoinHostPort(u.Hostname(), strconv.Itoa(port)), nil
}
