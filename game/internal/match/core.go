package match

import (
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/play"
)

// Core is one peer's match. It has no clock, goroutine or socket: its owner
// passes in the time, as a duration since any fixed moment, and calls Advance
// after each packet and at each Deadline.
type Core struct {
	peer

	// Exactly one of these is nil.
	member   *member
	follower *follower

	donor     donor
	recoverer recoverer
	reports   reports
	journal   journal
	chat      chat

	// OnTurn, if set, is shown each turn before it runs, and the epoch that it is of.
	OnTurn func(*lockstep.Epoch, *lockstep.Turn)
}

// NewCore builds the world, and waits for the first turn or looks for the others.
func NewCore(config client.Config) (*Core, error) {
	c := new(Core)
	p := &c.peer
	if err := p.init(config, c.answer); err != nil {
		return nil, err
	}
	c.donor.peer = p
	c.recoverer.peer = p
	c.reports.peer = p
	c.journal.peer = p
	c.chat.peer = p
	if c.config.Join == 0 {
		c.becomeMember(0)
	} else {
		c.restorePast()
		c.follower = newFollower(p, &c.journal, config.Join, config.Incarnation)
	}
	c.checksums.first = c.Tick()
	c.donor.archive.Restart(c.Tick())
	if c.shared {
		c.checksum(play.Turn{})
		c.donor.makeCheckpoint()
	}
	return c, nil
}

// SpillTo takes the older commands that are kept for rejoining out of memory. Call it before the first turn.
func (c *Core) SpillTo(s history.Spill) { c.donor.archive.Spill = s }

// Advance does what is due, and returns the datagrams to send, in a slice that
// is good until the next call. It runs one tick at most, so that a peer that is
// behind still answers between ticks.
func (c *Core) Advance(now time.Duration) []wire.Datagram {
	switch {
	case c.member != nil:
		c.play(now)
	case !c.quit:
		c.follow(now)
	}
	c.send(now, c.exchange.Outgoing(now))
	out := c.router.Outgoing()
	for i := range out {
		out[i].Spectator = c.donor.subscribers[out[i].To].spectator.Key
	}
	c.meter.sent(now, out)
	return out
}

// Deadline is when Advance next has work, if no packet comes first.
func (c *Core) Deadline() time.Duration {
	switch {
	case c.donor.lingerUntil != 0:
		return min(c.member.session.Deadline(), c.donor.lingerUntil)
	case c.member != nil:
		return min(c.member.session.Deadline(), c.member.bot.deadline(), c.exchange.Deadline())
	case c.quit:
		return lockstep.Never
	}
	return min(c.follower.deadline(), c.exchange.Deadline())
}

// play is a member's share of Advance.
func (c *Core) play(now time.Duration) {
	m := c.member
	for _, command := range m.bot.due(now) {
		c.Notify(c.Submit(now, command))
	}
	if c.recoverer.allowsReports(m) {
		c.reports.collect(now)
	}
	c.recoverer.advance(now, m, &c.reports)
	for m.session.SealDue(now) {
		m.seal(now, c.donor.callers(now))
	}
	if turn, ok := m.session.Next(now); ok {
		c.run(now, &turn)
		m.applyPace()
	} else if m.bot != nil {
		m.session.Continue()
	}
	c.send(now, m.session.Outgoing(now))
	c.donor.feedAll(now)
	if reconfig := m.session.Expelled(); reconfig != nil {
		c.becomeFollower(now, reconfig)
	}
}

// follow is a follower's share of Advance.
func (c *Core) follow(now time.Duration) {
	f := c.follower
	f.keepTime(now)
	if err := f.hopeless(now); err != nil {
		c.fail(now, err)
		return
	}
	if c.config.Bot != 0 && f.idle() && f.stranded(now) {
		c.continueAlone(now)
		return
	}
	if err := c.catchUp(now); err != nil {
		c.fail(now, err)
	}
	if f.admitted() {
		c.becomeMember(now)
	} else {
		f.poll(now)
	}
}

// catchUp takes a follower one step further. It stays in the last until it has a seat. An error is final.
func (c *Core) catchUp(now time.Duration) error {
	f := c.follower
	switch {
	case f.step == client.Searching:
		f.search(now)
	case f.step == client.Receiving:
		return f.receiveBundle()
	case f.step == client.Simulating && f.rest.Len() > 0:
		return f.simulate()
	case f.step == client.Simulating:
		if err := f.bundle.restore(); err != nil {
			return f.reject(err)
		}
		c.adopt(now, f.bundle)
	case f.turnDue(now):
		turn := f.queue.pop()
		if !c.fits(&turn) {
			return f.reject(msg.Error("match.catch_up.other_turns"))
		}
		c.run(now, &turn)
		return f.ran(now, &turn)
	default:
		return f.verify(now)
	}
	return nil
}

// adopt makes a catch-up bundle this peer's match.
func (c *Core) adopt(now time.Duration, b *catchUpBundle) {
	c.state = b.state
	c.recoverer.episode = episode{}
	c.donor.adopt(b, c.follower.chosen)
	c.follower.enter(now)
	c.begin(now)
	if c.recovering() {
		c.stopWorld(now)
	}
	if c.game.ended() {
		c.conclude(now)
	}
}

// becomeMember starts a session in the present epoch, which has this peer in it.
func (c *Core) becomeMember(now time.Duration) {
	c.member, c.follower = newMember(now, &c.peer), nil
	c.donor.attach(c.member.session)
	c.meter.pending = nil
	c.recoverer.stated = false // the statement went with the last member's outbox
}

// becomeFollower turns a member that the others have dropped into one who asks to come back.
func (c *Core) becomeFollower(now time.Duration, r *lockstep.Reconfig) {
	incarnation := c.config.Incarnation + uint64(r.Last) + 1
	f := newFollower(&c.peer, &c.journal, max(c.config.Rejoin, client.Quickest), incarnation)
	f.wasMember = true
	f.answeredAt = now
	c.meter.stalled = c.stalled()
	c.member, c.follower = nil, f
	c.donor.detach()
	c.journal.abandonSaves()
	c.checksums.diverged = false // as a member, its own checksums were compared
	if r.Bar.Has(c.self) {
		c.fail(now, r.Offence.Expelled().Err())
	}
}

// continueAlone forks the match from the world that a follower has.
func (c *Core) continueAlone(now time.Duration) {
	fork := c.follower.fork()
	c.run(now, &fork)
	c.journal.replaced(c.game)
	c.checksums.since[c.self] = c.Tick() + 1
	c.becomeMember(now)
}

// Deliver takes in a datagram from another peer, and keeps its bytes.
func (c *Core) Deliver(now time.Duration, d wire.Datagram) {
	c.donor.identify(d.From, d.Spectator)
	author, message, err := c.router.Receive(now, d)
	if err != nil {
		author = d.From
	} else if message != nil {
		err = c.receive(now, author, message)
	}
	if err != nil {
		c.ignore(now, author, "match.ignored_packet", err)
	}
}

// receive passes a message to the part that it is for. One for a role that this peer does not have is dropped.
func (c *Core) receive(now time.Duration, from wire.Member, message []byte) error {
	if c.donor.banned(now, from) {
		return nil
	}
	switch wire.KindOf(message) {
	case wire.KindRequest, wire.KindPiece:
		if c.donor.decisionOn(from).Access < audience.Delayed {
			return nil // not even the rest of an answer that was begun
		}
		return c.exchange.Receive(now, from, message)
	case wire.KindPoll:
		return c.donor.receivePoll(now, from, message)
	case wire.KindPollReply:
		return c.follower.receiveReply(now, from, message)
	case wire.KindFeed:
		return c.follower.receiveFeed(now, from, message)
	}
	if c.member == nil {
		return nil
	}
	return c.member.session.Receive(now, from, message)
}

// The topics on which peers fetch things from each other.
const (
	catchUpTopic transfer.Topic = iota
	copyTopic
	reportTopic
)

// answer makes what another peer has asked for. Its errors reach only the asker's program, which tries elsewhere.
func (c *Core) answer(from wire.Member, topic transfer.Topic, question []byte) ([]byte, error) {
	switch topic {
	case catchUpTopic:
		return c.donor.bundleFor(from, question)
	case copyTopic:
		return c.recoverer.copyFor(from, question)
	case reportTopic:
		return c.reports.reportFor(from, question)
	}
	return nil, fmt.Errorf("there is no topic %d", topic)
}

// ignore notes something that no honest peer would have sent.
func (c *Core) ignore(now time.Duration, from wire.Member, notice msg.Code, cause error) {
	if offence := c.strike(from, cause); offence != 0 {
		c.accuse(now, from, offence)
	}
	c.Notify(msg.Wrap(cause, notice, c.name("Name", from)))
}

// accuse asks the others to drop a member, or stops listening to a spectator.
func (c *Core) accuse(now time.Duration, m wire.Member, offence lockstep.Offence) {
	if m >= wire.FirstSpectator {
		c.donor.ban(now, m)
	} else if c.member != nil {
		c.member.session.Accuse(m, offence)
	}
}
