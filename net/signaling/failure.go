package signaling

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/phrase"
)

// ErrNoGame marks a failure to connect because nothing listens at the address,
// or its server has no such room.
var ErrNoGame = errors.New("no game")

// ErrAbsent is the [ErrNoGame] that the far end has said itself: a server of a room, or a machine of its own game.
var ErrAbsent error = marked{"no game", ErrNoGame}

// ErrNoAnswer marks a failure to connect because nothing came back, which a bad line can cause.
var ErrNoAnswer = errors.New("no answer")

// errCodeTaken marks a claim to a room whose code another key has too.
var errCodeTaken = errors.New("another room has this code")

// failure is why a socket did not open, as far as the platform tells.
type failure struct {
	kind   failureKind
	detail string
}

type failureKind uint8

const (
	untold      failureKind = iota // a browser does not tell a page why
	unknownName                    // detail is the name
	nobodyThere
	refused   // nobody listens on that port
	untrusted // its certificate
	stranger  // it answers, but not as a hub does
)

func (f failure) Error() string { return "the WebSocket did not open: " + f.detail }

// marked is an error in its own words, which counts as another.
type marked struct {
	text string
	mark error
}

func (m marked) Error() string { return m.text }
func (m marked) Unwrap() error { return m.mark }

// explain words a failure to reach a place for a player.
func (p place) explain(err error) error {
	const noGameAt = "%w at %s (%s): check the address, and that the host's lobby is open"
	f := failure{kind: stranger}
	errors.As(err, &f)
	switch {
	case errors.Is(err, context.Canceled):
		return context.Canceled
	case f.kind == unknownName:
		return fmt.Errorf("no computer is known by the name %q", f.detail)
	case p.server:
		return p.explainServer(f, errors.Is(err, context.DeadlineExceeded))
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w from %s: check the address, that the host is awake, and its firewall", ErrNoAnswer, p.name)
	case f.kind == untold:
		return fmt.Errorf("cannot reach a game at %s: its lobby must be open, and this page must come from there", p.name)
	case f.kind == nobodyThere:
		return fmt.Errorf(noGameAt, ErrNoGame, p.name, f.detail)
	case f.kind == refused:
		return fmt.Errorf(noGameAt, ErrAbsent, p.name, f.detail)
	}
	return fmt.Errorf("something answers at %s, but it is not an AckAck game", p.name)
}

func (p place) explainServer(f failure, silent bool) error {
	hint := ""
	if strings.HasPrefix(p.name, "https:") {
		hint = fmt.Sprintf("; a server without TLS is written http://%s", hostPort(p.host, strconv.Itoa(DefaultPort)))
	}
	switch {
	case silent:
		return fmt.Errorf("%w from the server %s%s", ErrNoAnswer, p.name, hint)
	case f.kind == untold:
		return fmt.Errorf("cannot reach the server %s: it must be running, and let this page's site in", p.name)
	case f.kind == nobodyThere || f.kind == refused:
		return marked{fmt.Sprintf("no server is running at %s (%s)%s", p.name, f.detail, hint), ErrNoGame}
	case f.kind == untrusted:
		return fmt.Errorf("the certificate of %s is not trusted: %s", p.name, printable(f.detail))
	}
	return fmt.Errorf("something answers at %s, but it is not an AckAck server: check the address, and its http:// or https://", p.name)
}

func (m message) refusal() error {
	switch text := printable(m.Text); m.Cause {
	case causeAbsent:
		return marked{text, ErrAbsent}
	case causeTaken:
		return marked{text, errCodeTaken}
	default:
		return errors.New(text)
	}
}

// printable keeps a stranger's text from steering a terminal, or filling a window.
func printable(text string) string {
	return phrase.Printable(fmt.Sprintf("%.300s", text))
}
