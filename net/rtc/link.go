package rtc

import (
	"context"
	"crypto/sha256"
	"math/bits"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// stateTimeout is how long a link may stay in one state. Only the seconds that the program is awake count.
	stateTimeout = 20 * time.Second
	// batchTime is how long a signal waits for others to travel with. Each TCP segment is one more that may be lost.
	batchTime = 15 * time.Millisecond
	maxBatch  = 4 << 10 // bytes, after which they go at once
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

// State is how far a link has come.
type State uint32

// The states, in order.
const (
	Signalling  State = iota // signalling: the other side has not sent its description
	Checking                 // ICE checks: both ends look for a way between them
	Handshaking              // they have found one, and shake hands for DTLS and SCTP
	Open
)

// Why a link goes down.
const (
	ErrUnanswered msg.Code = "rtc.unanswered" // the other side has never sent its description
	ErrNoRoute    msg.Code = "rtc.no_route"   // it has, but cannot be reached
	ErrClosed     msg.Code = "rtc.closed"     // it has ended the link in good order
	errLost       msg.Code = "rtc.lost"
)

// failures are why a link has come no further than a state.
var failures = [...]msg.Code{Signalling: ErrUnanswered, Checking: ErrNoRoute, Handshaking: "rtc.lossy", Open: errLost}

// connectionEvents are what a connection, pion's or the browser's, calls. None blocks.
type connectionEvents struct {
	candidate func(string)
	// The whole connection's state, and that of its ICE, as the standard names them.
	state, iceState func(string)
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
	state             atomic.Uint32
	unsent            []string // parts of a signal

	// What the two sides signalled, for [Mesh.Binding].
	localDigest, remoteDigest atomic.Pointer[[sha256.Size]byte]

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
		l.fail(msg.Error("rtc.behind"))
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
		state:     l.onStateChange,
		iceState: func(state string) {
			if state == "connected" || state == "completed" {
				l.reach(Handshaking)
			}
		},
	})
	if err != nil {
		l.fail(err)
		return msg.Wrap(err, "rtc.unavailable")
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
	var batchDue <-chan time.Time
	seconds := time.NewTicker(time.Second)
	defer seconds.Stop()
	state, waited := Signalling, time.Duration(0)
	for channels := 0; err == nil; {
		if len(l.unsent) > 0 && batchDue == nil {
			batchDue = time.After(batchTime)
		}
		select {
		case signal := <-l.signals:
			err = l.accept(signal)
		case candidate := <-l.candidates:
			l.unsent = append(l.unsent, candidateSignal+candidate)
		case <-batchDue:
			batchDue = nil
			l.sendSignals()
		case <-l.opened:
			channels++
			if channels == 2 {
				seconds.Stop()
				l.reach(Open)
				l.up.Store(true)
				l.mesh.emit(Event{Kind: Up, Peer: l.peer})
				pump.Go(l.pump)
			}
		case <-seconds.C:
			waited += time.Second
			if reached := l.reached(); reached != state {
				state, waited = reached, 0
			} else if waited >= stateTimeout {
				err = failures[state]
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
		for size := 0; n < len(l.unsent) && size < maxBatch; n++ {
			size += len(l.unsent[n])
		}
		l.mesh.signal(l.peer, strings.Join(l.unsent[:n], partSeparator))
		l.unsent = l.unsent[n:]
	}
}

// reach notes a state. Their callbacks may overtake each other, so each has a bit.
func (l *link) reach(s State) { l.state.Or(1 << s >> 1) }

func (l *link) reached() State { return State(bits.Len32(l.state.Load())) }

func (l *link) onStateChange(state string) {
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
		return msg.Wrap(err, "rtc.set_up")
	}
	l.localDigest.Store(new(sha256.Sum256([]byte(kind + sdp))))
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
	if !l.remoteDigest.CompareAndSwap(nil, new(sha256.Sum256([]byte(signal)))) {
		return msg.Error("rtc.described_twice")
	}
	sdp, offer := strings.CutPrefix(signal, offerSignal)
	if err := l.conn.accept(offer, strings.TrimPrefix(sdp, answerSignal)); err != nil {
		return msg.Wrap(err, "rtc.unusable")
	}
	l.reach(Checking)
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
		l.fail(msg.Wrap(err, "rtc.malformed"))
	}
	for _, message := range messages {
		l.mesh.emit(Event{Kind: Message, Peer: l.peer, Data: message})
	}
}
