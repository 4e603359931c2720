package online

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// playing is a peer's part in a match.
type playing struct {
	match   matchID          // before the start too, if only one will do
	past    *match.Recording // a host's of a saved match, or the seat's own of this one
	link    *link            // nil until the start
	self    wire.Member
	members [wire.MaxMembers]member
	ticket  store.Ticket
	keeper  *keeper
}

// member is what is known of one seat's peer.
type member struct {
	key         wire.Key // zero for a computer
	incarnation uint32
	doors       []string
	page        string

	// These pace the attempts to link to it.
	dialAt       time.Time
	calls, dials uint32
	dialing      bool
}

// start hands the lines to a match: one that begins now, or that is under way.
func (p *peer) start(setup match.Setup) error {
	c, err := p.config(setup)
	if err != nil {
		return final{err}
	}
	if p.guest != nil {
		p.match = setup.ID()
	}
	p.self = min(wire.Member(c.Seat), wire.FirstSpectator)
	link := newLink(p.mesh, p.self)
	if link.runner, err = realtime.Start(c, realtime.Options{Link: link, Headless: p.player.Bot != 0, Record: p.player.Record}); err != nil {
		return final{fmt.Errorf("cannot start the match: %w", err)}
	}
	p.link, p.uploads, p.view.Notice = link, transfer.New(0, p.answerSetup), ""
	if p.room != nil && p.past != nil {
		p.note(p.player.Data.GiveUpSeat(p.past))
	}
	p.enrol(&setup, time.Now())
	for _, l := range p.all(func(l *line) bool { return l.far != nil && l.closeAt.IsZero() }) {
		p.greet(l)
		p.seat(l)
	}
	if p.room != nil {
		p.shareDoors()
	}
	p.showMatch(setup)
	return nil
}

// shareDoors lets guests who have no line to each other yet make one, even if their host is lost first.
func (p *peer) shareDoors() {
	for _, l := range p.all(func(l *line) bool { return l.seated }) {
		p.send(l, message{kind: doorsKind, doors: p.directory()})
	}
}

// enrol notes whom to keep lines to, and keeps this peer's ticket.
func (p *peer) enrol(setup *match.Setup, now time.Time) {
	for seat, s := range setup.Seats {
		m := &p.members[seat]
		m.key, m.dialAt = s.Key, now.Add(silentAfter)
	}
	if !p.player.Spectate {
		p.members[p.self].doors = p.ownDoors()
		p.issueTicket(setup)
	}
}

func (p *peer) showMatch(setup match.Setup) {
	v, runner := &p.view, p.link.runner
	v.reunion = p.reunion(setup) // from the lobby's view
	v.Waiting, v.Fetching = "", false
	v.Phase, v.Match, v.Self = Started, runner, int(runner.Seat())
	if v.Map, v.Rules = setup.Map, setup.Rules; !p.throughServer() {
		v.Addresses = p.door.addresses()
	}
	p.advertise()
	p.session.publish(*v)
}

// config finds this peer's seat by its key.
func (p *peer) config(setup match.Setup) (match.Config, error) {
	c := match.Config{Setup: setup, Key: p.key, Rejoin: p.player.Rejoin, InjectDesync: p.player.InjectDesync, Past: p.past}
	c.Audience.Watching = p.gate.Watching
	for _, v := range p.view.Spectators {
		c.Audience.Invited = append(c.Audience.Invited, match.Spectator{Key: v.Key, Name: v.Name})
	}
	if p.guest == nil || p.player.Spectate {
		c.Join = cmp.Or(p.player.Rejoin, match.Quickest)
	}
	if p.player.Spectate {
		c.Seat, c.Name = view.Everyone, p.name()
		return c, nil
	}
	seat := slices.IndexFunc(setup.Seats, func(s match.Seat) bool { return !s.Computer && s.Key == p.publicKey() })
	if seat < 0 {
		return c, errors.New("the match has no seat for this game's key")
	}
	c.Seat, c.Bot = order.Seat(seat), p.player.Bot
	return c, nil
}

func (p *peer) issueTicket(setup *match.Setup) {
	t := &p.ticket
	t.Match, t.Seat, t.Secret = hex.EncodeToString(p.match[:]), int(p.self), hex.EncodeToString(p.key.Seed())
	t.Name, t.Map, t.Own = setup.Name(order.Seat(p.self)), setup.Map.Name, p.door.addresses()
	t.Resumes = resumes(setup)
	t.Record = cmp.Or(p.player.recordPath(), t.Record)
	company := slices.ContainsFunc(setup.Seats, func(s match.Seat) bool { return !s.Computer && s.Key != p.publicKey() })
	if p.player.Data != nil && company {
		var err error
		p.keeper, err = newKeeper(p.player.Data.tickets, *t)
		p.note(err)
	}
}
