package online

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
)

const (
	// headStart is how long the address that the player named is tried alone.
	headStart = time.Second
	// A game that has just died is still heard of for a moment, so a seat that
	// seems to be taken is asked for again.
	seatRetries = 10
	retryAfter  = 200 * time.Millisecond
)

// ErrGone is why a match cannot be rejoined when none of its peers can be found.
var ErrGone = errors.New("none of the other players answers: the match is over, or cannot be reached from here")

var (
	errSeatTaken  = errors.New("the seat is being played by another copy of the game")
	errOtherMatch = errors.New("another game is there now")
)

// Unanswered is a failure to find anybody where the player has a ticket to a match. If that has
// stopped for all, one of them can go on from its record.
type Unanswered struct {
	error
	// Match is the ticket's.
	Match string
}

func (u Unanswered) Unwrap() error { return u.error }

// final marks a failure that trying another peer would not mend.
type final struct{ error }

func (f final) Unwrap() error { return f.error }

// lead is an address at which a game may be found.
type lead struct {
	address string
	// match, unless it is zero, is the only one that is wanted there.
	match matchID

	hub  *signaling.Conn
	took time.Duration // to dial it
	err  error
}

// plan is the ways into a game, in the order in which they are tried.
type plan struct {
	named  *lead
	others []lead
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
	return newVisit(player, func() (p plan) {
		parsed, err := Resolve(address, player.Server)
		p.named = &lead{address: parsed, err: err}
		for _, t := range player.tickets() {
			if !t.LeadsTo(parsed) {
				continue
			}
			p.match = cmp.Or(p.match, t.Match)
			for _, l := range leadsOf(t) {
				if l.address != parsed && !slices.Contains(p.others, l) {
					p.others = append(p.others, l)
				}
			}
			if p.home == nil && slices.Contains(t.Own, parsed) {
				p.home = &t
			}
		}
		return p
	})
}

// Rejoin begins to look for a ticket's match, through any of its peers.
func Rejoin(ticket store.Ticket, player Player) *Session {
	player.Name = ticket.Name
	return newVisit(player, func() plan { return plan{others: leadsOf(ticket), home: &ticket, match: ticket.Match} })
}

func leadsOf(t store.Ticket) []lead {
	leads := make([]lead, len(t.Addresses))
	for i, address := range t.Addresses {
		leads[i] = lead{address: address, match: ticketMatch(t)}
	}
	return leads
}

func newVisit(player Player, makePlan func() plan) *Session {
	s, ctx := newSession(View{})
	go s.conduct(func() error {
		if err := rtc.Available(); err != nil {
			return err
		}
		plan := makePlan()
		err := visit(ctx, s, player, plan.named, plan.others)
		if plan.home != nil && !s.settles(ctx, err) {
			if fault := awaitCall(ctx, s, player, *plan.home); s.settles(ctx, fault) {
				err = fault
			}
		}
		silent := errors.Is(err, ErrGone) || errors.Is(err, signaling.ErrNoGame) || errors.Is(err, signaling.ErrNoAnswer)
		if silent && plan.match != "" {
			return Unanswered{err, plan.match}
		}
		return err
	})
	return s
}

// settles reports whether an attempt that ended so leaves no reason for another.
func (s *Session) settles(ctx context.Context, err error) bool {
	return err == nil || errors.As(err, new(final)) || s.View().Phase != Connecting || ctx.Err() != nil
}

// visit plays through the first lead that lets the player in.
func visit(ctx context.Context, s *Session, player Player, named *lead, others []lead) error {
	answers, pending := make(chan lead, len(others)+1), 0
	var answered atomic.Bool
	begin := func(leads ...lead) {
		for _, l := range leads {
			pending++
			go func() {
				// One is followed at a time, so of the rest it is enough that they answer.
				if l = l.dial(ctx, player); l.hub != nil && answered.Swap(true) {
					l.hub.Close()
					l.hub = nil
				}
				answers <- l
			}()
		}
	}
	if named != nil {
		begin(*named)
	}

	failure := ErrGone
	for wait := time.After(headStart); pending > 0 || len(others) > 0; {
		if pending == 0 {
			wait = time.After(0)
		}
		select {
		case <-wait:
			begin(others...)
			others = nil
		case l := <-answers:
			pending--
			err := l.follow(ctx, s, player)
			if s.settles(ctx, err) {
				return err
			}
			if l.match == (matchID{}) {
				failure = err
			}
		}
	}
	return failure
}

// dial gives a bot's host two seconds to open its port, since a script starts
// them together.
func (l lead) dial(ctx context.Context, player Player) lead {
	if l.address == "" {
		return l // it has its error
	}
	for retries := 10; ; retries-- {
		began := time.Now()
		if l.hub, l.err = signaling.Dial(ctx, l.address); l.err != nil {
			if listed := player.locate(ctx, l.address); listed != "" {
				l.address = listed
				l.hub, l.err = signaling.Dial(ctx, listed)
			}
		}
		l.took = time.Since(began)
		if player.Bot == 0 || l.match != (matchID{}) || retries == 0 || !errors.Is(l.err, signaling.ErrNoGame) {
			return l
		}
		time.Sleep(retryAfter)
	}
}

// follow goes in where a lead has been dialled, and stays until the session ends.
func (l lead) follow(ctx context.Context, s *Session, player Player) error {
	if l.hub == nil && l.err == nil {
		l = l.dial(ctx, player)
	}
	for retries := seatRetries; l.err == nil; retries-- {
		p := newPeer(s, l.hub.Loopback, player)
		p.arriveAt(l.address)
		p.match = l.match
		err := p.run(ctx, l.hub, l.took)
		if NoSeat(err) && p.noSpectators {
			err = fmt.Errorf("%w, and %w", err, lobby.ErrNoSpectators)
		}
		switch {
		case s.ask(ctx, &player, err):
			retries = seatRetries
		case retries <= 0 || !errors.Is(err, errSeatTaken):
			return err
		}
		time.Sleep(retryAfter)
		l = l.dial(ctx, player)
	}
	return l.err
}
