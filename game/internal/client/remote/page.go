package remote

import (
	"context"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Engine is a [client.Engine] that runs each world in a worker of its own.
type Engine struct {
	Spawn func(name string) worker.Port
	// Visibility has a match told whether the page is hidden, now and at each change, until it calls stop.
	Visibility func(tell func(hidden bool)) (stop func())
}

// Play implements [client.Engine].
func (e Engine) Play(c client.Config, ports client.Ports) (client.Match, error) {
	s := start{Config: c, Linked: ports.Link != nil, Recorded: ports.Record != nil}
	if c.Past != nil {
		s.Config.Past, s.Past = nil, c.Past.Bytes()
	}
	return e.open(&s, client.Status{Seat: c.Played(), Speed: c.Setup.FirstSpeed()}, ports), nil
}

// Replay implements [client.Engine].
func (e Engine) Replay(rec *record.Match) (client.Match, error) {
	return e.open(&start{Past: rec.Bytes(), Replay: true}, client.ReplayStatus(rec), client.Ports{}), nil
}

// Resume implements [client.Engine].
func (e Engine) Resume(ctx context.Context, rec *record.Match, tick fixed.Tick) (setup.Match, error) {
	return worker.Remote[moment, setup.Match](e.Spawn, resumeJob).Result(ctx, moment{rec.Bytes(), tick})
}

// Siege implements [client.Engine].
func (e Engine) Siege(ctx context.Context, field setup.Match) (client.Siege, error) {
	return worker.Remote[setup.Match, client.Siege](e.Spawn, siegeJob).Result(ctx, field)
}

// proxy is the page's end of a match in a worker.
type proxy struct {
	*client.Feed
	port worker.Port
	link client.Link // or nil
	quit context.CancelFunc

	mu sync.Mutex
	// inFlight are the intents that the newest status does not know of, and delivered counts those before them.
	inFlight  []client.Intent
	delivered int
}

func (e Engine) open(s *start, first client.Status, ports client.Ports) *proxy {
	left, quit := context.WithCancel(context.Background())
	p := &proxy{Feed: client.NewFeed(first), port: e.Spawn(matchJob), link: ports.Link, quit: quit}
	post(p.port, startTag, s)
	stop := e.Visibility(func(hidden bool) { p.Send(client.Hide(hidden)) })
	go p.receive(&pageDisk{sink: ports.Record})
	go func() {
		p.forwardDatagrams()
		<-left.Done()
		stop()
		p.port.Close()
	}()
	return p
}

// Send shows in the status at once what [client.Status.Foresee] can tell of an intent.
func (p *proxy) Send(intent client.Intent) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inFlight = append(p.inFlight, intent)
	p.Update(func(s *client.Status) { s.Foresee(intent) })
	p.port.Post(client.AppendIntent([]byte{byte(intentTag)}, intent))
	switch intent.(type) {
	case client.Leave, client.StepOut:
		p.quit()
	}
}

// forwardDatagrams returns when the match is done.
func (p *proxy) forwardDatagrams() {
	var incoming <-chan wire.Datagram
	if p.link != nil {
		incoming = p.link.Incoming()
	}
	for {
		select {
		case d := <-incoming:
			post(p.port, datagramTag, &d)
		case <-p.Done():
			return
		}
	}
}

// receive passes the worker's messages on. If they end before the match is done, it has failed.
func (p *proxy) receive(disk *pageDisk) {
	var calls sync.WaitGroup
	done := false
	for data, ok := p.port.Receive(); ok; data, ok = p.port.Receive() {
		switch body := data[1:]; tag(data[0]) {
		case datagramTag:
			p.link.Send(*plain.MustDecode(body, new(wire.Datagram)))
		case frameTag:
			p.Show(plain.MustDecode(body, p.Blank()))
			p.port.Post([]byte{byte(ackTag)})
		case statusTag:
			p.adopt(plain.MustDecode(body, new(update)))
		case fileTag:
			p.Deliver(*plain.MustDecode(body, new(client.File)))
		case diskTag:
			call := plain.MustDecode(body, new(diskCall))
			calls.Go(func() { post(p.port, diskTag, disk.do(call)) }) // a slow disk must hold no datagram up
		case doneTag:
			done = true
			go p.finish()
		}
	}
	if done {
		return
	}
	p.Update(func(s *client.Status) { s.Phase, s.Err = client.Failed, msg.Of(worker.ErrStopped) })
	calls.Wait()
	if disk.open {
		_ = disk.file.Close() // it holds a record that is cut short, from which the match can go on
	}
	p.finish()
}

// adopt takes a status over, and foresees again the intents that crossed it on the way.
func (p *proxy) adopt(u *update) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inFlight, p.delivered = p.inFlight[u.Intents-p.delivered:], u.Intents
	for _, intent := range p.inFlight {
		u.Status.Foresee(intent)
	}
	p.Update(func(s *client.Status) { *s = u.Status })
}

func (p *proxy) finish() {
	if p.link != nil {
		p.link.Close()
	}
	p.Finish()
}
