package online

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// ErrStarted is why a match turns away one who has no seat in it, and has not asked to watch.
var ErrStarted = lobby.ErrStarted

var errSuperseded = errors.New("the seat has been taken by a copy of the game that was started later")

// seat admits a line's far end to the running match, by its key alone.
func (p *peer) seat(l *line) {
	g := l.far
	seat := slices.IndexFunc(p.members[:], func(m member) bool { return m.key == g.key && m.key != wire.Key{} })
	var err error
	switch {
	case g.key == p.publicKey():
		err = errors.New("this is the same seat") // an old address of another's is now ours
	case seat >= 0:
		err = p.seatMember(l, wire.Member(seat))
	case (g.spectator || p.watchesFromStart(g.key)) && !p.player.Spectate:
		if err = p.admitSpectator(l); err == nil {
			err = p.seatSpectator(l)
		}
	default:
		err = ErrStarted
	}
	if err != nil {
		p.refuse(l, err)
		return
	}
	l.seated, l.heard = true, time.Now()
	if g.uninvited {
		p.invite(l)
	}
	p.reroute(time.Now())
}

func (p *peer) seatMember(l *line, seat wire.Member) error {
	m, g := &p.members[seat], l.far
	switch {
	case g.incarnation < m.incarnation:
		return errSuperseded
	case g.incarnation > m.incarnation:
		p.hangUp(p.all(func(old *line) bool { return old.seated && old.member == seat })...)
	}
	l.member = seat
	m.incarnation, m.doors, m.page = g.incarnation, p.usable(g.doors), g.page
	p.noteAddresses()
	p.shareRoom(l)
	return nil
}

func (p *peer) directory() (d directory) {
	for seat, m := range p.members {
		d[seat] = m.doors
	}
	return d
}

// learnDoors takes another's word for where the members are that have not said so themselves.
func (p *peer) learnDoors(d directory) {
	for seat, doors := range d {
		if m := &p.members[seat]; len(m.doors) == 0 {
			m.doors = p.usable(doors)
		}
	}
	if p.link != nil {
		p.noteAddresses()
	}
}

// usable returns those of a peer's addresses that this one may dial: never a
// name, and nothing beyond this machine for a game that is kept to it.
func (p *peer) usable(doors []string) []string {
	if p.throughServer() {
		return p.venue.usable(doors)
	}
	return slices.DeleteFunc(slices.Clone(doors), func(door string) bool {
		address, err := netip.ParseAddrPort(door)
		ip := address.Addr()
		return err != nil || ip.IsUnspecified() || ip.IsMulticast() || p.loopback && !ip.IsLoopback()
	})
}

// noteAddresses brings up to date what depends on where the members are.
func (p *peer) noteAddresses() {
	var doors, pages []string
	for seat, m := range p.members {
		if wire.Member(seat) != p.self && !p.throughServer() {
			doors = append(doors, m.doors...)
		}
		pages = append(pages, m.page)
	}
	p.door.trust(append(pages, doors...))
	if !slices.Contains(doors, p.address) && p.address != "" {
		doors = append(doors, p.address)
	}
	p.ticket.Addresses = doors
	p.keepTicket()
}
