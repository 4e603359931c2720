package online

import (
	"cmp"
	"encoding/hex"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// membership gives each link its place in the running match, and keeps this peer's own ticket to it.
type membership struct {
	*node
	match       *runningMatch
	setups      *setupServer
	spectators  spectators
	reconnector *reconnector
	tickets     *ticketWriter // nil if no ticket is stored
}

// newMembership marks the game as started.
func newMembership(a *admission, running *runningMatch, setup *setup.Match) *membership {
	m := &membership{node: a.node, match: running, reconnector: newReconnector(a.node)}
	m.setups = &setupServer{node: m.node, setup: setup}
	m.setups.uploads = transfer.New(0, m.setups.answer)
	m.spectators = spectators{node: m.node, admission: a, uploads: m.setups.uploads}
	m.game.started = true
	m.game.seat = running.self
	for seat, s := range setup.Seats {
		m.game.members[seat].key = s.Key
	}
	if !m.self.Spectate {
		m.game.members[m.game.seat].endpoints = m.endpoint.addresses()
	}
	return m
}

// admit lets a link's remote peer into the match, by its key alone, or turns it away.
func (m *membership) admit(l *link) {
	var err error
	seat := m.game.seatOf(l.remote.key)
	switch {
	case l.leadsTo(m.self.publicKey()):
		err = msg.Error("online.same_seat") // an old address of another's is now ours
	case seat >= 0:
		err = m.admitPlayer(l, wire.Member(seat))
	case (l.remote.spectator || m.spectators.fromLobby(l.remote.key)) && !m.self.Spectate:
		err = m.spectators.admit(l, m.match.status())
	default:
		err = lobby.ErrStarted
	}
	if err != nil {
		m.links.refuse(l, err)
		return
	}
	l.seated = true
	l.heard = time.Now()
	if l.remote.uninvited {
		m.setups.invite(l)
	}
	m.match.reroute()
}

func (m *membership) admitPlayer(l *link, seat wire.Member) error {
	known, h := &m.game.members[seat], l.remote
	switch {
	case h.incarnation < known.incarnation:
		return msg.Error("online.superseded")
	case h.incarnation > known.incarnation:
		m.links.hangUpAll(func(old *link) bool { return old.seated && old.member == seat })
	}
	l.member = seat
	*known = member{h.key, h.incarnation, m.endpoint.usable(h.endpoints), h.page}
	m.noteAddresses()
	if claimed := m.endpoint.claimed; claimed != nil { // so that it can keep an endpoint in the room too
		m.links.send(l, message{kind: roomKeyKind, roomKey: claimed.Key})
	}
	return nil
}

// noteAddresses brings up to date what depends on where the members are.
func (m *membership) noteAddresses() {
	var addresses, pages []string
	for seat, other := range m.game.members {
		if wire.Member(seat) != m.game.seat && !m.endpoint.inRoom() {
			addresses = append(addresses, other.endpoints...)
		}
		pages = append(pages, other.page)
	}
	m.endpoint.listener.trust(append(pages, addresses...))
	if m.game.address != "" && !slices.Contains(addresses, m.game.address) {
		addresses = append(addresses, m.game.address)
	}
	m.self.ticket.Addresses = addresses
	m.keepTicket()
}

func (m *membership) sweep(now time.Time) {
	status := m.match.status()
	m.keepTicket()
	m.spectators.sweep(now, status.dismissed)
	m.match.reroute()
	m.setups.flush()
	m.reconnector.sweep(now, status.left)
}

// issueTicket fills a player's ticket in, and stores it if there is anybody to come back to.
func (m *membership) issueTicket(matchSetup *setup.Match) (err error) {
	if m.self.Spectate {
		return nil
	}
	t := &m.self.ticket
	t.Match, t.Seat = hex.EncodeToString(m.game.match[:]), int(m.game.seat)
	t.Secret = hex.EncodeToString(m.self.key.Seed())
	t.Name, t.Map = matchSetup.Seats[m.game.seat].Name, matchSetup.Map.Name
	t.Own = m.endpoint.listener.addresses()
	t.Resumes = resumes(matchSetup)
	otherPerson := func(s setup.Seat) bool { return !s.Computer && s.Key != m.self.publicKey() }
	if m.self.Data != nil && slices.ContainsFunc(matchSetup.Seats, otherPerson) {
		t.Record = cmp.Or(m.self.Data.recordPath, t.Record)
		m.tickets, err = newTicketWriter(m.self.Data.tickets, *t)
	}
	return err
}

// keepTicket has the store follow the ticket, and hold none while the seat has no way back.
func (m *membership) keepTicket() {
	if m.tickets != nil {
		m.tickets.keep(ticketState{m.self.ticket, m.match.status().noReturn})
	}
}

// close answers the match's end, once the ticket is as it should stay.
func (m *membership) close() {
	if m.tickets != nil {
		m.keepTicket()
		m.tickets.close()
	}
	close(m.match.closed)
}
