package realtime

import (
	"cmp"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// viewerSlice is how long a viewer works before it looks for new intents.
	viewerSlice = 12 * time.Millisecond
	// maxLag is how far a viewer that is too slow for its speed may fall behind.
	maxLag = 100 * time.Millisecond
)

// viewer is a replay. Its status holds what it was asked for.
type viewer struct {
	*client.Feed
	wake         chan struct{}
	hidden, left atomic.Bool
	stopwatch    stopwatch

	// The rest is the goroutine's own.
	playback  *match.Playback
	shownTick fixed.Tick // of the newest frame
	shownSeat order.Seat
	due       time.Time // of the next tick
	epilogue  epilogue
	decided   view.Frame // scratch
	epoch     time.Time
}

// Replay implements [client.Engine].
func (Engine) Replay(rec *record.Match) (client.Match, error) {
	p, err := match.NewPlayback(rec)
	if err != nil {
		return nil, err
	}
	p.KeepKeyframes()
	v := &viewer{playback: p, wake: make(chan struct{}, 1), epoch: time.Now()}
	v.Feed = client.NewFeed(client.ReplayStatus(rec))
	v.stopwatch.clock = client.Now
	v.show(new(v.Status()))
	go v.run()
	return v, nil
}

func (v *viewer) Send(intent client.Intent) {
	switch intent := intent.(type) {
	case client.Leave:
		v.left.Store(true)
	case client.Hide:
		v.hidden.Store(bool(intent))
	case client.TimeTicks:
		v.stopwatch.on.Store(bool(intent))
	default:
		v.Update(func(s *client.Status) { s.Foresee(intent) })
	}
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *viewer) run() {
	defer v.Finish()
	for alarm := newAlarm(); !v.left.Load(); {
		wanted := v.Status()
		v.stopwatch.begin(v.playback.Game())
		seeking, err := v.work(&wanted)
		v.stopwatch.end()
		v.Update(func(s *client.Status) {
			// A seek that came during the work stands.
			if wanted.Replay.Seeking && s.Replay.Target == wanted.Replay.Target {
				s.Replay.Seeking = seeking
			}
			v.report(s, err)
		})
		var due <-chan time.Time
		if s := v.Status(); s.Replay.Seeking || !s.Paused && !v.hidden.Load() {
			due = alarm.after(v.sleep(s.Speed))
		}
		select {
		case <-due:
		case <-v.wake:
		}
	}
}

// work does one slice of what was asked, and reports whether a seek has further to go.
func (v *viewer) work(wanted *client.Status) (seeking bool, err error) {
	p, r := v.playback, &wanted.Replay
	switch {
	case r.Seeking:
		err = v.seek(r.Target)
	case wanted.Paused || v.hidden.Load():
		v.due = time.Time{}
	case p.Ended():
		if v.epilogue.advance(time.Since(v.epoch), p.Setup(), p.Game(), p.Setup().FirstSpeed()) {
			v.show(wanted)
		}
		v.due = v.epoch.Add(v.epilogue.due)
	default:
		err = v.play(wanted)
	}
	seeking = err == nil && r.Seeking && p.Short(r.Target)
	if !seeking && (v.world().Tick() != v.shownTick || r.Watched != v.shownSeat) {
		v.show(wanted)
	}
	return seeking, err
}

// report brings the status up to date. The replay pauses by itself when it has no more to show.
func (v *viewer) report(s *client.Status, err error) {
	p := v.playback
	s.Tick = p.Tick()
	s.Replay.Drift = p.Drift()
	if err != nil {
		s.Err = msg.Of(err)
	}
	epilogueDue := p.Game().World.Outcome().Over && (v.epilogue.game == nil || v.epilogue.left > 0)
	atEnd := p.Ended() && !epilogueDue && !s.Replay.Seeking
	s.Paused = s.Paused || err != nil || atEnd
	s.Times = v.stopwatch.lastSecond
	if s.Paused && !s.Replay.Seeking {
		s.Times.Ticks = 0
	}
}

// sleep is how long nothing will be due.
func (v *viewer) sleep(speed setup.Speed) time.Duration {
	wait := max(0, time.Until(v.due))
	if wait > 0 && speed.Period() < viewerSlice {
		return viewerSlice // more frames would never be seen
	}
	return wait
}

func (v *viewer) seek(target fixed.Tick) error {
	v.due, v.epilogue = time.Time{}, epilogue{}
	err := v.playback.Approach(target)
	until := time.Now().Add(4 * viewerSlice) // nothing is drawn of a seek, so it may take longer slices
	for err == nil && v.playback.Short(target) && time.Now().Before(until) {
		err = v.playback.Step()
	}
	return err
}

// play runs the ticks that are due. Where more are than a display could show, only the slice's last gets a frame.
func (v *viewer) play(wanted *client.Status) (err error) {
	began, period := time.Now(), wanted.Speed.Period()
	if wanted.Speed == client.FlatOut {
		period = 0
	}
	if v.due.IsZero() || v.due.Sub(began) > period {
		v.due = began.Add(min(period, setup.NormalSpeed.Period()))
	}
	v.due = v.due.Add(max(0, began.Sub(v.due)-maxLag))
	for err == nil && !v.playback.Ended() && !v.due.After(time.Now()) && time.Since(began) < viewerSlice {
		err = v.playback.Step()
		v.due = v.due.Add(period)
		if period >= viewerSlice {
			v.show(wanted)
		}
	}
	return err
}

// world is the one that shows. Past the end of a decided match, that is its epilogue's.
func (v *viewer) world() *sim.World { return cmp.Or(v.epilogue.game, v.playback.Game()).World }

func (v *viewer) show(wanted *client.Status) {
	f := v.Blank()
	v.world().Frame(wanted.Replay.Watched, &f.Frame)
	if v.epilogue.game != nil {
		v.keepResult(&f.Frame)
	}
	f.Period = wanted.Speed.Period()
	if wanted.Paused || v.epilogue.game != nil {
		f.Period = setup.NormalSpeed.Period() // a single tick glides, whatever the speed
	}
	if f.Tick == v.shownTick {
		f.Events = f.Events[:0] // they have been seen and heard
	}
	v.shownTick, v.shownSeat = f.Tick, wanted.Replay.Watched
	v.Show(f)
}

// keepResult gives a frame of the epilogue the scores that the match ended with: what dies after that does not count.
func (v *viewer) keepResult(f *view.Frame) {
	v.playback.Game().World.Frame(f.Seat, &v.decided)
	for i, p := range v.decided.Players {
		f.Players[i].Score, f.Players[i].Defeated = p.Score, p.Defeated
	}
}
