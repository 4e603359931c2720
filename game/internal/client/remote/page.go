package remote

import (
	"context"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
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
func (e Engine) Resume(ctx context.Context, rec *record.Match, tick fixed.Tick) (s setup.Match, err error) {
	err = worker.Call(ctx, e.Spawn(resumeJob), moment{rec.Bytes(), tick}, func(result setup.Match) { s = result })
	return s, err
}

// Siege implements [client.Engine].
func (e Engine) Siege(ctx context.Context, field setup.Match) (s client.Siege, err error) {
	err = worker.Call(ctx, e.Spawn(siegeJob), field, func(result client.Siege) { s = result })
	return s, err
}

// proxy is the page's end of a match in a worker.
type proxy struct {
	*client.Feed
	port worker.Port
	link client.Link // or nil
	disk pageDisk
	left chan struct{} // closed by the intent to leave
	quit func()

	mu sync.Mutex
	// unheard are the intents that the newest status does not know of, and heard counts those before them.
	unheard []client.Intent
	heard   int
}

func (e Engine) open(s *start, first client.Status, ports client.Ports) *proxy {
	p := &proxy{Feed: client.NewFeed(first), port: e.Spawn(matchTask), link: ports.Link, left: make(chan struct{})}
	p.disk.sink = ports.Record
	p.quit = sync.OnceFunc(func() { close(p.left) })
	post(p.port, startTag, s)
	stop := e.Visibility(func(hidden bool) { p.Send(client.Hide(hidden)) })
	go p.receive()
	go func() {
		p.forwardDatagrams()
		<-p.left
		stop()
		p.port.Close()
	}()
	return p
}

// Send shows in the status at once what [client.Status.Foresee] can tell of an intent.
func (p *proxy) Send(intent client.Intent) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unheard = append(p.unheard, intent)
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

func (p *proxy) receive() {
	for data, ok := p.port.Receive(); ok; data, ok = p.port.Receive() {
		switch body := data[1:]; tag(data[0]) {
		case datagramTag:
			p.link.Send(*decode(body, new(wire.Datagram)))
		case frameTag:
			p.Show(decode(body, p.Blank()))
		case statusTag:
			p.adopt(decode(body, new(update)))
		case fileTag:
			p.Hand(*decode(body, new(client.File)))
		case diskTag:
			call := decode(body, new(diskCall))
			go func() { post(p.port, diskTag, p.disk.do(call)) }() // a slow disk must hold no datagram up
		case doneTag:
			go p.finish()
		}
	}
}

// adopt takes a status over, and foresees again the intents that crossed it on the way.
func (p *proxy) adopt(u *update) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unheard, p.heard = p.unheard[u.Intents-p.heard:], u.Intents
	for _, intent := range p.unheard {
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
