package realtime

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func replay(t *testing.T, rec *record.Match) *viewer {
	m, err := Engine{}.Replay(rec)
	check(t, err)
	return m.(*viewer)
}

// watching runs a test, in virtual time, on a viewer of a match of 900 ticks.
func watching(t *testing.T, test func(*testing.T, *viewer, []codec.Checksum)) {
	setup := field("", "")
	setup.MaxTicks = 900
	rec, sums := recorded(t, setup)
	// Opening has made the decompressor, which must not belong to a bubble.
	synctest.Test(t, func(t *testing.T) {
		v := replay(t, rec)
		defer v.Send(client.Leave{})
		test(t, v, sums)
	})
}

// ticksShown lets time pass, and returns the ticks of the frames that came.
func ticksShown(v *viewer, wait time.Duration) (ticks []fixed.Tick) {
	time.Sleep(wait)
	synctest.Wait()
	for f := v.NextFrame(); f != nil; f = v.NextFrame() {
		ticks = append(ticks, f.Tick)
		v.Recycle(f)
	}
	return ticks
}

func TestAViewerKeepsItsSpeedAndStopsAtTheEnd(t *testing.T) {
	watching(t, func(t *testing.T, v *viewer, _ []codec.Checksum) {
		if got := ticksShown(v, time.Second); !slices.Equal(got, []fixed.Tick{0}) {
			t.Errorf("paused, it showed %v", got)
		}
		v.Send(client.Pause(false))
		if got := ticksShown(v, 550*ms); !slices.Equal(got, []fixed.Tick{1, 2, 3, 4, 5}) {
			t.Errorf("at normal speed it showed %v", got)
		}
		v.Send(client.SetSpeed(3200))
		if ticksShown(v, time.Second); fixed.Abs(v.Status().Tick-325) > 5 {
			t.Errorf("a second at 32 times the speed led to tick %d", v.Status().Tick)
		}
		v.Send(client.SetSpeed(client.FlatOut))
		if got, s := ticksShown(v, 50*ms), v.Status(); got[len(got)-1] != 900 || !s.Paused || s.Replay.Drift.Differed != 0 {
			t.Errorf("flat out it showed %v, and is at %+v", got, s)
		}
	})
}

func TestAViewerSeeksBothWaysAndShowsOnlyTheTarget(t *testing.T) {
	watching(t, func(t *testing.T, v *viewer, sums []codec.Checksum) {
		ticksShown(v, ms)
		for _, tick := range []fixed.Tick{777, 776, 759, 778, 3, 900, 599, 0} {
			v.Send(client.Seek(tick))
			got := ticksShown(v, ms)
			if !slices.Equal(got, []fixed.Tick{tick}) || v.Status().Replay.Seeking || v.playback.Checksum() != sums[tick] {
				t.Errorf("a seek to %d showed %v, with %+v", tick, got, v.Status())
			}
		}
	})
}

func TestAViewerShowsAnySeatsFogWithoutMovingOn(t *testing.T) {
	watching(t, func(t *testing.T, v *viewer, _ []codec.Checksum) {
		all := v.NextFrame()
		v.Send(client.Watch(1))
		synctest.Wait()
		one := v.NextFrame()
		if all.Seat != view.Everyone || len(all.Units) != 2 || one.Seat != 1 || len(one.Units) != 1 || one.Tick != 0 {
			t.Errorf("got %+v and %+v", all.Frame, one.Frame)
		}
	})
}

func TestAViewerLetsTheLastExplosionPlayOut(t *testing.T) {
	rec, _ := recorded(t, field("Ann", ""), order.Command{Kind: order.Resign})
	synctest.Test(t, func(t *testing.T) {
		v := replay(t, rec)
		defer v.Send(client.Leave{})
		v.Send(client.Pause(false))
		got := ticksShown(v, time.Minute)
		s := v.Status()
		if got[len(got)-1] != rec.Last()+epilogueTicks || !s.Paused || s.Tick != rec.Last() {
			t.Errorf("it showed %v, and is at %+v", got, s)
		}
		if v.Send(client.Seek(rec.Last())); !slices.Equal(ticksShown(v, ms), []fixed.Tick{rec.Last()}) {
			t.Error("a seek to the end does not show the end")
		}
	})
}

func TestAViewersScoresStopWhereTheMatchWasDecided(t *testing.T) {
	setup := field("Ann", "")
	rec, _ := recorded(t, setup, order.Command{Kind: order.Resign})
	synctest.Test(t, func(t *testing.T) {
		v := replay(t, rec)
		defer v.Send(client.Leave{})
		v.Send(client.Pause(false))
		ticksShown(v, time.Second)
		time.Sleep(time.Minute)
		synctest.Wait()
		var want, ran view.Frame
		v.playback.Game().World.Frame(view.Everyone, &want)
		v.epilogue.game.World.Frame(view.Everyone, &ran)
		got := v.NextFrame()
		if got.Tick <= want.Tick || ran.Players[1].Score == want.Players[1].Score ||
			got.Players[1].Score != want.Players[1].Score {
			t.Errorf(
				"at tick %d it shows %+v, want %+v and not %+v",
				got.Tick,
				got.Players[1].Score,
				want.Players[1].Score,
				ran.Players[1].Score,
			)
		}
	})
}
