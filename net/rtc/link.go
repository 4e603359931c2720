package rtc

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// stageTime is how long a link may stay at one stage. Only the seconds that the program is awake count.
	stageTime = 20 * time.Second
	// gatherTime is how long a signal waits for others to travel with. Each TCP segment is one more that may be lost.
	gatherTime = 15 * time.Millisecond
	maxBundle  = 4 << 10 // bytes, after which they go at once
	// maxBuffered is the most bytes to leave with a channel unsent.
	maxBuffered = 256 << 10
	lowBuffered = maxBuffered / 2
	// maxQueued is the most signals or messages that wait for one link.
	maxQueued = 256
)

// A signal has one or more parts: one of these words, then a session description or a candidate.
const (
	offerSignal     = "offer "
	answerSignal    = "answer "
	candidateSignal = "candidate "
	partSeparator   = "\f"
)

// IsOffer reports whether a signal is the one that opens a link.
func IsOffer(signal string) bool { return strings.HasPrefix(signal, offerSignal) }

// Stage is how far a link has come.
type Stage uint32

// The stages, in order.
const (
	Calling  Stage = iota // the other side has not described its end
	Routing               // both ends look for a way between them
	Securing              // they have found one, and shake hands
	Open
)

// ErrUnanswered is why a link goes down whose other side has never described its end.
var ErrUnanswered = errors.New("the other side does not answer")

// ErrNoRoute is why a link goes down whose other side has answered, but cannot be reached.
var ErrNoRoute = errors.New("no direct connection could be made; a firewall may be blocking UDP")

var errLost = errors.New("the connection was lost")

// failures are why a link has come no further than a stage.
var failures = [...]error{
	Calling:  ErrUnanswered,
	Routing:  ErrNoRoute,
	Securing: errors.New("the connection loses too many packets"),
	Open:     errLost,
}

// ErrClosed is why a link goes down when the other side ends it in good order.
var ErrClosed = errors.New("the other side closed the connection")

// connectionEvents are what a connection, pion's or the browser's, calls. None blocks.
type connectionEvents struct {
	candidate func(string)
	// The whole connection's state, and that of its ICE, as the standard names them.
	state, route func(string)
}

// channelKind is all that the two sides must agree on. Both make each channel, so there is nothing to negotiate.
type channelKind struct {
	label    string
	id       uint16
	reliable bool
}

// channelEvents are what a channel calls. Only a reliable one's received may block.
type channelEvents struct {
	opened, closed func()
	drained        func() // to lowBuffered
	received       func([]byte)
}

// link is the connection to one peer. Its own goroutine sets it up and tears it
// down; the callbacks only pass values to that.
type link struct {
	mesh *Mesh
	peer wire.Peer
	ctx  context.Context
	fail context.CancelCauseFunc

	signals    chan string // from the peer
	candidates chan string // ours, to send after our description
	opened     chan struct{}
	outbox     chan []byte
	drained    chan struct{}

	conn              *connection
	packets, messages channel // safe to use once up
	up                atomic.Bool
	stage             atomic.Uint32
	unsent            []string // parts of a signal

	// What the two sides signalled, for [Mesh.Binding].
	described, heard atomic.Pointer[[sha256.Size]byte]

	joining sync.Mutex
	joiner  wire.Joiner
}

func newLink(m *Mesh, peer wire.Peer) *link {
	l := &link{
		mesh: m, peer: peer,
		signals: make(chan string, maxQueued), candidates: make(chan string, maxQueued),
		opened: make(chan struct{}, 2), outbox: make(chan []byte, maxQueued), drained: make(chan struct{}, 1),
	}
	l.ctx, l.fail = context.WithCancelCause(m.ctx)
	return l
}

// enqueue fails the link rather than wait for room.
func enqueue[T any](l *link, queue chan<- T, item T) {
	select {
	case queue <- item:
	default:
		l.fail(errors.New("the connection is too far behind"))
	}
}

// run is the link's life. It returns why that ended.
func (l *link) run(calling bool) error {
	var servers []Server
	if l.mesh.servers != nil {
		servers = l.mesh.servers()
	}
	conn, err := l.mesh.engine.connect(servers, connectionEvents{
		candidate: func(candidate string) { enqueue(l, l.candidates, candidate) },
		state:     l.follow,
		route: func(state string) {
			if state == "connected" || state == "completed" {
				l.reach(Securing)
			}
		},
	})
	if err != nil {
		l.fail(err)
		return fmt.Errorf("WebRTC is not available: %w", err)
	}
	l.conn = conn
	if err = l.prepare(); err == nil && calling {
		err = l.describe(offerSignal)
	}
	var pump sync.WaitGroup
	if err == nil {
		err = l.serve(&pump)
	}
	l.up.Store(false)
	l.fail(err)
	pump.Wait()
	conn.close()
	return err
}

// serve passes signals until the link fails. It gives up on a set-up that stops getting on.
func (l *link) serve(pump *sync.WaitGroup) (err error) {
	var gathered <-chan time.Time
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	stage, waited := Calling, time.Duration(0)
	for channels := 0; err == nil; {
		if len(l.unsent) > 0 && gathered == nil {
			gathered = time.After(gatherTime)
		}
		select {
		case signal := <-l.signals:
			err = l.accept(signal)
		case candidate := <-l.candidates:
			l.unsent = append(l.unsent, candidateSignal+candidate)
		case <-gathered:
			gathered = nil
			l.sendSignals()
		case <-l.opened:
			if channels++; channels == 2 {
				seconds.Stop()
				l.reach(Open)
				l.up.Store(true)
				l.mesh.emit(Event{Kind: Up, Peer: l.peer})
				pump.Go(l.pump)
			}
		case <-seconds.C:
			waited += time.Second
			if reached := l.reached(); reached != stage {
				stage, waited = reached, 0
			} else if waited >= stageTime {
				err = failures[stage]
			}
		case <-l.ctx.Done():
			err = context.Cause(l.ctx)
		}
	}
	return err
}

func (l *link) sendSignals() {
	for len(l.unsent) > 0 {
		n := 0
		for size := 0; n < len(l.unsent) && size < maxBundle; n++ {
			size += len(l.unsent[n])
		}
		l.mesh.signal(l.peer, strings.Join(l.unsent[:n], partSeparator))
		l.unsent = l.unsent[n:]
	}
}

// reach notes a stage. Their callbacks may overtake each other, so each has a bit.
func (l *link) reach(s Stage) { l.stage.Or(1 << s >> 1) }

func (l *link) reached() Stage { return Stage(bits.Len32(l.stage.Load())) }

func (l *link) follow(state string) {
	switch state {
	case "closed":
		l.fail(ErrClosed)
	case "failed":
		l.fail(failures[l.reached()])
	}
}

// prepare makes the two channels.
func (l *link) prepare() (err error) {
	l.packets, err = l.open(channelKind{label: "packets", id: 0}, l.takePacket)
	if err == nil {
		l.messages, err = l.open(channelKind{label: "messages", id: 1, reliable: true}, l.takeChunk)
	}
	return err
}

func (l *link) open(kind channelKind, take func([]byte)) (channel, error) {
	return l.conn.open(kind, channelEvents{
		opened:   sync.OnceFunc(func() { l.opened <- struct{}{} }),
		closed:   func() { l.fail(ErrClosed) },
		received: take,
		drained: func() {
			select {
			case l.drained <- struct{}{}:
			default:
			}
		},
	})
}

// describe makes our offer or answer, and sends it.
func (l *link) describe(kind string) error {
	sdp, err := l.conn.describe(kind == offerSignal)
	if err != nil {
		return fmt.Errorf("cannot set up WebRTC: %w", err)
	}
	l.described.Store(new(sha256.Sum256([]byte(kind + sdp))))
	l.unsent = append(l.unsent, kind+sdp)
	return nil
}

func (l *link) accept(signal string) error {
	for part := range strings.SplitSeq(signal, partSeparator) {
		if err := l.acceptPart(part); err != nil {
			return err
		}
	}
	return nil
}

func (l *link) acceptPart(signal string) error {
	if candidate, ok := strings.CutPrefix(signal, candidateSignal); ok {
		// One that is unusable here, such as a browser's mDNS name, is no
		// failure: that side's own checks will show us its address.
		_ = l.conn.addCandidate(candidate)
		return nil
	}
	if !l.heard.CompareAndSwap(nil, new(sha256.Sum256([]byte(signal)))) {
		return errors.New("the other side described its connection twice")
	}
	sdp, offer := strings.CutPrefix(signal, offerSignal)
	if err := l.conn.accept(offer, strings.TrimPrefix(sdp, answerSignal)); err != nil {
		return fmt.Errorf("the other side's WebRTC description is unusable: %w", err)
	}
	l.reach(Routing)
	if offer {
		return l.describe(answerSignal)
	}
	return nil
}

// pump feeds the reliable channel no faster than it drains.
func (l *link) pump() {
	var splitter wire.Splitter
	for {
		select {
		case message := <-l.outbox:
			for _, chunk := range splitter.Split(message) {
				if !l.awaitRoom() || l.messages.send(chunk) != nil {
					l.fail(errLost)
					return
				}
			}
		case <-l.ctx.Done():
			return
		}
	}
}

func (l *link) awaitRoom() bool {
	for l.messages.buffered() > maxBuffered {
		select {
		case <-l.drained:
		case <-l.ctx.Done():
			return false
		}
	}
	return true
}

func (l *link) takePacket(data []byte) {
	select {
	case l.mesh.packets <- Packet{From: l.peer, Data: data}:
	default:
	}
}

func (l *link) takeChunk(chunk []byte) {
	l.joining.Lock()
	defer l.joining.Unlock()
	messages, err := l.joiner.Join(chunk)
	if err != nil {
		l.fail(fmt.Errorf("malformed message: %w", err))
	}
	for _, message := range messages {
		l.mesh.emit(Event{Kind: Message, Peer: l.peer, Data: message})
	}
}
