package match

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// After a desync the world stands still, and the turns decide whose copy of it
// goes on: see package recovery. Up to load, this file is what the turns do about
// that, the same on every peer. From mend on, it is what one member does to get there.

const (
	errNoCopy   msg.Code = "match.no_copy"
	errExpelled msg.Code = "match.expelled"
)

func (c *Core) recovering() bool { return c.vote.Step != client.Idle }

// compare checks the checksums of a turn, or takes the recovery a turn further.
func (c *Core) compare(now time.Duration, staying wire.Set) {
	if c.recovering() {
		c.obey(now, c.vote.Turn(staying))
		return
	}
	if groups := c.ledger.settle(staying, c.Tick()); groups != nil {
		c.vote.Begin(c.config.Setup.Seed, c.ledger.first, groups, c.ledger.worldsAgree())
		c.notice = c.describeDesync(groups)
		c.standStill(now)
	}
}

// standStill sets this peer's copy aside, before a drop can add a mind to it.
func (c *Core) standStill(now time.Duration) {
	data := codec.Encode(nil, desync.Capture(c.Game()).Walk)
	c.mender = mender{since: now, own: &replica{claim: client.Claim{Tick: c.Tick(), Sum: codec.Sum(data)}, data: data}}
	c.journal.doubt(c.game)
	c.evidence.open(c.aboutMatch(), &c.vote, &c.ledger.trail)
}

func (c *Core) obey(now time.Duration, verdict recovery.Verdict) {
	for m := range verdict.Expel.All() {
		// An honest peer now quits. Any other may go on sealing bundles, which nobody reads.
		c.shunned = c.shunned.With(m)
		c.dismiss(m, false)
		c.notice = fmt.Sprintf("voted to go on without %s; a computer plays on", c.name(m))
	}
	switch {
	case verdict.Expel.Has(c.self) && c.session != nil:
		c.fail(now, errExpelled)
	case verdict.GiveUp:
		c.fail(now, errNoCopy)
	case verdict.Resume:
		c.resume(now)
	}
}

// resume has every peer load the master, even its holders: a world that is
// loaded has new caches, and the fault may have been in one of those.
func (c *Core) resume(now time.Duration) {
	master, holders := c.mender.find(c.vote.Master), c.vote.Holders(c.vote.Master)
	c.meter.recovery = max(c.meter.recovery, now-c.mender.since)
	c.mender.stopFetching()
	c.mender = mender{}
	if master == nil || c.load(master) != nil {
		// Nobody waits for a follower, and it is not to blame. It starts over.
		if c.ledger.astray = true; c.joiner != nil {
			c.joiner.rejects = 0
		}
		return
	}
	c.game.adopt(master)
	c.ledger.restart(c.Tick())
	c.archive.restart(c.Tick())
	c.donor.stale = true
	c.journal.doubt(c.game)
	if j := c.joiner; j != nil {
		j.follower = follower{queue: j.follower.queue, due: j.follower.due, since: now}
	}
	c.checksum(play.Turn{})
	c.notice = "back in sync, with the world of " + cmp.Or(c.config.Setup.Names(seatsOf(holders)), "a player who has gone")
}

// load checks a copy as it would a file: it may be anybody's work.
func (c *Core) load(r *replica) error {
	if r.game != nil {
		return nil
	}
	var state desync.State
	if err := codec.Decode(r.data, state.Walk); err != nil {
		return err
	}
	loaded, err := c.aboutMatch().Load(&state)
	if err != nil {
		return err
	}
	if tick := loaded.World.Tick(); tick != r.claim.Tick || tick < c.vote.Tick || tick-c.vote.Tick > maxUnconfirmed {
		return fmt.Errorf("it is of tick %d", tick)
	}
	for i, seat := range c.config.Setup.Seats {
		if seat.Computer && loaded.Minds[i] == nil {
			return fmt.Errorf("it has no mind for %s", c.config.Setup.Name(order.Seat(i)))
		}
	}
	r.game = loaded
	return nil
}

// mend does this member's part, and is called before it seals a bundle.
func (c *Core) mend(now time.Duration) {
	m, v := &c.mender, &c.vote
	// While copies are claimed, not all have seen the desync. And a bot has no
	// dialog to show the reports in, so it lets the world go first.
	if v.Step != client.Claiming && (c.bot == nil || !c.recovering() || c.endIsNear()) {
		c.evidence.gather(now, c.exchange, c.epoch.Members)
	}
	if !c.recovering() || c.phase != client.Playing || c.quit {
		return
	}
	if m.round != v.Round || m.stage != v.Step {
		m.round, m.stage, m.entered, m.spoken = v.Round, v.Step, now, false
		m.tried, m.liars, m.tenths = 0, 0, 0
	}
	word, ready := recovery.Word{Round: v.Round, Step: v.Step}, true
	switch {
	case m.spoken:
		return
	case v.Step == client.Claiming:
		word.Claim = m.own.claim
	case v.Step == client.Voting:
		if ready = c.bot != nil && len(v.Copies()) > 0; ready {
			word.Claim = v.Recommended()
		}
	default:
		loaded, err := c.obtain(now)
		c.reportProgress(now, word)
		word.Failed = err != nil
		if word.Failed {
			c.notice = "cannot load the chosen world: " + err.Error()
		}
		ready = word.Failed || loaded && (!c.endIsNear() || !c.gathering() || now-m.entered >= reportsWithin)
	}
	m.spoken = ready && c.act(now, action{kind: recoveryAction, word: word}) == nil
}

// reportProgress has the others wait for a copy that is large, or comes over a narrow line.
func (c *Core) reportProgress(now time.Duration, word recovery.Word) {
	m := &c.mender
	if m.download == nil {
		return
	}
	word.Tenths = uint8(10 * m.download.Progress())
	if word.Tenths > m.tenths && c.act(now, action{kind: recoveryAction, word: word}) == nil {
		m.tenths = word.Tenths
	}
}

func (c *Core) endIsNear() bool {
	left := time.Duration(c.config.Setup.MaxTicks-c.Tick()) * c.game.speed.Period()
	return c.game.ended() || c.config.Setup.MaxTicks > 0 && left < lastMoments
}

// obtain gets the master and loads it, a step at a time. Its error is final.
func (c *Core) obtain(now time.Duration) (loaded bool, err error) {
	switch master, hopeless := c.mender.fetch(now, c.exchange, c.self, &c.vote); {
	case master != nil:
		err = c.load(master)
		return err == nil, err
	case hopeless:
		return false, fmt.Errorf("what %s sent is not what was announced", c.config.Setup.Names(seatsOf(c.mender.liars)))
	}
	return false, nil
}

// gathering reports whether a member who is there still owes a report.
func (c *Core) gathering() bool {
	return c.session != nil && !c.quit && c.evidence.awaits(c.epoch.Members)
}

// aboutMatch leaves the seats' keys out.
func (c *Core) aboutMatch() *desync.Match {
	s := c.Setup()
	m := &desync.Match{ID: binary.BigEndian.Uint64(c.keys.Match[:]), Version: setup.Version(), Rules: s.Rules, Map: s.Map}
	m.Names = s.SeatNames()
	return m
}
