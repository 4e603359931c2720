// Package lobby gathers players, and has them agree on a match before it starts.
//
// The host keeps the [Room], which alone decides. Every person, the host too, has
// a [Guest], which asks the room for changes and is sent each new [State]. Both
// are passive: messages in, messages out, over channels that are reliable and
// ordered.
//
// The match's content (its rules, map, seed and options) is opaque here, and is
// sent to everyone. A guest's "ready" is a hash of the version, the content and
// the seats as it holds them. The room accepts only the hash of its own, and any
// change clears it, so a match starts only on terms that all have seen.
package lobby

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

const (
	// MaxSeats is the most seats in a room. There are as many teams and colours.
	MaxSeats = wire.MaxMembers
	// MaxName is the most characters in a name.
	MaxName = 24
)

// Kind tells who has a seat.
type Kind uint8

// The kinds of seat.
const (
	Open Kind = iota // for the next person who joins
	Person
	Computer
)

// Seat is one place in the match.
type Seat struct {
	Kind         Kind
	Team, Colour uint8
	// Level is a computer's. It means nothing to the lobby.
	Level uint8
	// Former is the name of whoever had the seat, in a saved match.
	Former string

	// The rest describes a person.
	Peer wire.Peer
	Name string
	// Key is the public one by which the seat is known in the match.
	Key   wire.Key
	Ready bool
	// Unlinked are the seats of other people to whom it has no link.
	Unlinked wire.Set
}

// State is what everyone in a room sees.
type State struct {
	Seats []Seat
	// Started is final. The open seats are gone by then.
	Started bool
	// Closed are the places in the list that those open seats had.
	Closed wire.Set
	// Saved says that a saved match goes on; see [Room.Restore].
	Saved bool
}

// SeatOf returns the seat of a peer, or -1.
func (s State) SeatOf(p wire.Peer) int {
	return slices.IndexFunc(s.Seats, func(seat Seat) bool { return seat.Kind == Person && seat.Peer == p })
}

// Places returns where each seat stood in the list before the open ones were closed.
func (s State) Places() []int {
	var places []int
	for place := 0; len(places) < len(s.Seats); place++ {
		if !s.Closed.Has(wire.Member(place)) {
			places = append(places, place)
		}
	}
	return places
}

// Full reports whether no seat is open.
func (s State) Full() bool { return s.firstOpen() < 0 }

func (s State) firstOpen() int {
	return slices.IndexFunc(s.Seats, func(seat Seat) bool { return seat.Kind == Open })
}

// Obstacle says why the match cannot start yet, or is nil if it can. The host
// need not be ready: starting says as much.
func (s State) Obstacle() error {
	if err := s.unfilled(); err != nil {
		return err
	}
	var taken int
	var teams wire.Set
	for _, seat := range s.Seats {
		if seat.Kind != Open {
			taken, teams = taken+1, teams.With(wire.Member(seat.Team))
		}
	}
	if taken < 2 {
		return errors.New("waiting for a second player")
	}
	if teams.Len() < 2 {
		return errors.New("all players are on one team")
	}
	for _, seat := range s.Seats {
		if seat.Kind == Person && seat.Peer != wire.Host && !seat.Ready {
			return fmt.Errorf("%s is not ready", seat.Name)
		}
	}
	return nil
}

// Detour names two people who have no link to each other, or is empty. That is no
// obstacle: both have one to the host, who can relay between them.
func (s State) Detour() string {
	for _, seat := range s.Seats {
		for other := range seat.Unlinked.All() {
			return fmt.Sprintf("%s and %s have no direct link yet, and will play through a third", seat.Name, s.Seats[other].Name)
		}
	}
	return ""
}

// terms is a hash of all that a player agrees to by being ready.
func terms(version string, content [sha256.Size]byte, seats []Seat) []byte {
	data := append([]byte(version), content[:]...)
	for _, seat := range seats {
		seat.Ready, seat.Unlinked = false, 0
		data = codec.Encode(data, seat.walk)
	}
	sum := sha256.Sum256(data)
	return sum[:]
}

// CleanName makes any text fit to show as a name: one line of at most [MaxName]
// characters, none of which steers a terminal or the direction of other text.
func CleanName(name string) string {
	if name = cleanText(name, MaxName); name == "" {
		return "Player"
	}
	return name
}

func cleanText(text string, limit int) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\ufeff') {
			return -1
		}
		return r
	}, text)
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}
