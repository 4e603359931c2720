// Package lobby gathers players, and has them agree on a match before it starts.
//
// The host keeps the [Room], which alone decides. Every person, the host too, has
// a [Guest], which asks the room for changes and is sent each new [State]. A [Server]
// and a [Client] carry their messages, reliably and in order, in packets that may be
// lost. All are passive: time and packets in, packets out.
//
// The match's content (its rules, map and seed) and its options are opaque here,
// and everyone fetches them. A guest's "ready" is a hash of the version, the content,
// the options, the seats and the spectators as it holds them. The room accepts only the
// hash of its own, and any change clears it, so a match starts only on terms that all have seen.
// A start is a ready check first: if a player does not answer it, all stay in the lobby.
package lobby

import (
	"crypto/sha256"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Attendee is a person in a room.
type Attendee struct {
	Peer wire.Peer
	// Name is no other visitor's, and does not look like one.
	Name string
	// Key is the public one by which the person is known in the match.
	Key wire.Key
	// RoundTrip is to the host. It is zero until it has been measured.
	RoundTrip time.Duration
}

// State is what everyone in a room sees.
type State struct {
	// Seats has one for each of the map's starts, or those of a saved match.
	Seats      Seats
	Spectators []Attendee
	// Options mean nothing to the lobby.
	Options string
	Access  Access
	// Saved says that a saved match goes on, whose seats and options are fixed.
	Saved bool
	// Starting holds during the ready check. Started is final.
	Starting, Started bool

	content [sha256.Size]byte // a digest
}

// Attendees lists the people: those with a seat, then the spectators.
func (s State) Attendees() (all []Attendee) {
	for _, seat := range s.Seats {
		if seat.Present {
			all = append(all, Attendee{seat.Peer, seat.Name, seat.Key, seat.RoundTrip})
		}
	}
	return append(all, s.Spectators...)
}

// Has reports whether a peer is in the room, with a seat or without.
func (s State) Has(p wire.Peer) bool { return s.Seats.Of(p) >= 0 || s.spectator(p) >= 0 }

// Holder returns the visitor who has a key.
func (s State) Holder(key wire.Key) (Attendee, bool) {
	for _, v := range s.Attendees() {
		if v.Key == key {
			return v, true
		}
	}
	return Attendee{}, false
}

func (s State) clone() State {
	s.Seats, s.Spectators = slices.Clone(s.Seats), slices.Clone(s.Spectators)
	return s
}

func (s State) spectator(p wire.Peer) int {
	return slices.IndexFunc(s.Spectators, func(v Attendee) bool { return v.Peer == p })
}

// visitor returns a peer who is in the room.
func (s State) visitor(p wire.Peer) Attendee {
	all := s.Attendees()
	return all[slices.IndexFunc(all, func(v Attendee) bool { return v.Peer == p })]
}

func (s *State) setRoundTrip(p wire.Peer, trip time.Duration) {
	if i := s.Seats.Of(p); i >= 0 {
		s.Seats[i].RoundTrip = trip
	} else if i := s.spectator(p); i >= 0 {
		s.Spectators[i].RoundTrip = trip
	}
}

// Full reports whether no seat is open.
func (s State) Full() bool { return s.Seats.FirstOpen() < 0 }

// Obstacle says why the match cannot start yet, or is nil if it can. The host
// need not be ready: starting says as much.
func (s State) Obstacle() error {
	if i := s.Seats.FirstOpen(); s.Saved && i >= 0 {
		if s.Seats[i].Former == "" {
			return msg.Error("lobby.seat_empty", msg.Int("Seat", i+1))
		}
		return msg.Error("lobby.waiting_for_former", msg.Text("Name", s.Seats[i].Former))
	}
	taken := s.Seats.Taken()
	if len(taken) < 2 {
		return msg.Error("lobby.waiting_for_second")
	}
	if !slices.ContainsFunc(taken, func(seat setup.Seat) bool { return seat.Team != taken[0].Team }) {
		return msg.Error("lobby.one_team")
	}
	for _, seat := range s.Seats {
		if seat.Present && seat.Peer != wire.Host && !seat.Ready {
			return msg.Error("lobby.not_ready", msg.Text("Name", seat.Name))
		}
	}
	return nil
}

// MissingLink names two people who have no link to each other, or is zero. That is no
// obstacle: both have one to the host, who can relay between them.
func (s State) MissingLink() msg.Message {
	for _, seat := range s.Seats {
		for other := range seat.unlinked.All() {
			return msg.New("lobby.missing_link", msg.Text("First", seat.Name), msg.Text("Second", s.Seats[other].Name))
		}
	}
	return msg.Message{}
}

// terms is a hash of all that a player agrees to by being ready. Who watches, and who may later, is part of that.
func (s State) terms(version string) []byte {
	access := Access{Salt: s.Access.Salt, Watching: s.Access.Watching}
	agreed := State{Seats: slices.Clone(s.Seats), Options: s.Options, Access: access}
	for _, v := range s.Spectators {
		agreed.Spectators = append(agreed.Spectators, Attendee{Key: v.Key})
	}
	for i := range agreed.Seats {
		seat := &agreed.Seats[i]
		seat.Ready = false
		seat.unlinked, seat.RoundTrip = 0, 0
	}
	sum := sha256.Sum256(codec.Encode(append([]byte(version), s.content[:]...), agreed.walk))
	return sum[:]
}
