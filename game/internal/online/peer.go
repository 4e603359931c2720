package online

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

// entryPatience limits the wait to be let in, beyond the time that a link may take.
const entryPatience = 40 * time.Second

var (
	errHostLeft = errors.New("the host has closed the lobby")
	errNotLetIn = errors.New("the connection ended before the host let you in: try again")
)

// peer is a session's goroutine, and all that only it touches.
type peer struct {
	*switchboard
	session *Session
	player  Player
	view    View
	key     ed25519.PrivateKey // nil until chosen
	door    *door              // on a LAN; nil in a browser, and for a spectator
	venue   venue

	// The way in: a hub, its address, and the line to its host. On a peer's own
	// hub, the line is that of the first member to call, if it waits for one.
	entrance *signaling.Conn
	address  string
	entry    *line
	patience time.Duration // to be let in

	gatekeeper
	gathering // until the start
	playing   // from then on
	mending
}

func newPeer(s *Session, entrance *signaling.Conn, player Player) *peer {
	return &peer{
		switchboard: newSwitchboard(entrance.Loopback), session: s, player: player, entrance: entrance,
		patience: entryPatience, mending: mending{dialed: make(chan dialed)}, gathering: newGathering(),
		gatekeeper: gatekeeper{gate: player.returning.gate},
	}
}

func (p *peer) name() string { return lobby.CleanName(cmp.Or(p.ticket.Name, p.player.Name)) }

// run is the session from its first line to its last. Its error is why no match started.
func (p *peer) run(ctx context.Context) error {
	p.plug(p.entrance)
	if p.entrance != p.ownHub() {
		p.entry = p.call(route{hub: p.entrance, peer: wire.Host})
	}

	err := p.loop(ctx)
	p.close()
	p.door.close()
	if p.link != nil {
		p.keeper.close(p.ticket, p.link.spent())
		close(p.link.closed)
	}
	return err
}

func (p *peer) loop(ctx context.Context) error {
	sweeps := time.NewTicker(sweepEvery)
	defer sweeps.Stop()
	entering, leaving := time.After(p.patience), ctx.Done()
	var closing <-chan struct{}
	for err := error(nil); ; {
		if p.link == nil && err == nil {
			err = p.gather()
		}
		if p.link != nil {
			closing = p.link.closing
		} else if err != nil {
			return err
		}

		select {
		case packet := <-p.mesh.Packets():
			p.onPacket(packet)
		case event := <-p.mesh.Events():
			err = p.onLine(event)
		case event := <-p.incoming:
			err = p.onHub(event)
		case signal := <-p.outgoing:
			p.signal(signal, p.self)
		case d := <-p.dialed:
			p.onDialed(d)
		case <-sweeps.C:
			p.sweep(time.Now())
		case f := <-p.session.requests:
			f(p)
		case <-entering:
			if p.view.Phase == Connecting {
				err = fmt.Errorf("%s does not answer", p.address)
			}
		case <-leaving:
			if leaving, err = nil, ctx.Err(); p.link != nil {
				p.link.runner.Leave()
			}
		case <-closing:
			return nil
		}
	}
}

func (p *peer) note(err error) {
	if p.view.Notice = ""; err != nil {
		p.view.Notice = err.Error()
	}
}

// The handlers' errors end a session that has no match yet. Once it has one,
// losing the way in or the host no longer matters.

func (p *peer) onHub(e hubEvent) error {
	r := route{hub: e.hub, peer: e.From}
	switch {
	case e.closed:
		if p.unplug(e.hub); e.hub == p.entrance {
			return p.onEntranceClosed()
		}
	case !e.Left:
		p.take(r, e.Signal)
		if l := p.byRoute(r); l != nil {
			l.origin = e.Origin
		}
	default:
		// A line that is up needs the hub no more, but on a LAN a lobby's guest that has left it is gone.
		if l := p.byRoute(r); l != nil && p.outlastsHub(l) {
			l.adrift = true
		} else if l != nil && !l.seated && (p.link == nil && e.hub == p.entrance || !p.mesh.Linked(l.id)) {
			return p.onDown(l, rtc.ErrClosed)
		}
	}
	return nil
}

func (p *peer) onLine(e rtc.Event) error {
	l := p.byID(e.Peer)
	switch {
	case l == nil:
	case e.Kind == rtc.Down:
		return p.onDown(l, e.Err)
	case e.Kind == rtc.Up:
		p.greet(l)
	case l.closeAt.IsZero():
		l.heard = time.Now()
		m, err := decode(e.Data)
		if err != nil {
			return p.reject(l, err)
		}
		return p.onMessage(l, m)
	}
	return nil
}

func (p *peer) onDown(l *line, cause error) error {
	p.hangUp(l)
	p.reroute(time.Now())
	switch {
	case p.room != nil && l.route.hub == p.entrance:
		p.room.Leave(l.route.peer)
	case l != p.entry:
	case errors.Is(cause, rtc.ErrClosed):
		return p.hostHungUp()
	default:
		return fmt.Errorf("cannot reach the host: %w", cause)
	}
	return nil
}

// hostHungUp says what that means. A host also hangs up on a caller who is too slow to enter.
func (p *peer) hostHungUp() error {
	if p.view.Phase == Connecting {
		return errNotLetIn
	}
	return errHostLeft
}

func (p *peer) onMessage(l *line, m message) error {
	switch {
	case m.kind == refusalKind:
		// In a match it is one peer's word, and ends nothing but the line.
		p.hangUp(l)
		if l == p.entry {
			return final{refusal(m.text)}
		}
	case (l.far == nil) != (m.kind == greetingKind):
		return p.reject(l, errors.New("a link begins with one greeting"))
	case m.kind == greetingKind:
		return p.onGreeting(l, m.greeting)
	case m.kind == matchKind && l.seated:
		p.link.deliver(l.member, m.data, true)
	case m.kind == signalKind:
		p.onPassed(l, m.passed)
	case m.kind == roomKeyKind:
		p.onRoomKey(l, signaling.RoomKey(m.text))
	case p.link != nil:
	case m.kind == lobbyKind:
		return p.onLobby(l, m.data)
	case m.kind == invitationKind && l == p.entry && p.guest == nil:
		return p.onInvitation(m)
	}
	return nil
}

// refusal is another peer's reason as an error, and one of ours if it is that.
func refusal(text string) error {
	for _, known := range []error{ErrStarted, lobby.ErrNoPassword, lobby.ErrWrongPassword} {
		if text == known.Error() {
			return known
		}
	}
	return errors.New(text)
}
