package match

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/play"
)

const (
	// refetchAfter is the pause between two tries to get one thing.
	refetchAfter = 500 * time.Millisecond
	// secondSourceWithin is how long a member that was sent a false copy waits for another to have loaded the true one.
	secondSourceWithin = 2 * time.Second
	// Reports go on coming after the match has resumed. If that has less than
	// lastMoments to run, a member waits for them first, but only reportsWithin.
	lastMoments   = 3 * time.Second
	reportsWithin = time.Second
)

// replica is a world and its minds, as a peer had them when the world stopped.
// Commands that wait for the next tick are no part of it: they come from the turns.
type replica struct {
	claim client.Claim
	data  []byte
	// Once it has been loaded.
	game *play.Game
}

// mender is one member's own part in a recovery.
type mender struct {
	since       time.Duration
	own, master *replica

	// It speaks once in each stage of a round.
	round   uint32
	stage   client.VoteStep
	entered time.Duration
	spoken  bool
	tenths  uint8 // of the master, as last said

	download *transfer.Download
	wanted   client.Claim
	source   wire.Member
	tried    wire.Set // since all were
	liars    wire.Set
	next     time.Duration // nothing is asked for, or given up, before
}

func (m *mender) find(claim client.Claim) *replica {
	for _, r := range []*replica{m.own, m.master} {
		if r != nil && r.claim == claim {
			return r
		}
	}
	return nil
}

func (m *mender) stopFetching() {
	if m.download != nil {
		m.download.Cancel()
	}
	m.download = nil
}

// fetch returns the vote's master once that is here. It is hopeless when every source has sent something else.
func (m *mender) fetch(now time.Duration, x *transfer.Exchange, self wire.Member, v *recovery.Vote) (master *replica, hopeless bool) {
	sources := v.Sources().Without(self)
	if m.wanted != v.Master || !(sources &^ m.liars).Has(m.source) {
		m.stopFetching()
	}
	if m.download != nil {
		m.receive(now, sources)
	}
	if master = m.find(v.Master); master != nil || m.download != nil || now < m.next {
		return master, false
	}
	if sources &^= m.liars; sources == 0 {
		return nil, m.liars != 0
	}
	m.pickSource(self, sources)
	m.wanted = v.Master
	m.download = x.Fetch(now, m.source, copyTopic, codec.Encode(nil, m.wanted.Walk))
	return nil, false
}

// pickSource tries them in turn. Each asker begins after its own seat, which spreads the load.
func (m *mender) pickSource(self wire.Member, sources wire.Set) {
	if sources&^m.tried == 0 {
		m.tried = 0
	}
	for m.source = self; !(sources &^ m.tried).Has(m.source); {
		m.source = (m.source + 1) % wire.MaxMembers
	}
	m.tried = m.tried.With(m.source)
}

func (m *mender) receive(now time.Duration, sources wire.Set) {
	data, ended, err := m.download.Result()
	if !ended {
		return
	}
	m.download, m.next = nil, now+refetchAfter
	switch {
	case errors.Is(err, transfer.ErrSilent): // that may be the network's fault
	case err == nil && codec.Sum(data) == m.wanted.Sum:
		m.master = &replica{claim: m.wanted, data: data}
	default:
		if m.liars = m.liars.With(m.source); sources&^m.liars == 0 {
			m.next = now + secondSourceWithin
		}
	}
}

// copyFor hands a copy out, but only to a member.
func (m *mender) copyFor(member bool, question []byte) ([]byte, error) {
	var claim client.Claim
	if err := codec.Decode(question, claim.Walk); err != nil {
		return nil, err
	}
	if r := m.find(claim); r != nil && member {
		return r.data, nil
	}
	return nil, errors.New("this peer has no such world for you")
}
