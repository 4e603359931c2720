package remote

import (
	"bytes"
	"context"
	"sync/atomic"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Jobs is the worker's side of an [Engine].
func Jobs(engine client.Engine) worker.Table {
	resume := func(ctx context.Context, at moment) (setup.Match, error) {
		rec, err := open(at.Record)
		if err != nil {
			return setup.Match{}, err
		}
		return engine.Resume(ctx, rec, at.Tick)
	}
	return worker.Table{
		resumeJob: worker.Func(resume),
		siegeJob:  worker.Func(engine.Siege),
		matchJob: &server{
			engine:   engine,
			replies:  make(chan *diskCall, 1),
			incoming: make(chan wire.Datagram, maxIncoming),
			wake:     make(chan struct{}, 1),
		},
	}
}

const (
	// maxIncoming is how many datagrams may wait for a tick to end.
	maxIncoming = 1024
	// maxInFlight is how many frames may be on their way. A page that has not acknowledged so many is stalled.
	maxInFlight = 8
)

// server is the worker's end of a match, and the match's [client.Link].
type server struct {
	engine   client.Engine
	port     worker.Port
	match    client.Match
	replies  chan *diskCall
	incoming chan wire.Datagram
	wake     chan struct{} // yields after an intent or an acknowledgement
	intents  atomic.Int64
	inFlight atomic.Int32
	hidden   atomic.Bool

	// The rest is report's own.
	frame, status []byte // the last that were posted
	unseen        bool   // as the match was last told
}

func (s *server) Serve(port worker.Port) {
	data, ok := port.Receive()
	if !ok {
		return
	}
	s.port = port
	first := plain.MustDecode(data[1:], new(start))
	if err := s.begin(first); err != nil {
		failed := client.Status{Seat: first.Config.Played(), Phase: client.Failed, Err: msg.Of(err)}
		post(port, statusTag, &update{Status: failed})
		port.Post([]byte{byte(doneTag)})
		return
	}
	go s.report()
	s.listen()
	close(s.wake)
}

func (s *server) begin(first *start) (err error) {
	if first.Past != nil {
		if first.Config.Past, err = open(first.Past); err != nil {
			return err
		}
	}
	if first.Replay {
		s.match, err = s.engine.Replay(first.Config.Past)
		return err
	}
	var ports client.Ports
	if first.Linked {
		ports.Link = s
	}
	if first.Recorded {
		ports.Record = workerDisk(func(c diskCall) *diskCall {
			post(s.port, diskTag, &c)
			return <-s.replies
		})
	}
	s.match, err = s.engine.Play(first.Config, ports)
	return err
}

func (s *server) Send(d wire.Datagram)           { post(s.port, datagramTag, &d) }
func (s *server) Incoming() <-chan wire.Datagram { return s.incoming }
func (s *server) Close()                         {} // the page does, once the match is done

// listen passes the page's messages on, until the port is closed.
func (s *server) listen() {
	for data, ok := s.port.Receive(); ok; data, ok = s.port.Receive() {
		switch body := data[1:]; tag(data[0]) {
		case datagramTag:
			select {
			case s.incoming <- *plain.MustDecode(body, new(wire.Datagram)):
			default: // lost, and repeated
			}
		case diskTag:
			s.replies <- plain.MustDecode(body, new(diskCall))
		case intentTag:
			s.obey(body)
		case ackTag:
			s.inFlight.Add(-1)
			s.signal()
		}
	}
}

func (s *server) obey(data []byte) {
	intent, err := client.DecodeIntent(data)
	if err != nil {
		panic(err)
	}
	if hide, ok := intent.(client.Hide); ok {
		s.hidden.Store(bool(hide))
	} else {
		s.match.Send(intent)
	}
	s.intents.Add(1)
	s.signal()
}

func (s *server) signal() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// report passes on all that the match yields.
func (s *server) report() {
	files := s.match.Files()
	for listening := true; listening; {
		s.postNews()
		select {
		case <-s.match.Changed():
		case _, listening = <-s.wake:
		case file, more := <-files:
			if more {
				post(s.port, fileTag, &file)
				continue
			}
			files = nil
			s.postNews()
			s.port.Post([]byte{byte(doneTag)})
		}
	}
}

// pageAway reports whether the page is hidden, or stalled as under a prompt.
func (s *server) pageAway() bool { return s.hidden.Load() || s.inFlight.Load() >= maxInFlight }

// postNews leaves the frames for a page that is away in the match's queue, which keeps only
// the newest. It tells the match that nobody sees it, so that a solo one stands still.
func (s *server) postNews() {
	// Counted first: to foresee an intent again does no harm, and to miss one does.
	u := update{Intents: int(s.intents.Load())}
	u.Status = s.match.Status()
	for !s.pageAway() {
		frame := s.match.NextFrame()
		if frame == nil {
			break
		}
		s.frame = plain.Append(append(s.frame[:0], byte(frameTag)), frame)
		s.match.Recycle(frame)
		s.inFlight.Add(1)
		s.port.Post(s.frame)
	}
	if away := s.pageAway(); away != s.unseen {
		s.unseen = away
		s.match.Send(client.Hide(away))
	}
	if status := plain.Append([]byte{byte(statusTag)}, &u); !bytes.Equal(status, s.status) {
		s.status = status
		s.port.Post(status)
	}
}
