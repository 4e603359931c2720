package online

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxIncoming is how many datagrams may wait for a tick to end.
const maxIncoming = 1024

// link is the lines as a match sees them: one for each member, whichever that is
// at the time. It is here that a line comes to speak for its own seat and no other.
type link struct {
	mesh     *rtc.Mesh
	runner   *realtime.Runner
	self     wire.Member
	lines    [wire.MaxNodes]atomic.Uint32 // by member; zero for none
	incoming chan wire.Datagram
	// The match closes closing; the session answers with closed.
	closing, closed chan struct{}
}

func (l *link) deliver(from wire.Member, data []byte, reliable bool) {
	select {
	case l.incoming <- wire.Datagram{From: from, To: l.self, Data: data, Reliable: reliable}:
	default: // lost, and repeated
	}
}

func (l *link) Send(d wire.Datagram) {
	if to := wire.Peer(l.lines[d.To].Load()); d.Reliable {
		l.mesh.OfferMessage(to, message{kind: matchKind, data: d.Data}.encode())
	} else {
		l.mesh.SendPacket(to, d.Data)
	}
}

func (l *link) Incoming() <-chan wire.Datagram { return l.incoming }

func (l *link) Close() {
	close(l.closing)
	<-l.closed
}

// left returns the seats whose players will not be back.
func (l *link) left() (seats wire.Set) {
	for _, seat := range l.runner.Status().Left {
		seats = seats.With(wire.Member(seat))
	}
	return seats
}

// spent reports whether this peer's seat has no match to return to.
func (l *link) spent() bool {
	phase := l.runner.Status().Phase
	return phase == match.Over || l.left().Has(l.self)
}

// reroute tells the match's link which line leads to whom.
func (p *peer) reroute(now time.Time) {
	if p.link == nil {
		return
	}
	for m := range wire.Member(wire.MaxNodes) {
		var id wire.Peer
		if l := p.to(m, now); l != nil {
			id = l.id
		}
		p.link.lines[m].Store(uint32(id))
	}
}

// start hands the lines to a match: one that begins now, or that is under way.
func (p *peer) start(setup match.Setup) (err error) {
	c, err := p.config(setup)
	if err == nil {
		p.packed, err = pack(setup)
	}
	if err != nil {
		return final{err}
	}
	p.match, p.self = setup.ID(), min(wire.Member(c.Seat), wire.FirstSpectator)
	link := &link{
		mesh: p.mesh, self: p.self, incoming: make(chan wire.Datagram, maxIncoming),
		closing: make(chan struct{}), closed: make(chan struct{}),
	}
	if link.runner, err = realtime.Start(c, realtime.Options{Link: link, Headless: p.player.Bot != 0, Record: p.player.Record}); err != nil {
		return final{fmt.Errorf("cannot start the match: %w", err)}
	}

	now := time.Now()
	p.link, p.started, p.swept, p.view.Notice = link, now, now, ""
	for seat, s := range setup.Seats {
		m := &p.members[seat]
		m.key, m.dialAt = s.Key, now.Add(silentAfter)
		if p.guest != nil {
			m.callAt = m.dialAt // the lobby's calls may still get through
		}
	}
	if !p.player.Spectate {
		p.members[p.self].doors = p.ownDoors()
		p.issueTicket(&setup)
	}
	for _, l := range p.all(func(l *line) bool { return l.far != nil && l.closeAt.IsZero() }) {
		p.greet(l)
		p.seat(l)
	}
	p.view.Phase, p.view.Match, p.view.Self, p.view.reunion = Started, link.runner, int(c.Seat), p.reunion(setup)
	if p.view.Map, p.view.Rules = setup.Map, setup.Rules; !p.throughServer() {
		p.view.Addresses = p.door.addresses()
	}
	p.advertise()
	p.session.publish(p.view)
	return nil
}

// config finds this peer's seat by its key.
func (p *peer) config(setup match.Setup) (match.Config, error) {
	c := match.Config{Setup: setup, Key: p.key, Rejoin: p.player.Rejoin, InjectDesync: p.player.InjectDesync, Past: p.past}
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
	if c.Join != 0 {
		c.Past = p.player.ownRecord(p.ticket, setup.Seats[seat].Key)
	}
	return c, nil
}

func (p *peer) issueTicket(setup *match.Setup) {
	t := &p.ticket
	t.Match, t.Seat, t.Secret = hex.EncodeToString(p.match[:]), int(p.self), hex.EncodeToString(p.key.Seed())
	t.Name, t.Map, t.Own = setup.Name(order.Seat(p.self)), setup.Map.Name, p.door.addresses()
	t.Record = cmp.Or(p.player.recordPath(), t.Record)
	company := slices.ContainsFunc(setup.Seats, func(s match.Seat) bool { return !s.Computer && s.Key != p.publicKey() })
	if p.player.Data != nil && company {
		var err error
		p.keeper, err = newKeeper(p.player.Data.tickets, *t)
		p.note(err)
	}
}
