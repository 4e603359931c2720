package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/relay"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxStrikes is how many impossible messages get a member accused. After as
// many, a spectator is no longer listened to.
const maxStrikes = 16

// post carries this peer's messages, and keeps count of those that could not be honest.
type post struct {
	keys     *wire.Keyring
	router   *relay.Router
	exchange *transfer.Exchange
	strikes  [wire.MaxNodes]int
	ignored  int
}

func (c *Core) connect() {
	c.keys = &wire.Keyring{Private: c.config.Key}
	if c.shared {
		c.keys.Match = c.config.Setup.ID()
	}
	for i, seat := range c.config.Setup.Seats {
		c.keys.Public[i] = seat.Key
	}
	c.router = relay.New(c.self, c.keys)
	c.exchange = transfer.New(c.config.Incarnation, c.answer)
}

func (p *post) send(now time.Duration, messages []wire.Datagram) {
	for _, d := range messages {
		p.router.Send(now, d)
	}
}

// Deliver takes in a datagram from another peer, and keeps its bytes.
func (c *Core) Deliver(now time.Duration, d wire.Datagram) {
	c.identify(d.From, d.Spectator)
	author, message, err := c.router.Receive(now, d)
	if err != nil {
		c.ignore(now, d.From, "a packet", err)
	} else if message != nil {
		if err := c.receive(now, author, message); err != nil {
			c.ignore(now, author, "a packet", err)
		}
	}
}

func (c *Core) receive(now time.Duration, from wire.Member, message []byte) error {
	if c.donor.shuns(now, from) {
		return nil
	}
	switch wire.KindOf(message) {
	case wire.KindRequest, wire.KindPiece:
		if c.rulingOn(from).access < delayed {
			return nil // not even the rest of an answer that was begun
		}
		return c.exchange.Receive(now, from, message)
	case wire.KindHail:
		return c.receiveHail(now, from, message)
	case wire.KindStanding:
		return c.receiveStanding(now, from, message)
	case wire.KindFeed:
		return c.receiveFeed(now, from, message)
	}
	if c.session == nil {
		return nil // for the member that this peer was, or is about to be
	}
	return c.session.Receive(now, from, message)
}

// ignore notes something that no honest peer would have sent.
func (c *Core) ignore(now time.Duration, from wire.Member, what string, err error) {
	c.ignored++
	switch {
	case errors.Is(err, relay.ErrFlood):
		c.accuse(now, from, lockstep.Flooding)
	case errors.Is(err, relay.ErrForged) || errors.Is(err, lockstep.ErrOtherMatch) || from >= wire.MaxNodes:
		// Nobody knows whose fault it is.
	default:
		if c.strikes[from]++; c.strikes[from] >= maxStrikes {
			c.accuse(now, from, lockstep.Malformed)
		}
	}
	c.notice = fmt.Sprintf("ignored %s from %s: %v", what, c.name(from), err)
}

func (c *Core) accuse(now time.Duration, m wire.Member, offence lockstep.Offence) {
	if m >= wire.FirstSpectator {
		c.donor.shun(now, m)
		c.strikes[m] = 0
	} else if c.session != nil {
		c.session.Accuse(m, offence)
	}
}

// The topics on which peers fetch things from each other.
const (
	parcelTopic transfer.Topic = iota
	copyTopic
	reportTopic
)

// answer makes what another peer has asked for.
func (c *Core) answer(from wire.Member, topic transfer.Topic, question []byte) ([]byte, error) {
	switch topic {
	case parcelTopic:
		return c.parcelFor(from, question)
	case copyTopic:
		return c.mender.copyFor(c.epoch.Members.Has(from), question)
	case reportTopic:
		return c.evidence.reportFor(from, question)
	default:
		return nil, fmt.Errorf("there is no topic %d", topic)
	}
}
