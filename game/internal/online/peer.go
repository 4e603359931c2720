package online

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// seatTimeout limits the wait for a seat, beyond the time that a link may take.
const seatTimeout = 40 * time.Second

var errHostLeft = errors.New("the host has closed the lobby")

// peer is a session's goroutine, and all that only it touches.
type peer struct {
	session *Session
	player  Player
	hub     *signaling.Conn
	mesh    *rtc.Mesh
	guest   *lobby.Guest
	room    *lobby.Room // nil unless hosting
	view    View

	stopServing func() // nil unless hosting

	setup  match.Setup      // the content, unpacked
	past   *match.Recording // a host's, of a saved match
	digest [sha256.Size]byte
	called map[wire.Peer]bool
	link   *link // once started
}

func newPeer(s *Session, hub *signaling.Conn, player Player) *peer {
	return &peer{
		session: s, player: player, hub: hub, view: s.View(), called: map[wire.Peer]bool{},
		mesh:  rtc.New(rtc.Config{Signal: hub.Send, Loopback: hub.Loopback}),
		guest: lobby.NewGuest(match.Version(), hub.Self, player.Name),
	}
}

func (p *peer) run(ctx context.Context) {
	if err := p.gather(ctx); err != nil {
		p.disconnect()
		p.view.Phase, p.view.Err = Failed, err
		p.session.publish(p.view)
		return
	}
	context.AfterFunc(ctx, p.view.Match.Leave)
	p.carry()
	p.disconnect()
	close(p.link.closed)
}

func (p *peer) disconnect() {
	p.mesh.Close()
	p.hub.Close()
	if p.stopServing != nil {
		p.stopServing()
	}
}

// gather handles the lobby's events until the match starts.
func (p *peer) gather(ctx context.Context) error {
	p.call(wire.Host)
	timeout := time.After(seatTimeout)
	for {
		if err := p.update(); err != nil || p.link != nil {
			return err
		}
		select {
		case event, open := <-p.hub.Events():
			if !open {
				return errHostLeft
			}
			p.onSignal(event)
		case event := <-p.mesh.Events():
			if err := p.onLink(event); err != nil {
				return err
			}
		case f := <-p.session.requests:
			p.note(f(p))
		case <-timeout:
			if p.view.Phase == Connecting {
				return errors.New("the host does not answer")
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// carry passes the match its packets until it needs them no more. Losing the hub
// or the host no longer matters, and a host still answers those who come late.
func (p *peer) carry() {
	for signals := p.hub.Events(); ; {
		select {
		case packet := <-p.mesh.Packets():
			p.link.deliver(packet)
		case event, open := <-signals:
			if open {
				p.onSignal(event)
			} else {
				signals = nil
			}
		case event := <-p.mesh.Events():
			if p.room != nil {
				p.onGuestLink(event)
				p.post()
			}
		case <-p.link.closing:
			return
		}
	}
}

func (p *peer) note(err error) {
	if p.view.Notice = ""; err != nil {
		p.view.Notice = err.Error()
	}
}

func (p *peer) onSignal(e signaling.Event) {
	switch {
	case !e.Left:
		p.mesh.Signal(e.From, e.Signal)
	case p.link == nil || !p.link.has(e.From):
		p.mesh.Hangup(e.From)
	}
}

func (p *peer) onGuestLink(e rtc.Event) {
	switch e.Kind {
	case rtc.Message:
		if err := p.room.Receive(e.Peer, e.Data); err != nil {
			p.note(fmt.Errorf("turned a guest away: %w", err))
		}
	case rtc.Down:
		p.room.Leave(e.Peer)
	case rtc.Up:
	}
}

func (p *peer) onLink(e rtc.Event) error {
	switch {
	case p.room != nil:
		p.onGuestLink(e)
	case e.Peer != wire.Host:
	case e.Kind == rtc.Message:
		return p.guest.Receive(e.Data)
	case e.Kind == rtc.Down && errors.Is(e.Err, rtc.ErrClosed):
		return errHostLeft
	case e.Kind == rtc.Down:
		return fmt.Errorf("cannot reach the host: %w", e.Err)
	}
	return nil
}

// update lets the lobby's state machines act on what has happened, and shows the outcome.
func (p *peer) update() error {
	for again := true; again; again = p.post() {
		if err := p.observe(); err != nil {
			return err
		}
		p.react()
	}
	if err := p.observe(); err != nil {
		return err
	}
	if p.view.Started {
		if err := p.start(); err != nil {
			return err
		}
	}
	p.session.publish(p.view)
	return nil
}

// post carries the lobby's messages. It reports whether the host's own guest,
// whose letters need no network, got any.
func (p *peer) post() (delivered bool) {
	for _, data := range p.guest.Outgoing() {
		if p.room == nil {
			p.mesh.SendMessage(wire.Host, data)
		} else if err := p.room.Receive(wire.Host, data); err != nil {
			panic(fmt.Sprint("online: the room refused its host: ", err))
		}
	}
	if p.room == nil {
		return false
	}
	for _, letter := range p.room.Outgoing() {
		if letter.To != wire.Host {
			p.mesh.SendMessage(letter.To, letter.Data)
		} else if err := p.guest.Receive(letter.Data); err != nil {
			panic(fmt.Sprint("online: the host refused its room: ", err))
		}
		delivered = delivered || letter.To == wire.Host
	}
	return delivered
}

// observe brings the view up to what the guest has heard.
func (p *peer) observe() (err error) {
	if content, digest := p.guest.Content(); digest != p.digest {
		if p.setup, err = unpack(content); err != nil {
			return err
		}
		p.digest, p.view.Map, p.view.Rules = digest, p.setup.Map, p.setup.Rules
	}
	if state := p.guest.State(); len(state.Seats) > 0 {
		p.view.Phase, p.view.State, p.view.Self = InLobby, state, state.SeatOf(p.hub.Self)
	}
	return nil
}

// react links up with the others in the room, and plays a bot's part.
func (p *peer) react() {
	if p.view.Phase != InLobby || p.view.Started {
		return
	}
	for _, seat := range p.view.Seats {
		if seat.Kind == lobby.Person {
			p.call(seat.Peer)
		}
	}
	p.guest.ReportLinks(p.mesh.Linked)
	switch {
	case p.player.Bot == 0:
	case p.room == nil && !p.view.Seats[p.view.Self].Ready:
		p.guest.SetReady(true)
	case p.room != nil && p.room.State().Full() && p.room.State().Obstacle() == nil:
		p.note(p.room.Start())
	}
}

// call opens a link if that falls to this peer: the newer of two calls the older.
func (p *peer) call(other wire.Peer) {
	if other < p.hub.Self && !p.called[other] {
		p.called[other] = true
		p.mesh.Call(other)
	}
}

func (p *peer) start() error {
	c := match.Config{
		Setup: p.setup, Seat: order.Seat(p.view.Self),
		Bot: p.player.Bot, InjectDesync: p.player.InjectDesync, Past: p.past,
	}
	c.Setup.Seats = matchSeats(p.view.State)
	link := newLink(p.mesh, p.view.State, p.view.Self)
	runner, err := match.Start(c, match.Options{Link: link, Headless: p.player.Bot != 0, Record: p.player.Record})
	if err != nil {
		return fmt.Errorf("cannot start the match: %w", err)
	}
	p.link, p.view.Phase, p.view.Match = link, Started, runner
	return nil
}
