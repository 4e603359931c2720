package signaling

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
