package match

import (
	"crypto/ed25519"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/relay"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/scene"
	"github.com/ackack-rts/ackack/sim/view"
)

// peer is what all parts of a [Core] work on: who this peer is, the replicated state,
// the network, and how far the match has come here.
type peer struct {
	config    client.Config
	self      wire.Member
	shared    bool       // other peers take part, or may
	firstTick fixed.Tick // of the set-up's world
	scene     *scene.Run // or nil

	state
	transport
	meter meter

	phase    client.Phase
	err      error // why it has Failed
	notice   msg.Message
	joinedBy client.CatchUp
	quit     bool
	closeBy  time.Duration // once quit
}

func (p *peer) init(config client.Config, answer transfer.Answerer) error {
	p.config = config
	s := &p.config.Setup
	if err := s.Validate(); err != nil {
		return err
	}
	members, err := p.findSelf()
	if err != nil {
		return err
	}
	if err := p.firstGame(); err != nil {
		return err
	}
	p.game.Waiting = slices.Clone(s.Pending)
	p.keys = &wire.Keyring{Private: p.config.Key}
	if p.shared {
		p.keys.Match = s.ID()
	}
	for i, seat := range s.Seats {
		p.keys.Public[i] = seat.Key
	}
	p.router = relay.New(p.self, p.keys)
	p.exchange = transfer.New(config.Incarnation, answer)
	p.firstTick = p.Tick()
	p.epoch = lockstep.FirstEpoch(p.keys.Match, members)
	p.audience = audience.New(config.Audience)
	if config.Practice || p.scene != nil {
		return nil
	}
	return p.game.seatMinds()
}

// findSelf works out which peer this is, and returns the members that the match begins with.
func (p *peer) findSelf() (wire.Set, error) {
	c := &p.config
	members := c.Setup.People()
	p.self = wire.Member(c.Seat)
	p.shared = members.Len() > 1 || members != 0 && (c.Key != nil || c.Join != 0)
	switch {
	case members == 0:
		// Somebody has to seal the turns, if only to watch.
		p.self, c.Seat = 0, 0
		c.Bot, c.Join = 0, 0
		return wire.SetOf(0), nil
	case c.Seat == view.Everyone && c.Join != 0:
		p.self = wire.FirstSpectator
		c.Bot, c.Key = 0, nil
	case !members.Has(p.self):
		return 0, msg.Error("match.not_a_persons_seat", msg.Int("Seat", c.Seat+1))
	case c.Key == nil:
	case len(c.Key) != ed25519.PrivateKeySize || wire.Key(c.Key[ed25519.SeedSize:]) != c.Setup.Seats[p.self].Key:
		return 0, msg.Error("match.wrong_key", msg.Int("Seat", c.Seat+1))
	}
	return members, nil
}

// restorePast starts a restarted peer from the last snapshot in its own record,
// if that loads. Whether it is of this match shows when the ticks since have run.
func (p *peer) restorePast() {
	past := p.config.Past
	if past == nil || past.SimVersion != sim.Version {
		return
	}
	if last, err := past.Snapshots[len(past.Snapshots)-1].Load(); err == nil {
		if g, err := newGame(p.Setup(), last.World); err == nil {
			p.game = g
		}
	}
}

// begin notes that this peer runs the match's turns.
func (p *peer) begin(now time.Duration) {
	if p.phase == client.Starting {
		p.phase = client.Playing
		p.meter.since, p.meter.bytes = now, 0
	}
}

// Shared reports whether other peers take part, or may.
func (p *peer) Shared() bool { return p.shared }

// Phase is that of the Status, which costs more.
func (p *peer) Phase() client.Phase { return p.phase }

// Leaving reports whether this peer has quit, or the match has ended for it.
func (p *peer) Leaving() bool { return p.quit }

// Pending is how many of this peer's commands have yet to run.
func (p *peer) Pending() int { return len(p.meter.pending) }

// MaySeeAll reports whether lifting the fog here can help nobody.
func (p *peer) MaySeeAll() bool {
	return !p.shared || p.game.ended() || p.spectator() || p.game.onlooker(p.self)
}

// Period is the time until the next turn.
func (p *peer) Period() time.Duration {
	if p.phase > client.Playing || p.recovering() || p.Stopped() {
		return setup.NormalSpeed.Period()
	}
	return p.game.period()
}

// Spent tells the core how long its last tick took, which it cannot measure.
func (p *peer) Spent(d time.Duration) { p.meter.spent(d) }

// InjectDesync is [client.Config.InjectDesync], for a match that is under way.
func (p *peer) InjectDesync(tick fixed.Tick) { p.config.InjectDesync = tick }

// Notify makes an error the status's notice, until there is other news. It ignores nil.
func (p *peer) Notify(err error) {
	if err != nil {
		p.notice = msg.Of(err)
	}
}

func (p *peer) spectator() bool { return p.self >= wire.FirstSpectator }

// forked reports whether those who are away may be playing another copy of the match.
func (p *peer) forked() bool { return p.epoch.Match != p.keys.Match }

// name is a message's argument that names a peer.
func (p *peer) name(placeholder string, m wire.Member) msg.Arg {
	if m >= wire.FirstSpectator {
		return msg.Part(placeholder, msg.New("match.a_spectator"))
	}
	return msg.Part(placeholder, p.Setup().Label(order.Seat(m)))
}

func (p *peer) labels(members wire.Set) []msg.Message { return p.Setup().Labels(seatsOf(members)...) }

func seatsOf(members wire.Set) (seats []order.Seat) {
	for m := range members.All() {
		seats = append(seats, order.Seat(m))
	}
	return seats
}

// maxStrikes is how many impossible messages get a peer accused.
const maxStrikes = 16

// transport carries this peer's messages, and counts those that could not be honest.
type transport struct {
	keys     *wire.Keyring
	router   *relay.Router
	exchange *transfer.Exchange
	strikes  [wire.MaxNodes]int
	ignored  int
}

func (t *transport) send(now time.Duration, messages []wire.Datagram) {
	for _, d := range messages {
		t.router.Send(now, d)
	}
}

// strike counts a bad message, and returns the offence that its sender has committed by it, or zero.
func (t *transport) strike(from wire.Member, err error) lockstep.Offence {
	t.ignored++
	switch {
	case errors.Is(err, relay.ErrFlood):
		return lockstep.Flooding
	case errors.Is(err, relay.ErrForged) || errors.Is(err, lockstep.ErrOtherMatch) || from >= wire.MaxNodes:
		return 0 // nobody knows whose fault it is
	}
	t.strikes[from]++
	if t.strikes[from] < maxStrikes {
		return 0
	}
	return lockstep.Malformed
}
