package online

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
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

	born  time.Time
	awake lobby.Clock

	approach
	invitations
	gatekeeper
	gathering // until the start
	playing   // from then on
	mending
}

func newPeer(s *Session, loopback bool, player Player) *peer {
	p := &peer{switchboard: newSwitchboard(loopback), session: s, player: player, born: time.Now()}
	p.swept, p.gate, p.departures = p.born, player.returning.gate, map[wire.Key]time.Time{}
	return p
}

// clock is how long this peer has been awake.
func (p *peer) clock() time.Duration { return p.awake.Awake(time.Since(p.born)) }

func (p *peer) name() string { return lobby.CleanName(cmp.Or(p.ticket.Name, p.player.Name)) }

// run is the session from its first line to its last. The hub is this peer's own, or the
// way in. Its error is why no match started.
func (p *peer) run(ctx context.Context, hub *signaling.Conn, dialTook time.Duration) error {
	p.plug(hub)
	if hub != p.ownHub() {
		p.callEntry(hub, dialTook)
	}

	err := p.loop(ctx)
	if p.link == nil {
		p.sayFarewell()
	}
	p.close()
	p.door.close()
	if p.link != nil {
		p.keepTicket()
		p.keeper.close()
		close(p.link.closed)
	}
	return err
}

func (p *peer) loop(ctx context.Context) error {
	sweeps := time.NewTicker(sweepEvery)
	defer sweeps.Stop()
	due := time.NewTimer(sweepEvery)
	defer due.Stop()
	leaving := ctx.Done()
	var closing <-chan struct{}
	for err := error(nil); ; {
		if p.link == nil && err == nil {
			err = p.gather()
			due.Reset(p.postIn())
		}
		if p.link != nil {
			closing = p.link.closing
		} else if err != nil {
			return err
		}

		select {
		case packet := <-p.mesh.Packets():
			err = p.onPacket(packet)
		case event := <-p.mesh.Events():
			err = p.onLine(event)
		case event := <-p.incoming:
			err = p.onHub(event)
		case signal := <-p.outgoing:
			p.signal(signal)
		case d := <-p.dialed:
			err = d.then(d)
		case <-sweeps.C:
			err = p.sweep(time.Now())
		case f := <-p.session.requests:
			f(p)
		case <-due.C:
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
	if !e.closed && !e.Left {
		return p.onHubSignal(r, e.Origin, e.Signal)
	}
	if e.closed {
		p.unplug(e.hub)
	}
	// A line that has found its route needs the hub no more.
	for _, l := range p.all(func(l *line) bool { return l.route == r || e.closed && l.route.hub == e.hub }) {
		if p.mesh.Stage(l.id) < rtc.Securing {
			p.hangUp(l)
		} else {
			p.suspect(l, time.Now())
		}
	}
	return nil
}

// signal sends one of a line's signals along its route.
func (p *peer) signal(s outgoingSignal) {
	var via *line
	var m message
	switch l := p.byID(s.line); {
	case l == nil:
	case l.route.hub != nil:
		if rtc.IsOffer(s.text) {
			l.offer = s.text
		}
		l.route.hub.Send(l.route.peer, s.text)
	case l.route.guest != wire.Host:
		via, m = p.entryLine(time.Now()), message{kind: introductionKind, introduction: introduction{l.route.guest, l.route.call, s.text}}
	default:
		via, m = p.to(l.route.via, time.Now()), message{kind: signalKind, passed: passedSignal{p.self, l.route.far, l.route.call, s.text}}
	}
	if via != nil {
		p.send(via, m)
	}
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
	now := time.Now()
	p.hangUp(l)
	p.reroute(now)
	if errors.Is(cause, rtc.ErrClosed) {
		p.suspect(l, now)
	}
	if l.entry && p.link == nil {
		return p.onEntryDown(l, cause)
	}
	return nil
}

func (p *peer) onMessage(l *line, m message) error {
	switch {
	case m.kind == refusalKind:
		return p.onRefusal(l, m.text)
	case (l.far == nil) != (m.kind == greetingKind):
		return p.reject(l, errors.New("a link begins with one greeting"))
	case m.kind == greetingKind:
		return p.onGreeting(l, m.greeting)
	case m.kind == matchKind && l.seated:
		p.link.deliver(l, m.data, true)
	case m.kind == signalKind:
		p.onPassed(l, m.passed)
	case m.kind == roomKeyKind:
		p.onRoomKey(l, signaling.RoomKey(m.text))
	case m.kind == doorsKind && l.entry:
		p.learnDoors(m.doors)
	case m.kind == introductionKind:
		p.onIntroduction(l, m.introduction)
	case m.kind == invitationKind && l.entry && p.guest == nil && p.link == nil:
		return p.onInvitation(m)
	}
	return nil
}

// onRefusal ends a session that has no match. In a match it is one peer's word, and ends nothing but the line.
func (p *peer) onRefusal(l *line, text string) error {
	p.hangUp(l)
	if l.entry {
		return final{refusal(text)}
	}
	return nil
}

// refusal is another peer's reason as an error, and one of ours if it is that.
func refusal(text string) error {
	for _, known := range []error{ErrStarted, lobby.ErrFull, lobby.ErrClosed, lobby.ErrNoPassword, lobby.ErrWrongPassword} {
		if rest, ok := strings.CutPrefix(text, known.Error()); ok {
			return fmt.Errorf("%w%s", known, rest)
		}
	}
	return errors.New(text)
}
