package match

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	fanNode = wire.FirstSpectator
	// shortDelay keeps the tests quick that are not about the default.
	shortDelay = 20 * time.Second
	shortTicks = 20 * fixed.Second
)

// watched returns a tweak that sets the rules for latecomers.
func watched(admission lobby.Admission, delay time.Duration) func(*client.Config) {
	return func(c *client.Config) { c.Audience.Watching = lobby.Watching{Admission: admission}.WithDelay(delay) }
}

// watch starts a spectator's program, with a key made of its name.
func (tb *table) watch(m wire.Member, name string, way client.CatchUp) (*Core, client.Spectator) {
	s := spectatorNamed(name)
	core, err := NewCore(client.Config{
		Setup: tb.cores[0].Setup().WithoutWorld(), Seat: view.Everyone, Name: name, Join: way, Incarnation: uint64(tb.Now()),
	})
	tb.must(err)
	tb.Spectators[m] = s.Key
	tb.Attach(m, core)
	return core, s
}

// invite returns a tweak that has a spectator come from the lobby.
func invite(name string) func(*client.Config) {
	return func(c *client.Config) { c.Audience.Invited = []client.Spectator{spectatorNamed(name)} }
}

func spectatorNamed(name string) client.Spectator {
	s := client.Spectator{Name: name}
	copy(s.Key[:], name)
	return s
}

func names(spectators []client.Spectator) (names []string) {
	for _, s := range spectators {
		names = append(names, s.Name)
	}
	return names
}

// wiretap notes the newest turn and tick that a changed program could read from what a spectator is sent.
type wiretap struct {
	turn   wire.Turn
	tick   fixed.Tick
	pieces int
}

func (tb *table) tap(m wire.Member) *wiretap {
	w := new(wiretap)
	tb.Tamper = func(d *wire.Datagram) bool {
		e, _ := wire.DecodeEnvelope(d.Data)
		var news feed
		var s pollReply
		switch kind := wire.KindOf(e.Message); {
		case d.To != m:
		case kind == wire.KindFeed && wire.Decode(e.Message, news.walk) == nil:
			w.turn = max(w.turn, news.turns[len(news.turns)-1].Number)
		case kind == wire.KindPollReply && wire.Decode(e.Message, s.walk) == nil:
			w.turn, w.tick = max(w.turn, s.turn), max(w.tick, s.newest.tick)
		case kind == wire.KindPiece:
			w.pieces++
		default:
			tb.t.Errorf("a spectator is sent a message of kind %d", kind)
		}
		return true
	}
	return w
}

func TestByDefaultALatecomerGetsNothingUntilLetInAndIsThenTwoMinutesBehind(t *testing.T) {
	const delay = 120 * fixed.Second
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(200 * time.Second)
	heard := tb.tap(fanNode)
	fan, who := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(time.Second)
	// A changed program asks without waiting for an answer.
	fan.exchange.Fetch(tb.Now(), 0, catchUpTopic, codec.Encode(nil, (&catchUpRequest{snapshot: true}).walk))
	greedy := poll{incarnation: fan.follower.incarnation, next: tb.cores[0].turn - 5, feed: true}
	fan.router.Send(tb.Now(), wire.Datagram{To: 0, Data: wire.Encode(wire.KindPoll, greedy.walk)})
	tb.Run(10 * time.Second)
	s := tb.status(1)
	if *heard != (wiretap{}) || !fan.Status(tb.Now()).Joining.Asking ||
		!slices.Equal(s.Callers, []client.Spectator{who}) || s.Spectators != nil {
		t.Fatalf("before any answer it has heard %+v, and Bo sees %+v", heard, s.Watchers)
	}

	fan.follower.attempts++
	tb.must(tb.cores[1].Do(tb.Now(), client.Admit{Spectator: who, Welcome: true}))
	tb.RunUntil(150*time.Second, func() bool {
		newest := max(tb.cores[0].Tick(), tb.cores[1].Tick())
		if max(fan.Tick(), heard.tick, fixed.Tick(heard.turn)) > newest-delay {
			t.Fatalf("at tick %d the spectator is at %d, and has heard %+v", newest, fan.Tick(), heard)
		}
		return false
	})
	s = tb.status(0)
	if s.Tick-fan.Tick() > delay+10 || !slices.Equal(s.Spectators, []client.Spectator{who}) ||
		!fan.Status(tb.Now()).Behind {
		t.Errorf("the spectator is at tick %d, and Ann has %+v", fan.Tick(), s)
	}
	kept := len(tb.cores[0].donor.backlog.turns)
	if kept > int(delay*3/2)+10 || len(tb.cores[0].donor.backlog.checkpoints) > 4 {
		t.Errorf("%d turns and %d checkpoints are kept", kept, len(tb.cores[0].donor.backlog.checkpoints))
	}
}

func TestAPauseDoesNotLetASpectatorCatchUp(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), watched(lobby.AdmitAnyone, shortDelay))
	fan, _ := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(5 * time.Second)
	if wait := fan.Status(tb.Now()).Joining.Wait; (wait - 15*time.Second).Abs() > time.Second {
		t.Errorf("five seconds into the match it is to wait for %v", wait)
	}
	tb.Run(25 * time.Second)
	tb.must(tb.cores[1].Do(tb.Now(), client.Pause(true)))
	tb.Run(3 * shortDelay)
	if s := fan.Status(tb.Now()); s.Tick != tb.cores[0].Tick()-shortTicks || !s.Paused || s.PausedBy != 1 {
		t.Errorf("with the players at tick %d it has %+v", tb.cores[0].Tick(), s)
	}
	tb.must(tb.cores[1].Do(tb.Now(), client.Pause(false)))
	tb.Run(2 * shortDelay)
	if behind := tb.cores[0].Tick() - fan.Tick(); behind < shortTicks || behind > shortTicks+10 {
		t.Errorf("after the pause it is %d ticks behind", behind)
	}
}

func TestASpectatorWhoIsBehindSeesTheEndAtItsOwnPaceAfterThePlayersHaveGone(t *testing.T) {
	for _, last := range []fixed.Tick{shortTicks / 2, 2 * shortTicks} {
		plan := field("Ann", "Bo", "")
		plan.MaxTicks = last
		tb := newTable(t, plan, watched(lobby.AdmitAnyone, shortDelay))
		tb.SetAll(netsim.Conditions{Delay: 150 * ms, Loss: 20})
		fan, _ := tb.watch(fanNode, "Di", client.Quickest)
		tb.await(client.Over)
		ended := tb.Now()
		for m, c := range tb.cores {
			tb.until("the players may go", func() bool { return c.Closed(tb.Now()) })
			tb.Attach(wire.Member(m), nil)
		}
		tb.until("the spectator sees the end", func() bool { return fan.phase == client.Over })
		if took := tb.Now() - ended; fan.Result().Checksum != tb.cores[0].Result().Checksum || took < shortDelay/2 {
			t.Errorf("%v after the end of %d ticks it has %+v", took, last, fan.Result())
		}
	}
}

func TestAnyPlayerSendsASpectatorAwayForGoodAndTheNextMustAsk(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", "Cy"), watched(lobby.AdmitAnyone, 0))
	fan, who := tb.watch(fanNode, "Di", client.Quickest)
	other, _ := tb.watch(fanNode+1, "Ed", client.Quickest)
	tb.Run(3 * time.Second)
	tb.must(tb.cores[2].Do(tb.Now(), client.Admit{Spectator: who, Welcome: false}))
	tb.must(tb.cores[1].Do(tb.Now(), client.Admit{Spectator: who, Welcome: true}))
	tb.Run(time.Second)
	requireText(t, lang.Message(fan.Status(tb.Now()).Err), "Cy has sent you away")
	s := tb.status(0)
	if !slices.Equal(s.Dismissed, []wire.Key{who.Key}) || !slices.Equal(names(s.Spectators), []string{"Ed"}) {
		t.Errorf("Ann sees %+v", s.Watchers)
	}

	// A player whose screen was stalled meanwhile is still told why Di has gone.
	tb.Attach(fanNode, nil)
	tb.Run(time.Minute)
	if s := tb.status(0); !slices.Equal(s.Dismissed, []wire.Key{who.Key}) {
		t.Errorf("once Di has gone, Ann sees %+v", s.Watchers)
	}

	// The decision outlasts the players' restarts.
	for m := range wire.Member(3) {
		tb.join(m, client.BySnapshot, nil)
		tb.requireInStep(0, 1, 2)
	}
	heard := tb.tap(fanNode)
	again, _ := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(2 * time.Second)
	requireText(t, lang.Message(again.Status(tb.Now()).Err), "Cy does not let you watch")
	tb.watch(fanNode, "Di, with a new key", client.Quickest)
	tb.Run(5 * time.Second)
	if s := tb.status(0); *heard != (wiretap{}) || len(s.Callers) != 1 || s.Tick-other.Tick() > 10 {
		t.Errorf("it has heard %+v, Ed is at tick %d, and Ann has %+v", heard, other.Tick(), s)
	}
}

func TestTheNextHolderOfASpectatorsNumberInheritsNothing(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), invite("Di"))
	fan, _ := tb.watch(fanNode, "Di", client.Quickest)
	tb.Run(3 * time.Second)
	if s := tb.status(0); s.Tick-fan.Tick() > 5 || len(s.Spectators) != 1 || !s.Spectators[0].Live {
		t.Fatalf("the lobby's spectator is at tick %d, and Ann has %+v", fan.Tick(), s)
	}
	tb.watch(fanNode, "Ed", client.Quickest)
	tb.Run(100 * ms)
	heard := tb.tap(fanNode)
	tb.Run(3 * time.Second)
	if *heard != (wiretap{}) {
		t.Errorf("a stranger has heard %+v", heard)
	}
}

func TestBotsSayNoButLeaveTheAnswerToAPerson(t *testing.T) {
	wants := map[wire.Set]string{wire.SetOf(0, 1): "--spectators anyone", wire.SetOf(0): "no player has let you in"}
	for bots, want := range wants {
		tb := newTable(t, field("Ann", "Bo"), func(c *client.Config) {
			if bots.Has(wire.Member(c.Seat)) {
				c.Bot = ai.Easy
			}
		})
		tb.must(tb.cores[0].Do(0, client.Pause(true))) // which spares the bots' thinking
		fan, _ := tb.watch(fanNode, "Di", client.Quickest)
		tb.RunUntil(2*askFor, func() bool { return fan.phase == client.Failed })
		requireText(t, lang.Message(fan.Status(tb.Now()).Err), want)
		if asked := tb.Now() >= askFor; asked != (bots.Len() == 1) {
			t.Errorf("with %d bots it ended after %v", bots.Len(), tb.Now())
		}
	}
}

func TestALatecomerToASavedMatchHasNoneOfItsWorldUntilThatIsOld(t *testing.T) {
	tb := newTable(t, crowded(t, 40, "Ann", "Bo"), watched(lobby.AdmitAnyone, shortDelay))
	fan, _ := tb.watch(fanNode, "Di", client.Quickest)
	units := func() int {
		var f view.Frame
		fan.Frame(view.Everyone, &f)
		return len(f.Units)
	}
	tb.Run(shortDelay - time.Second)
	if units() != 2 {
		t.Errorf("it sees %d units", units())
	}
	tb.Run(5 * time.Second)
	if units() != 42 || fan.Tick() == 0 {
		t.Errorf("later it sees %d units, at tick %d", units(), fan.Tick())
	}
}

func TestASpectatorWhoIsBehindMayReplayAndComesThroughADesync(t *testing.T) {
	plan := field("Ann", "Bo", "Cy")
	plan.MaxTicks = 4 * shortTicks
	tb := newTable(t, plan, func(c *client.Config) {
		watched(lobby.AdmitAnyone, shortDelay)(c)
		c.Bot = ai.Easy
		if c.Seat == 0 {
			c.InjectDesync = 2 * shortTicks
		}
	})
	tb.Run(35 * time.Second)
	fan, _ := tb.watch(fanNode, "Di", client.ByReplay)
	tb.Run(3 * time.Second)
	if s := fan.Status(tb.Now()); s.JoinedBy != client.ByReplay || s.Tick > tb.cores[0].Tick()-shortTicks {
		t.Fatalf("it has %+v", s)
	}
	tb.until("the spectator sees the end", func() bool { return fan.phase == client.Over })
	if got, want := fan.Result(), tb.cores[1].Result(); got.Checksum != want.Checksum || want.Recoveries != 1 {
		t.Errorf("it has %+v, and the players %+v", got, want)
	}
}
