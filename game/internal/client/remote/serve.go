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

// Serve is the worker's side of an [Engine]. It does nothing if the worker was started for something else.
func Serve(name string, port worker.Port, engine client.Engine) {
	worker.Func(resumeJob, func(ctx context.Context, at moment) (setup.Match, error) {
		rec, err := open(at.Record)
		if err != nil {
			return setup.Match{}, err
		}
		return engine.Resume(ctx, rec, at.Tick)
	}).Serve(name, port)
	worker.Func(siegeJob, engine.Siege).Serve(name, port)
	if name == matchTask {
		serveMatch(port, engine)
	}
}

// maxIncoming is how many datagrams may wait for a tick to end.
const maxIncoming = 1024

// server is the worker's end of a match, and the match's [client.Link].
type server struct {
	port     worker.Port
	match    client.Match
	disk     workerDisk
	incoming chan wire.Datagram
	heard    chan struct{} // yields after an intent
	intents  atomic.Int64
	hidden   atomic.Bool

	frame, status []byte // the last that were posted
}

func serveMatch(port worker.Port, engine client.Engine) {
	data, ok := port.Receive()
	if !ok {
		return
	}
	s := &server{
		port:     port,
		disk:     workerDisk{port, make(chan *diskReply, 1)},
		incoming: make(chan wire.Datagram, maxIncoming),
		heard:    make(chan struct{}, 1),
	}
	first := decode(data[1:], new(start))
	if err := s.begin(engine, first); err != nil {
		failed := client.Status{Seat: first.Config.Played(), Phase: client.Failed, Err: msg.Of(err)}
		post(port, statusTag, &update{Status: failed})
		port.Post([]byte{byte(doneTag)})
		return
	}
	go s.report()
	s.listen()
	close(s.heard)
}

func (s *server) begin(engine client.Engine, first *start) (err error) {
	if first.Past != nil {
		if first.Config.Past, err = open(first.Past); err != nil {
			return err
		}
	}
	if first.Replay {
		s.match, err = engine.Replay(first.Config.Past)
		return err
	}
	var ports client.Ports
	if first.Linked {
		ports.Link = s
	}
	if first.Recorded {
		ports.Record = s.disk
	}
	s.match, err = engine.Play(first.Config, ports)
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
			case s.incoming <- *decode(body, new(wire.Datagram)):
			default: // lost, and repeated
			}
		case diskTag:
			s.disk.replies <- decode(body, new(diskReply))
		case intentTag:
			s.obey(body)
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
	}
	s.match.Send(intent)
	s.intents.Add(1)
	select {
	case s.heard <- struct{}{}:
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
		case _, listening = <-s.heard:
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

// postNews leaves the frames for a hidden page in the match's queue, which keeps only the newest.
func (s *server) postNews() {
	// Counted first: to foresee an intent again does no harm, and to miss one does.
	u := update{Intents: int(s.intents.Load())}
	u.Status = s.match.Status()
	for !s.hidden.Load() {
		frame := s.match.NextFrame()
		if frame == nil {
			break
		}
		s.frame = plain.Append(append(s.frame[:0], byte(frameTag)), frame)
		s.match.Recycle(frame)
		s.port.Post(s.frame)
	}
	if status := plain.Append([]byte{byte(statusTag)}, &u); !bytes.Equal(status, s.status) {
		s.status = status
		s.port.Post(status)
	}
}
