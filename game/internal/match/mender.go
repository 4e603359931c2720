package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/recovery"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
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

// mender is one member's own part in a recovery.
type mender struct {
	since       time.Duration
	own, master *replica

	// It speaks once in each stage of a round.
	round   uint32
	stage   recovery.Stage
	entered time.Duration
	spoken  bool

	download *transfer.Download
	wanted   recovery.Claim
	source   wire.Member
	tried    wire.Set // since all were
	liars    wire.Set
	next     time.Duration // nothing is asked for, or given up, before
}

func (m *mender) find(claim recovery.Claim) *replica {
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

// mend does this member's part, and is called before it seals a bundle.
func (c *Core) mend(now time.Duration) {
	// A bot has no dialog to show the reports in, so it lets the world go first.
	if c.bot == nil || !c.recovering() || c.endIsNear() {
		c.gather(now)
	}
	m, v := &c.mender, &c.vote
	if !c.recovering() || c.phase != Playing || c.quit {
		return
	}
	if m.round != v.Round || m.stage != v.Stage {
		m.round, m.stage, m.entered, m.spoken = v.Round, v.Stage, now, false
		m.tried, m.liars = 0, 0
	}
	word, ready := recovery.Word{Round: v.Round, Stage: v.Stage}, true
	switch {
	case m.spoken:
		return
	case v.Stage == recovery.Claiming:
		word.Claim = m.own.claim
	case v.Stage == recovery.Voting:
		if ready = c.bot != nil && len(v.Copies()) > 0; ready {
			word.Claim = v.Recommended()
		}
	default:
		loaded, err := c.obtain(now)
		if word.Failed = err != nil; word.Failed {
			c.notice = "cannot load the chosen world: " + err.Error()
		}
		ready = word.Failed || loaded && (!c.endIsNear() || !c.gathering() || now-m.entered >= reportsWithin)
	}
	m.spoken = ready && c.act(now, action{kind: recoveryAction, word: word}) == nil
}

func (c *Core) endIsNear() bool {
	left := time.Duration(c.config.Setup.MaxTicks-c.Tick()) * c.game.speed.Period()
	return c.game.ended() || c.config.Setup.MaxTicks > 0 && left < lastMoments
}

// obtain gets the master and loads it, a step at a time. Its error is final.
func (c *Core) obtain(now time.Duration) (loaded bool, err error) {
	m, want := &c.mender, c.vote.Master
	sources := c.vote.Sources().Without(c.self) &^ m.liars
	if m.wanted != want || !sources.Has(m.source) {
		m.stopFetching()
	}
	if m.download != nil {
		c.receiveCopy(now)
	}
	switch r := m.find(want); {
	case r != nil:
		err = c.load(r)
		return err == nil, err
	case m.download != nil || now < m.next:
	case sources&^m.liars != 0:
		c.askForCopy(now, sources&^m.liars)
	case m.liars != 0:
		return false, fmt.Errorf("what %s sent is not what was announced", c.config.Setup.Names(seatsOf(m.liars)))
	}
	return false, nil
}

// askForCopy tries the sources in turn. Each asker begins after its own seat, which spreads the load.
func (c *Core) askForCopy(now time.Duration, sources wire.Set) {
	m := &c.mender
	if sources&^m.tried == 0 {
		m.tried = 0
	}
	for m.source = c.self; !(sources &^ m.tried).Has(m.source); {
		m.source = (m.source + 1) % wire.MaxMembers
	}
	m.tried, m.wanted = m.tried.With(m.source), c.vote.Master
	m.download = c.exchange.Fetch(now, m.source, copyTopic, codec.Encode(nil, m.wanted.Walk))
}

func (c *Core) receiveCopy(now time.Duration) {
	m := &c.mender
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
		if m.liars = m.liars.With(m.source); c.vote.Sources().Without(c.self)&^m.liars == 0 {
			m.next = now + secondSourceWithin
		}
	}
}

func (c *Core) copyFor(to wire.Member, question []byte) ([]byte, error) {
	var claim recovery.Claim
	if err := codec.Decode(question, claim.Walk); err != nil {
		return nil, err
	}
	if r := c.mender.find(claim); r != nil && c.epoch.Members.Has(to) {
		return r.data, nil
	}
	return nil, errors.New("this peer has no such world for you")
}
