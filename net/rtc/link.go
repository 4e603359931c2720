package rtc

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	connectTimeout = 20 * time.Second
	// maxBuffered is the most bytes to leave with a channel unsent.
	maxBuffered = 256 << 10
	// maxQueued is the most signals or messages that wait for one link.
	maxQueued = 256
)

// A signal is one of these words, then a session description or a candidate.
const (
	offerSignal     = "offer "
	answerSignal    = "answer "
	candidateSignal = "candidate "
)

// IsOffer reports whether a signal is the one that opens a link.
func IsOffer(signal string) bool { return strings.HasPrefix(signal, offerSignal) }

var (
	errNoRoute = errors.New("no direct connection could be made; a firewall may be blocking UDP")
	errLost    = errors.New("the connection was lost")
)

// ErrClosed is why a link goes down when the other side ends it in good order.
var ErrClosed = errors.New("the other side closed the connection")

// link is the connection to one peer. Its own goroutine sets it up and tears it
// down; pion's callbacks only pass values to that.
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

	conn              *webrtc.PeerConnection
	packets, messages *webrtc.DataChannel // safe to use once up
	up                atomic.Bool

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
	var config webrtc.Configuration
	if l.mesh.servers != nil {
		for _, s := range l.mesh.servers() {
			config.ICEServers = append(config.ICEServers, webrtc.ICEServer{URLs: s.URLs, Username: s.Username, Credential: s.Password})
		}
	}
	conn, err := l.mesh.api.NewPeerConnection(config)
	if err != nil {
		l.fail(err)
		return fmt.Errorf("WebRTC is not available: %w", err)
	}
	l.conn = conn
	var pump sync.WaitGroup
	if err = l.prepare(); err == nil && calling {
		err = l.describe(offerSignal)
	}

	timeout := time.After(connectTimeout)
	for channels := 0; err == nil; {
		select {
		case signal := <-l.signals:
			err = l.accept(signal)
		case candidate := <-l.candidates:
			l.mesh.signal(l.peer, candidateSignal+candidate)
		case <-l.opened:
			if channels++; channels == 2 {
				timeout = nil
				l.up.Store(true)
				l.mesh.emit(Event{Kind: Up, Peer: l.peer})
				pump.Go(l.pump)
			}
		case <-timeout:
			err = errNoRoute
		case <-l.ctx.Done():
			err = context.Cause(l.ctx)
		}
	}
	l.up.Store(false)
	l.fail(err)
	pump.Wait()
	_ = conn.Close() // err is the better reason
	return err
}

// prepare makes the two channels. Both sides make them, under fixed ids, so
// there is nothing to negotiate.
func (l *link) prepare() (err error) {
	l.packets, err = l.channel("packets", &webrtc.DataChannelInit{ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0))}, l.takePacket)
	if err != nil {
		return err
	}
	l.messages, err = l.channel("messages", &webrtc.DataChannelInit{ID: new(uint16(1))}, l.takeChunk)
	if err != nil {
		return err
	}
	l.messages.SetBufferedAmountLowThreshold(maxBuffered / 2)
	l.messages.OnBufferedAmountLow(func() {
		select {
		case l.drained <- struct{}{}:
		default:
		}
	})
	l.conn.OnICECandidate(func(c *webrtc.ICECandidate) {
		if c != nil {
			enqueue(l, l.candidates, c.ToJSON().Candidate)
		}
	})
	l.conn.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch {
		case state == webrtc.PeerConnectionStateClosed:
			l.fail(ErrClosed)
		case state != webrtc.PeerConnectionStateFailed:
		case l.up.Load():
			l.fail(errLost)
		default:
			l.fail(errNoRoute)
		}
	})
	return nil
}

func (l *link) channel(label string, init *webrtc.DataChannelInit, take func([]byte)) (*webrtc.DataChannel, error) {
	init.Negotiated = new(true)
	channel, err := l.conn.CreateDataChannel(label, init)
	if err != nil {
		return nil, err
	}
	receiveBytes(channel)
	channel.OnOpen(sync.OnceFunc(func() { l.opened <- struct{}{} }))
	channel.OnClose(func() { l.fail(ErrClosed) })
	channel.OnMessage(func(m webrtc.DataChannelMessage) { take(m.Data) })
	return channel, nil
}

// describe makes our offer or answer, and sends it.
func (l *link) describe(kind string) (err error) {
	var description webrtc.SessionDescription
	if kind == offerSignal {
		description, err = l.conn.CreateOffer(nil)
	} else {
		description, err = l.conn.CreateAnswer(nil)
	}
	if err == nil {
		err = l.conn.SetLocalDescription(description)
	}
	if err != nil {
		return fmt.Errorf("cannot set up WebRTC: %w", err)
	}
	l.described.Store(new(sha256.Sum256([]byte(kind + description.SDP))))
	l.mesh.signal(l.peer, kind+description.SDP)
	return nil
}

func (l *link) accept(signal string) error {
	if candidate, ok := strings.CutPrefix(signal, candidateSignal); ok {
		// One that is unusable here, such as a browser's mDNS name, is no
		// failure: that side's own checks will show us its address.
		_ = l.conn.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate, SDPMLineIndex: new(uint16(0))})
		return nil
	}
	if !l.heard.CompareAndSwap(nil, new(sha256.Sum256([]byte(signal)))) {
		return errors.New("the other side described its connection twice")
	}
	description := webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: strings.TrimPrefix(signal, answerSignal)}
	if IsOffer(signal) {
		description = webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: signal[len(offerSignal):]}
	}
	if err := l.conn.SetRemoteDescription(description); err != nil {
		return fmt.Errorf("the other side's WebRTC description is unusable: %w", err)
	}
	if IsOffer(signal) {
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
				if !l.awaitRoom() || l.messages.Send(chunk) != nil {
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
	for l.messages.BufferedAmount() > maxBuffered {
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
