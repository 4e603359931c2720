package online

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// headStart is how long the address that the player named is tried alone.
	headStart = time.Second
	// A game that has just died is still heard of for a moment, so a seat that
	// seems to be taken is asked for again.
	seatRetries = 10
	retryAfter  = 200 * time.Millisecond
)

const (
	// ErrGone is why a match cannot be rejoined when none of its peers can be found.
	ErrGone msg.Code = "online.gone"

	errSeatTaken      msg.Code = "online.seat_taken"
	errOtherMatch     msg.Code = "online.other_match"
	errNoSeatNorWatch msg.Code = "online.no_seat_no_spectators"
)

// NoSeat reports whether a failure to join would not keep a spectator out.
func NoSeat(failure error) bool {
	noSeat := errors.Is(failure, lobby.ErrStarted) || errors.Is(failure, lobby.ErrFull)
	return noSeat && !errors.Is(failure, errNoSeatNorWatch)
}

// Unanswered is a failure to find anybody where the player has a ticket to a match. If that has
// stopped for all, one of them can go on from its record.
type Unanswered struct {
	error
	// Match is the ticket's.
	Match string
}

func (u Unanswered) Unwrap() error { return u.error }

// Message is that of the failure.
func (u Unanswered) Message() msg.Message { return msg.Of(u.error) }

// fatal marks a failure that trying another peer would not cure.
type fatal struct{ error }

func (f fatal) Unwrap() error        { return f.error }
func (f fatal) Message() msg.Message { return msg.Of(f.error) }

// candidate is an address at which a game may be found.
type candidate struct {
	address string
	// match, unless it is zero, is the only one that is wanted there.
	match matchID

	conn *signaling.Conn
	took time.Duration // to dial it
	err  error
}

// joinPlan is the ways into a game, in the order in which they are tried.
type joinPlan struct {
	named  *candidate
	others []candidate
	// home is a ticket at whose own address to wait for the others' call.
	home *store.Ticket
	// match is that of the newest ticket that the plan is made from, if any.
	match string
}

// Join begins to connect to the game at an address: a name or number, with or without
// a port, a link with or without a password, or a room's code. It takes a seat in a lobby, or in a
// running match the seat whose ticket the player has. If the address was a peer's
// in such a match and does not answer, the other peers' are tried. A failure shows
// in the View.
func Join(address string, player Player) *Session {
	_, password := SplitLink(address)
	player.Password = cmp.Or(player.Password, password)
	return newSession(View{}, func(ctx context.Context, s *Session) error {
		return joiner{ctx, s, player}.follow(planJoin(address, player))
	})
}

// Rejoin begins to look for a ticket's match, through any of its peers.
func Rejoin(ticket store.Ticket, player Player) *Session {
	player.Name = ticket.Name
	return newSession(View{}, func(ctx context.Context, s *Session) error {
		return joiner{ctx, s, player}.follow(joinPlan{others: candidatesOf(ticket), home: &ticket, match: ticket.Match})
	})
}

func planJoin(text string, player Player) joinPlan {
	address, err := Resolve(text, player.Server)
	plan := joinPlan{named: &candidate{address: address, err: err}}
	for _, t := range filter(player.tickets(), func(t store.Ticket) bool { return t.LeadsTo(address) }) {
		plan.match = cmp.Or(plan.match, t.Match)
		for _, c := range candidatesOf(t) {
			if c.address != address && !slices.Contains(plan.others, c) {
				plan.others = append(plan.others, c)
			}
		}
		if plan.home == nil && slices.Contains(t.Own, address) {
			plan.home = &t
		}
	}
	return plan
}

func candidatesOf(t store.Ticket) (list []candidate) {
	for _, address := range t.Addresses {
		list = append(list, candidate{address: address, match: ticketMatch(t)})
	}
	return list
}

// joiner tries the ways into a game, with a new peer for each, and plays through the first that lets it in.
type joiner struct {
	ctx     context.Context
	session *Session
	player  Player
}

func (j joiner) follow(plan joinPlan) error {
	if err := rtc.Available(); err != nil {
		return err
	}
	err := j.tryAll(plan.named, plan.others)
	if plan.home != nil && !j.settled(err) {
		if outcome := j.awaitCall(*plan.home); j.settled(outcome) {
			err = outcome
		}
	}
	silent := errors.Is(err, ErrGone) || errors.Is(err, signaling.ErrNoGame) || errors.Is(err, signaling.ErrNoAnswer)
	if silent && plan.match != "" {
		return Unanswered{err, plan.match}
	}
	return err
}

// settled reports whether an attempt that ended so leaves no reason for another.
func (j joiner) settled(err error) bool {
	return err == nil || errors.As(err, new(fatal)) || j.session.View().Phase != Connecting || j.ctx.Err() != nil
}

// tryAll dials the candidates, the named one with a head start, and tries them as they answer.
func (j joiner) tryAll(named *candidate, others []candidate) error {
	results := make(chan candidate, len(others)+1)
	pending := 0
	var answered atomic.Bool
	begin := func(candidates ...candidate) {
		for _, c := range candidates {
			pending++
			go func() {
				j.dial(&c)
				// One is tried at a time, so of the rest it is enough that they answer.
				if c.conn != nil && answered.Swap(true) {
					c.conn.Close()
					c.conn = nil
				}
				results <- c
			}()
		}
	}
	if named != nil {
		begin(*named)
	}

	var failure error = ErrGone
	for wait := time.After(headStart); pending > 0 || len(others) > 0; {
		if pending == 0 {
			wait = time.After(0)
		}
		select {
		case <-wait:
			begin(others...)
			others = nil
		case c := <-results:
			pending--
			err := j.try(c)
			if j.settled(err) {
				return err
			}
			if c.match == (matchID{}) {
				failure = err
			}
		}
	}
	return failure
}

// dial gives a bot's host two seconds to open its port, since a script starts them together.
func (j joiner) dial(c *candidate) {
	for retries := 10; c.address != ""; retries-- { // without an address, it has its error
		began := time.Now()
		c.conn, c.err = signaling.Dial(j.ctx, c.address)
		if c.err != nil {
			if listed := j.player.locate(j.ctx, c.address); listed != "" {
				c.address = listed
				c.conn, c.err = signaling.Dial(j.ctx, listed)
			}
		}
		c.took = time.Since(began)
		if j.player.Bot == 0 || c.match != (matchID{}) || retries == 0 || !errors.Is(c.err, signaling.ErrNoGame) {
			return
		}
		time.Sleep(retryAfter)
	}
}

// try goes in where a candidate has been dialled, and stays until the session ends.
func (j joiner) try(c candidate) error {
	if c.conn == nil && c.err == nil {
		j.dial(&c)
	}
	for retries := seatRetries; c.err == nil; retries-- {
		p := newPeer(j.session, c.conn.Loopback, j.player)
		p.setAddress(c.address)
		p.game.match = c.match
		err := p.run(j.ctx, c.conn, c.took)
		if NoSeat(err) && p.noSpectators {
			err = msg.Wrap(err, errNoSeatNorWatch)
		}
		switch {
		case j.askPlayer(err):
			retries = seatRetries
		case retries <= 0 || !errors.Is(err, errSeatTaken):
			return err
		}
		time.Sleep(retryAfter)
		j.dial(&c)
	}
	return c.err
}

// askPlayer has a person type a password or agree to watch, if that is what
// an attempt failed for, and reports whether to try again.
func (j *joiner) askPlayer(failure error) bool {
	watch := NoSeat(failure) && !j.player.Spectate
	needsPassword := errors.Is(failure, lobby.ErrNoPassword) || errors.Is(failure, lobby.ErrWrongPassword)
	if j.player.Bot != 0 || !watch && !needsPassword {
		return false
	}
	j.session.publish(View{Challenge: failure})
	defer j.session.publish(View{})
	select {
	case password := <-j.session.answers:
		if watch {
			j.player.Spectate = true
		} else {
			j.player.Password = password
		}
		return true
	case <-j.ctx.Done():
		return false
	}
}
