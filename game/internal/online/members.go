package online

import (
	"cmp"
	"encoding/hex"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/rtc"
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
func newMembership(a *authenticator, running *runningMatch, setup *setup.Match) *membership {
	m := &membership{node: a.node, match: running, reconnector: newReconnector(a.node)}
	m.setups = &setupServer{node: m.node, setup: setup}
	m.setups.uploads = transfer.New(0, m.setups.answer)
	m.spectators = spectators{node: m.node, auth: a, uploads: m.setups.uploads}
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

// relayTime is how long signals go through other members alone, and maxBackoff the longest pause between two dials.
const relayTime, maxBackoff = 8 * time.Second, 4 * time.Second

// reconnector makes new links in a running match, by two means. Where a third member hears
// both ends, it relays their signals. Where none does, a peer dials the other's own
// signalling endpoint. A silent link stays open meanwhile, and whichever works first is used.
type reconnector struct {
	*node
	retries [wire.MaxMembers]retry
}

// retry paces the attempts to link to one member.
type retry struct {
	dialAt       time.Time
	calls, dials int
	dialing      bool
}

func newReconnector(n *node) *reconnector {
	r := &reconnector{node: n}
	for seat := range r.retries {
		r.retries[seat].dialAt = time.Now().Add(silentAfter)
	}
	return r
}

// sweep tries to reach every member who is not heard, and has not left for good.
func (r *reconnector) sweep(now time.Time, left wire.Set) {
	present := r.links.present(now)
	for seat := range wire.Member(wire.MaxMembers) {
		key, retry := r.game.members[seat].key, &r.retries[seat]
		switch {
		case key == wire.Key{} || seat == r.game.seat || left.Has(seat):
		case present.Has(seat):
			retry.calls, retry.dials = 0, 0
			retry.dialAt = now
			if r.game.seat < seat { // so that two who lose each other do not both dial at once
				retry.dialAt = now.Add(silentAfter)
			}
			r.links.hangUpAll(func(l *link) bool { return l.callee == key && l.stage == rtc.Signalling })
		default:
			r.reconnect(seat, now)
		}
	}
}

func (r *reconnector) reconnect(seat wire.Member, now time.Time) {
	m, retry := &r.game.members[seat], &r.retries[seat]
	due := func(relayed bool) bool {
		unfinished := func(l *link) bool { return l.callee == m.key && !l.seated && (l.route.conn == nil) == relayed }
		return r.links.wantsAnother(r.links.all(unfinished), now)
	}
	relays := r.links.all(func(l *link) bool { return l.toPlayer() && l.fresh(now) && l.hears.Has(seat) })
	// The other end sees the same relays, so one of the two can leave it to the other.
	if len(relays) > 0 && r.game.seat > seat && due(true) {
		via := relays[retry.calls%len(relays)].remote.key
		retry.calls++
		r.links.call(route{via: via, to: m.key, call: rand.Uint32()}, time.Duration(retry.calls)*time.Second)
	}
	// A relay that swallows the signals must not be the end of it.
	if len(relays) > 0 && retry.dialAt.Before(now) && retry.dials == 0 {
		retry.dials = 1
		retry.dialAt = now.Add(relayTime)
	}
	if len(m.endpoints) > 0 && !retry.dialing && now.After(retry.dialAt) && due(false) {
		retry.dialing = true
		r.links.dial(r.endpoint.locate(m.endpoints), func(d dialResult) error {
			r.onDialed(seat, d)
			return nil // why a dial failed changes nothing
		})
	}
}

func (r *reconnector) onDialed(seat wire.Member, d dialResult) {
	retry, now := &r.retries[seat], time.Now()
	retry.dials++
	retry.dialing = false
	retry.dialAt = now.Add(min(time.Duration(retry.dials)*time.Second, maxBackoff))
	switch {
	case d.conn == nil:
	case r.links.present(now).Has(seat):
		d.conn.Close()
	default:
		retry.dialAt = now.Add(maxBackoff)
		r.links.attach(d.conn)
		r.links.call(route{conn: d.conn, peer: wire.Host}, d.took).callee = r.game.members[seat].key
	}
}
