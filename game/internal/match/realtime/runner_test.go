//go:build !js

package realtime

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// These tests run the real goroutine and its timers on synctest's virtual
// clock, which also fails a test that leaves a goroutine behind.

func start(t *testing.T, c client.Config, link client.Link) client.Match {
	r, err := Engine{}.Play(c, client.Ports{Link: link})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		r.Send(client.Leave{})
		<-r.Done()
	})
	return r
}

func frames(r client.Match) (all []*client.Frame) {
	synctest.Wait()
	for f := r.NextFrame(); f != nil; f = r.NextFrame() {
		all = append(all, f)
	}
	return all
}

// watch plays a short match as a window would at that frame rate. It returns the
// checksum, and the moment of game time that each drawn frame showed.
func watch(t *testing.T, perSecond time.Duration) (sum codec.Checksum, shown []float64) {
	synctest.Test(t, func(t *testing.T) {
		setup := field("Ann", "")
		setup.MaxTicks = 100
		r := start(t, client.Config{Setup: setup}, nil)
		newest := r.NextFrame()
		own := newest.Units[0].ID
		time.AfterFunc(1234*ms, func() {
			r.Send(client.Give{Kind: order.Move, Units: []order.UnitID{own}, Pos: setup.Map.Bounds().Centre()})
		})
		time.AfterFunc(6543*ms, func() { r.Send(client.Give{Kind: order.Stop, Units: []order.UnitID{own}}) })

		for newest.Tick < setup.MaxTicks {
			time.Sleep(time.Second / perSecond)
			for _, f := range frames(r) {
				if f.Tick != newest.Tick+1 {
					t.Fatalf("at %d frames a second, tick %d came after %d", perSecond, f.Tick, newest.Tick)
				}
				r.Recycle(newest)
				newest = f
			}
			shown = append(shown, float64(newest.Tick)+float64(newest.Blend(client.Now())))
		}
		sum = client.Await(r).Checksum
	})
	return sum, shown
}

func TestTheSameCommandsGiveTheSameChecksumAtAnyFrameRate(t *testing.T) {
	want, _ := watch(t, 60)
	for _, perSecond := range []time.Duration{1, 7, 30, 144} {
		if got, _ := watch(t, perSecond); got != want {
			t.Errorf("at %d frames a second the checksum is %v, at 60 it is %v", perSecond, got, want)
		}
	}
}

func TestGameTimeAdvancesEvenlyWithEveryDrawnFrame(t *testing.T) {
	_, shown := watch(t, 144)
	for i := 1; i < len(shown); i++ {
		if step := shown[i] - shown[i-1]; math.Abs(step-10.0/144) > 0.001 {
			t.Fatalf("drawn frame %d is %.3f ticks after the one before", i, step)
		}
	}
}

func TestTheMatchDoesNotWaitForAWindowThatStopsDrawing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, client.Config{Setup: field("Ann", "")}, nil)
		time.Sleep(10*time.Second - ms)
		if got := frames(r); len(got) != 32 || got[31].Tick != 100 {
			t.Errorf("%d frames waited, up to tick %d", len(got), got[len(got)-1].Tick)
		}
	})
}

// cable is a perfect link to one other runner.
type cable struct{ in, out chan wire.Datagram }

func (c cable) Send(d wire.Datagram)           { c.out <- d }
func (c cable) Incoming() <-chan wire.Datagram { return c.in }
func (c cable) Close()                         {}

func TestASharedMatchBeginsWhenEveryWindowHasLoaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := field("Ann", "Bo")
		a, b := make(chan wire.Datagram, 1000), make(chan wire.Datagram, 1000)
		slow := start(t, client.Config{Setup: setup}, cable{a, b})
		quick, err := Engine{}.Play(client.Config{Setup: setup, Seat: 1, Headless: true}, client.Ports{Link: cable{b, a}})
		if err != nil {
			t.Fatal(err)
		}
		defer quick.Send(client.Leave{})
		time.Sleep(10 * time.Second)
		if s := quick.Status(); s.Phase != client.Starting || !slices.Equal(s.Waiting, []order.Seat{0}) {
			t.Errorf("while the other loads: %+v", s)
		}
		slow.Send(client.Loaded{})
		time.Sleep(time.Second)
		if quick.Status().Tick < 5 {
			t.Errorf("once it has: %+v", quick.Status())
		}
	})
}

func TestHurryingTakesNoTimeAndMakesNoFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, client.Config{Setup: field("", ""), HurryTo: 200}, nil)
		time.Sleep(250 * ms)
		var ticks []fixed.Tick
		for _, f := range frames(r) {
			if ticks = append(ticks, f.Tick); f.Seat != view.Everyone {
				t.Errorf("a match of computers is seen by seat %d", f.Seat)
			}
		}
		if !slices.Equal(ticks, []fixed.Tick{200, 201, 202}) {
			t.Errorf("got the frames of ticks %v", ticks)
		}
	})
}

func TestTheFogLiftsOnAFinishedMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		setup := field("Ann", "")
		setup.MaxTicks = 5
		r := start(t, client.Config{Setup: setup}, nil)
		<-r.Done()
		fogged := frames(r)[5]
		r.Send(client.Watch(view.Everyone))
		if got := frames(r); len(got) != 1 || got[0].Tick != 5 || len(got[0].Units) <= len(fogged.Units) {
			t.Errorf("got %d frames after one with %d units", len(got), len(fogged.Units))
		}
	})
}

func TestADecidedMatchPlaysOnForTheEyeAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seen := start(t, client.Config{Setup: field("Ann", "")}, nil)
		unseen := start(t, client.Config{Setup: field("Ann", ""), Headless: true}, nil)
		time.Sleep(450 * ms)
		seen.Send(client.Give{Kind: order.Resign})
		unseen.Send(client.Give{Kind: order.Resign})
		var next fixed.Tick
		for range 20 {
			for _, f := range frames(seen) {
				if f.Tick != next {
					t.Fatalf("got the frame of tick %d, want %d", f.Tick, next)
				}
				next++
			}
			time.Sleep(time.Second)
		}
		got, want := client.Await(seen), client.Await(unseen)
		if got.Checksum != want.Checksum || seen.Status().Tick != want.Ticks || next-1 != want.Ticks+epilogueTicks {
			t.Errorf("frames came up to tick %d; the result is %+v, want %+v", next-1, got, want)
		}
	})
}

func TestLeavingASoloMatchResignsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, client.Config{Setup: field("Ann", "")}, nil)
		r.Send(client.Pause(true))
		time.Sleep(time.Second)
		r.Send(client.Leave{})
		if got := client.Await(r).Winners; !slices.Equal(got, []order.Seat{1}) {
			t.Errorf("the winners are %v", got)
		}
	})
}

func TestARequestThatFindsNoRoomIsToldOverOlderNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, out := make(chan wire.Datagram), make(chan wire.Datagram)
		r := start(t, client.Config{Setup: field("Ann", "Bo")}, cable{in, out})
		for range 20 {
			r.Send(client.Speech{Text: "too much, which is older news"})
		}
		r.Send(client.Loaded{})
		time.Sleep(time.Second) // by now the match hangs in sending
		for range maxRequests + 1 {
			r.Send(client.Pause(true))
		}
		go func() {
			for range out {
			}
		}()
		t.Cleanup(func() {
			r.Send(client.Leave{})
			<-r.Done()
			close(out)
		})
		time.Sleep(time.Second)
		if got := lang.Message(r.Status().Notice); got != lang.Error(match.ErrTooManyCommands) {
			t.Errorf("the notice is %q", got)
		}
	})
}

func TestAMatchThatStartsPausedRunsNoTick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, client.Config{Setup: field("Ann", ""), Paused: true}, nil)
		time.Sleep(time.Second)
		if s := r.Status(); !s.Paused || s.Tick != 0 || len(frames(r)) != 1 {
			t.Errorf("got %+v", s)
		}
	})
}
