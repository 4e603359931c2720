//go:build !js

package remote

import (
	"bytes"
	"context"
	"errors"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// lag is how long a message takes to the worker, so that intents and statuses cross.
const lag = 30 * time.Millisecond

// pipe is one end of a port to a goroutine.
type pipe struct {
	in, out chan []byte
	lag     time.Duration
	ctx     context.Context
	stop    func()
}

func (p pipe) Post(data []byte) { p.out <- bytes.Clone(data) }
func (p pipe) Close()           { p.stop() }

func (p pipe) Receive() ([]byte, bool) {
	select {
	case data := <-p.in:
		time.Sleep(p.lag)
		return data, true
	case <-p.ctx.Done():
		return nil, false
	}
}

// behindPipes returns an engine whose workers are goroutines.
func behindPipes(lag time.Duration) Engine {
	spawn := func(name string) worker.Port {
		down, up := make(chan []byte, 1000), make(chan []byte, 1000)
		ctx, stop := context.WithCancel(context.Background())
		go func() {
			if Jobs(realtime.Engine{}).Serve(name, pipe{down, up, lag, ctx, stop}) != nil {
				stop()
			}
		}()
		return pipe{up, down, 0, ctx, stop}
	}
	return Engine{Spawn: spawn, Visibility: func(func(bool)) func() { return func() {} }}
}

// disk is a sink and its file.
type disk struct {
	data   []byte
	full   error
	failed error
	closed bool
}

func (d *disk) Begin(_ string, first []byte) (record.File, error) {
	d.data = first
	return d, nil
}

func (d *disk) Write(data []byte) (int, error) {
	d.data = append(d.data, data...)
	return len(data), d.full
}

func (d *disk) Close() error {
	d.closed = true
	return nil
}

func (d *disk) Reread(size int) ([]byte, error) { return d.data[:size], nil }
func (d *disk) Sync() error                     { return nil }
func (d *disk) Failed(err error)                { d.failed = err }

func field(names ...string) setup.Match {
	s := setup.Match{Rules: assets.Rules(), Map: grid.New(96, 96), Seed: 1, MaxTicks: 100}
	for i, name := range names {
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: int32(12 + 70*i), Y: 12}.Centre())
		s.Seats = append(s.Seats, setup.Seat{Name: name, Team: order.Team(i), Computer: name == "", Level: ai.Hard})
	}
	return s
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// played is all that a screen got of a match.
type played struct {
	frames []view.Frame
	files  []client.File
	result client.Result
	record []byte
}

func play(t *testing.T, engine client.Engine) (p played) {
	synctest.Test(t, func(*testing.T) {
		var d disk
		m := must(engine.Play(client.Config{Setup: field("Ann", "")}, client.Ports{Record: &d}))
		defer m.Send(client.Leave{})
		for range 220 {
			time.Sleep(50 * time.Millisecond)
			synctest.Wait()
			for f := m.NextFrame(); f != nil; f = m.NextFrame() {
				p.frames = append(p.frames, f.Frame)
				if f.Tick == 20 {
					m.Send(client.Give{Kind: order.Move, Units: []order.UnitID{f.Units[0].ID}})
					m.Send(client.Save("Mine"))
				}
			}
		}
		for f := range m.Files() {
			p.files = append(p.files, f)
		}
		p.result, p.record = client.Await(m), d.data
	})
	return p
}

func TestMain(m *testing.M) {
	// The compressors' goroutines and channels must belong to no bubble.
	w := record.NewWriter(record.Header{Setup: []byte{1}})
	w.Add(record.State{World: []byte{1}})
	_, _ = record.Read(w.Bytes())
	m.Run()
}

func TestAScreenCannotTellAWorkerFromAGoroutine(t *testing.T) {
	want, got := play(t, realtime.Engine{}), play(t, behindPipes(0))
	if len(want.frames) != 101 || len(want.files) != 1 || len(want.frames[30].Orders) == 0 {
		t.Fatalf("%d frames and %d files", len(want.frames), len(want.files))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v; or the frames, the save or the record differ", got.result, want.result)
	}
}

func TestAReplayInAWorkerAddsQuickPressesUp(t *testing.T) {
	rec := must(open(play(t, realtime.Engine{}).record))
	synctest.Test(t, func(t *testing.T) {
		m := must(behindPipes(lag).Replay(rec))
		defer time.Sleep(time.Second)
		defer m.Send(client.Leave{})
		for range 10 {
			m.Send(client.Seek(m.Status().Position() + 3))
			time.Sleep(lag / 3)
		}
		time.Sleep(time.Second)
		if s := m.Status(); s.Tick != 30 || s.Replay.Seeking {
			t.Errorf("it is at %+v", s)
		}
	})
	resumed, err := behindPipes(0).Resume(t.Context(), rec, 50)
	if want := must(realtime.Engine{}.Resume(t.Context(), rec, 50)); err != nil || resumed.ID() != want.ID() {
		t.Errorf("it resumes another match (%v)", err)
	}
}

// cable is a perfect link to one other peer.
type cable struct{ in, out chan wire.Datagram }

func (c cable) Send(d wire.Datagram)           { c.out <- d }
func (c cable) Incoming() <-chan wire.Datagram { return c.in }
func (c cable) Close()                         {}

func TestPeersInWorkersFindADesyncAndHandItsReportsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := make(chan wire.Datagram, 10_000), make(chan wire.Datagram, 10_000)
		c := client.Config{Setup: field("Ann", "Bo"), Headless: true, Bot: ai.Easy}
		ann := must(behindPipes(0).Play(c, client.Ports{Link: cable{a, b}}))
		c.Seat, c.InjectDesync = 1, 20
		bo := must(realtime.Engine{}.Play(c, client.Ports{Link: cable{b, a}}))
		defer ann.Send(client.Leave{})
		defer bo.Send(client.Leave{})
		var last client.File
		for last = range ann.Files() {
		}
		got, want := client.Await(ann), client.Await(bo)
		if got.Checksum != want.Checksum || got.Recoveries != 1 || last.Kind != client.AllReports || last.Tick != 20 {
			t.Errorf("got %+v, want %+v; the last file is %s", got, want, last.Name)
		}
	})
}

func TestFailuresInAWorkerKeepTheirCodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const full msg.Code = "test.full"
		d := disk{full: full}
		m := must(behindPipes(0).Play(client.Config{Setup: field("Ann", "")}, client.Ports{Record: &d}))
		defer m.Send(client.Leave{})
		if client.Await(m).Ticks != 100 || m.Status().Recorded || !errors.Is(d.failed, full) {
			t.Errorf("with a full disk: %+v, and %v", m.Status(), d.failed)
		}

		crowded := field("Ann", "")
		crowded.Map.Starts = crowded.Map.Starts[:1]
		_, want := realtime.Engine{}.Play(client.Config{Setup: crowded}, client.Ports{})
		m = must(behindPipes(0).Play(client.Config{Setup: crowded}, client.Ports{}))
		defer m.Send(client.Leave{})
		<-m.Done()
		if s := m.Status(); s.Phase != client.Failed || !reflect.DeepEqual(s.Err, msg.Of(want)) {
			t.Errorf("got %+v, want %v", s, want)
		}
	})
}

// stalling is a page's end of a port, which takes nothing until it is thawed.
type stalling struct {
	worker.Port
	thawed chan struct{}
}

func (s stalling) Receive() ([]byte, bool) {
	<-s.thawed
	return s.Port.Receive()
}

func TestAStalledPageIsSentFewFramesAndItsSoloMatchWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := behindPipes(0)
		port := stalling{e.Spawn(matchJob), make(chan struct{})}
		e.Spawn = func(string) worker.Port { return port }
		m := must(e.Play(client.Config{Setup: field("Ann", "")}, client.Ports{}))
		defer m.Send(client.Leave{})
		time.Sleep(time.Minute)
		waiting := len(port.Port.(pipe).in)
		close(port.thawed)
		synctest.Wait()
		// It makes up for a few ticks at once, as after any delay.
		if tick := m.Status().Tick; tick > 2*maxInFlight || waiting > 3*maxInFlight {
			t.Errorf("%d messages waited, and the match is at tick %d", waiting, tick)
		}
		if got := client.Await(m).Ticks; got != 100 {
			t.Errorf("it went on to tick %d", got)
		}
	})
}

func TestAHiddenPageStopsASoloMatchAndKeepsUpWithASharedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b := make(chan wire.Datagram, 10_000), make(chan wire.Datagram, 10_000)
		solo := must(behindPipes(0).Play(client.Config{Setup: field("Ann", "")}, client.Ports{}))
		c := client.Config{Setup: field("Ann", "Bo")}
		ann := must(behindPipes(0).Play(c, client.Ports{Link: cable{a, b}}))
		c.Seat = 1
		bo := must(behindPipes(0).Play(c, client.Ports{Link: cable{b, a}}))
		for _, m := range []client.Match{solo, ann, bo} {
			m.Send(client.Hide(true))
			defer client.Await(m)
			defer m.Send(client.Leave{})
		}
		time.Sleep(time.Minute)
		if alone, shared := solo.Status().Tick, ann.Status().Tick; alone > 1 || shared != 100 {
			t.Errorf("they are at ticks %d and %d", alone, shared)
		}
	})
}

// It runs on the real clock, since the goroutines of a dead worker stay behind.
func TestAWorkerThatEndsFailsItsMatchOrItsJob(t *testing.T) {
	var d disk
	m := must(behindPipes(0).Play(client.Config{Setup: field("Ann", "")}, client.Ports{Record: &d}))
	defer m.Send(client.Leave{})
	for m.Status().Tick < 5 {
		time.Sleep(10 * time.Millisecond)
	}
	m.(*proxy).port.Close()
	<-m.Done()
	if s := m.Status(); s.Phase != client.Failed || !errors.Is(s.Err.Err(), worker.ErrStopped) || !d.closed {
		t.Errorf("got %+v; the file is closed: %v", s, d.closed)
	}
	_, err := worker.Remote[int, int](behindPipes(0).Spawn, "unknown").Result(t.Context(), 0)
	if !errors.Is(err, worker.ErrStopped) {
		t.Errorf("an unknown job gives %v", err)
	}
}
