package realtime

import (
	"cmp"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// FlatOut is a viewer's speed when it plays as fast as the machine can.
const FlatOut = match.MaxSpeed + 1

const (
	// viewerSlice is how long a viewer works before it looks up. In a browser it
	// shares the page's only thread.
	viewerSlice = 12 * time.Millisecond
	// maxArrears is how far a viewer that is too slow for its speed may fall behind.
	maxArrears = 100 * time.Millisecond
)

// Viewer plays a record for a window, on its own goroutine. Any goroutine may
// call its methods, and none of them waits for a tick.
type Viewer struct {
	recording *match.Recording
	fog       match.Fog
	frames    frameQueue
	wake      chan struct{}
	stop      func()

	mu     sync.Mutex
	status ViewerStatus

	// The goroutine's own.
	playback *match.Playback
	shown    ViewerStatus // what the newest frame is of
	due      time.Time    // of the next tick
	epilogue epilogue
	decided  view.Frame // scratch
	epoch    time.Time
	watcher  *watcher
}

// ViewerStatus is what a viewer was asked for, and how far it has come.
type ViewerStatus struct {
	Paused  bool
	Speed   match.Speed
	Watched order.Seat // whose fog shows, or view.Everyone

	Tick fixed.Tick
	// Seeking says that the viewer is on its way to Target.
	Seeking bool
	Target  fixed.Tick
	Drift   match.Drift
	// Err is why playback stopped short, until the next seek.
	Err error
}

// Position is where the viewer is, or is about to be.
func (s ViewerStatus) Position() fixed.Tick {
	if s.Seeking {
		return s.Target
	}
	return s.Tick
}

// View starts a viewer at the record's first tick, paused. Call Close when done with it.
func View(r *match.Recording) (*Viewer, error) {
	p, err := match.NewPlayback(r)
	if err != nil {
		return nil, err
	}
	p.KeepStops()
	stopped := make(chan struct{})
	v := &Viewer{
		recording: r, fog: r.Fog(time.Now()), playback: p, watcher: newWatcher(), epoch: time.Now(),
		wake: make(chan struct{}, 1), stop: sync.OnceFunc(func() { close(stopped) }),
		status: ViewerStatus{Paused: true, Speed: match.NormalSpeed, Watched: view.Everyone, Tick: p.Tick()},
	}
	if v.fog.Holds() {
		v.status.Watched = v.fog.Seat
	}
	v.show(v.status)
	go v.run(stopped)
	return v, nil
}

// Close ends the goroutine.
func (v *Viewer) Close() { v.stop() }

// Status already has what was last asked for.
func (v *Viewer) Status() ViewerStatus {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status
}

// Pause stops playback, or lets it go on. It stops by itself at the end.
func (v *Viewer) Pause(paused bool) { v.ask(func(s *ViewerStatus) { s.Paused = paused }) }

// SetSpeed takes a speed from MinSpeed to FlatOut.
func (v *Viewer) SetSpeed(speed match.Speed) {
	v.ask(func(s *ViewerStatus) { s.Speed = min(max(speed, match.MinSpeed), FlatOut) })
}

// Fog is the record's, as it was when the viewer started.
func (v *Viewer) Fog() match.Fog { return v.fog }

// Watch shows what a seat knows, or with view.Everyone all there is, unless the record's fog hides that.
func (v *Viewer) Watch(seat order.Seat) {
	if !v.fog.Hides(seat) {
		v.ask(func(s *ViewerStatus) { s.Watched = seat })
	}
}

// Seek goes to a tick, or as near as the record has. It replaces a seek that is under way.
func (v *Viewer) Seek(tick fixed.Tick) {
	r := v.recording
	v.ask(func(s *ViewerStatus) { s.Seeking, s.Target, s.Err = true, min(max(tick, r.First()), r.Last()), nil })
}

// NextFrame returns the oldest frame that has not been taken. A seek makes only that of its target.
func (v *Viewer) NextFrame() (Frame, bool) { return v.frames.take() }

// Recycle hands a frame's memory back.
func (v *Viewer) Recycle(f Frame) { v.frames.recycle(f) }

func (v *Viewer) ask(change func(*ViewerStatus)) {
	v.mu.Lock()
	change(&v.status)
	v.mu.Unlock()
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *Viewer) run(stopped <-chan struct{}) {
	alarm := newAlarm()
	defer alarm.stop()
	for {
		v.watcher.begin(v.playback.Game())
		wait, busy := v.work(v.Status())
		v.watcher.end()
		var rang <-chan time.Time
		if busy {
			rang = alarm.after(wait)
		}
		select {
		case <-rang:
		case <-v.wake:
		case <-stopped:
			return
		}
	}
}

// work does one slice of what was asked, and says when there is more.
func (v *Viewer) work(asked ViewerStatus) (wait time.Duration, busy bool) {
	p := v.playback
	var err error
	switch {
	case asked.Seeking:
		err = v.seek(asked.Target)
	case asked.Paused || hidden():
		v.due = time.Time{}
	case p.Ended():
		if v.epilogue.advance(time.Since(v.epoch), p, cmp.Or(p.Setup().Speed, match.NormalSpeed)) {
			v.show(asked)
		}
		v.due = v.epoch.Add(v.epilogue.due)
	default:
		err = v.play(asked)
	}
	arrived := err != nil || !asked.Seeking || !p.Short(asked.Target)
	if arrived && (v.world().Tick() != v.shown.Tick || asked.Watched != v.shown.Watched) {
		v.show(asked)
	}

	v.mu.Lock()
	defer v.mu.Unlock()
	s := &v.status
	s.Tick, s.Drift = p.Tick(), p.Drift()
	if asked.Seeking && arrived && s.Target == asked.Target {
		s.Seeking = false
	}
	if err != nil {
		s.Err = err
	}
	toShow := !p.Ended() || p.Game().World.Outcome().Over && (v.epilogue.game == nil || v.epilogue.left > 0)
	s.Paused = s.Paused || err != nil || !toShow && !s.Seeking
	if !s.Seeking && hidden() {
		return maxSleep, !s.Paused
	}
	wait = max(0, time.Until(v.due))
	if wait > 0 && s.Speed.Period() < viewerSlice {
		wait = viewerSlice // more frames would never be seen
	}
	return wait, s.Seeking || !s.Paused
}

func (v *Viewer) seek(target fixed.Tick) error {
	v.due, v.epilogue = time.Time{}, epilogue{}
	err := v.playback.Approach(target)
	// Nothing is drawn of a seek, so it may take longer slices.
	for until := time.Now().Add(4 * viewerSlice); err == nil && v.playback.Short(target) && time.Now().Before(until); {
		err = v.playback.Step()
	}
	return err
}

// play runs the ticks that are due. Where more are than a display could show, only the slice's last gets a frame.
func (v *Viewer) play(asked ViewerStatus) (err error) {
	began, period := time.Now(), asked.Speed.Period()
	if asked.Speed == FlatOut {
		period = 0
	}
	if v.due.IsZero() || v.due.Sub(began) > period {
		v.due = began.Add(min(period, match.NormalSpeed.Period()))
	}
	v.due = v.due.Add(max(0, began.Sub(v.due)-maxArrears))
	for err == nil && !v.playback.Ended() && !v.due.After(time.Now()) && time.Since(began) < viewerSlice {
		err, v.due = v.playback.Step(), v.due.Add(period)
		if period >= viewerSlice {
			v.show(asked)
		}
	}
	return err
}

// world is the one that shows. Past the end of a decided match, that is its epilogue's.
func (v *Viewer) world() *sim.World { return cmp.Or(v.epilogue.game, v.playback.Game()).World }

func (v *Viewer) show(asked ViewerStatus) {
	f := v.frames.blank()
	v.world().Frame(asked.Watched, f)
	if v.epilogue.game != nil {
		v.keepResult(f)
	}
	period := asked.Speed.Period()
	if asked.Paused || v.epilogue.game != nil {
		period = match.NormalSpeed.Period() // a single tick glides, whatever the speed
	}
	if f.Tick == v.shown.Tick {
		f.Events = f.Events[:0] // they have been seen and heard
	}
	v.frames.put(Frame{Frame: f, At: time.Now(), Period: period})
	v.shown.Tick, v.shown.Watched = f.Tick, asked.Watched
}

// keepResult gives a frame of the epilogue the scores that the match ended with: what dies after that does not count.
func (v *Viewer) keepResult(f *view.Frame) {
	v.playback.Game().World.Frame(f.Seat, &v.decided)
	for i, p := range v.decided.Players {
		f.Players[i].Score, f.Players[i].Defeated = p.Score, p.Defeated
	}
}
