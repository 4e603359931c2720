package online

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// entryTimeout is how long one who is not in yet waits for the next sign of progress.
	entryTimeout = 2 * time.Minute
	// callTimeout is how long one who can only be called waits for a first call.
	callTimeout = 12 * time.Second
	// absenceTimeout lets a room's host claim its endpoint again, after a restart of the server.
	absenceTimeout = 10 * time.Second
	redialEvery    = time.Second
	// explainAfter is how long a player waits before being told what for.
	explainAfter = 5 * time.Second
	// blockedAfter is how long the search for a route may take before the host is told of it.
	blockedAfter = 8 * time.Second
	// maxUnrouted attempts may be answered and find no route, before a firewall is blamed.
	maxUnrouted = 2
)

const errNotLetIn msg.Code = "online.not_let_in"

// entry keeps a link to whoever lets this peer in, until it has a match: a lobby's host, or any
// player of a running one. Such links come and go. An error from any method ends the session.
type entry struct {
	*node
	dialing bool
	dialAt  time.Time

	// The furthest that any attempt has come. These times are the awake clock's.
	best         rtc.State
	fetched      float32
	progressAt   time.Duration
	failingSince time.Duration // of the dials; zero if the last one worked
	workedAt     time.Duration // when an entry link last did
	unrouted     int

	hungUp     bool // the remote peer has closed a link that worked
	serverLost bool // the last dial has not reached the room's server
}

func (e *entry) call(conn *signaling.Conn, dialTook time.Duration) {
	e.links.call(route{conn: conn, peer: wire.Host}, dialTook).entry = true
}

func (e *entry) working(now time.Time) *link {
	return e.links.find(func(l *link) bool { return l.entry && l.working(now) })
}

// sweep makes new entry links while none works. Fetched is the share of a set-up that has come.
func (e *entry) sweep(now time.Time, fetched float32) error {
	in := e.working(now)
	attempts := e.links.all(func(l *link) bool { return l.entry && !l.confirmed })
	if in != nil {
		e.workedAt = e.awake()
		e.hungUp = false
		e.links.hangUpAll(func(l *link) bool { return l.entry && l != in })
	}
	mayDial := e.game.address != "" && !e.dialing && now.After(e.dialAt)
	// A guest in a room stays with the server, for the TURN credentials that links to later guests need.
	needsServer := in != nil && e.endpoint.inRoom() && len(e.links.conns) == 0
	if mayDial && (needsServer || in == nil && e.links.wantsAnother(attempts, now)) {
		e.dial()
	}
	for _, l := range attempts {
		blocked := l.stage == rtc.Checking && e.best == rtc.Checking && now.Sub(l.movedAt) > blockedAfter
		if blocked && !l.reportedBlocked {
			l.reportedBlocked = true
			l.route.sendNote(message{kind: blockedKind})
		}
	}
	return e.checkProgress(fetched)
}

// dial tries the address that the player came by, and those of the players that an invitation has named.
func (e *entry) dial() {
	addresses := []string{e.game.address}
	for _, m := range e.game.members {
		addresses = append(addresses, e.endpoint.locate(m.endpoints)...)
	}
	e.dialing = true
	e.links.dial(addresses, e.onDialed)
}

func (e *entry) onDialed(d dialResult) error {
	e.dialing = false
	e.dialAt = time.Now().Add(redialEvery)
	e.serverLost = e.endpoint.inRoom() && d.err != nil && !errors.Is(d.err, signaling.ErrAbsent)
	in := e.game.started || e.working(time.Now()) != nil
	if d.err != nil && in {
		return nil
	}
	if d.err != nil {
		return e.judgeAbsence(d.err)
	}
	e.failingSince = 0
	e.links.attach(d.conn)
	if in {
		d.conn.KeepAlive()
	} else {
		e.call(d.conn, d.took)
	}
	return nil
}

// judgeAbsence says whether a failure to dial, with no link left, ends the session. A room
// is also missing while its server restarts, and while its host's phone shows another app.
func (e *entry) judgeAbsence(err error) error {
	if e.failingSince == 0 {
		e.failingSince = e.awake()
	}
	gone := e.hungUp || errors.Is(err, signaling.ErrAbsent) && !e.endpoint.inRoom()
	switch {
	case errors.Is(err, signaling.ErrNoAnswer):
	case gone && !e.game.inLobby():
		return errNotLetIn
	case gone:
		return lobby.ErrClosed
	case e.self.key == nil && e.awake()-e.failingSince > absenceTimeout:
		return err
	}
	return nil
}

// onDown notes what the end of an entry link shows.
func (e *entry) onDown(l *link, cause error) error {
	switch {
	case errors.Is(cause, rtc.ErrClosed):
		e.hungUp = e.hungUp || l.working(time.Now())
	case errors.Is(cause, rtc.ErrNoRoute) && e.best == rtc.Checking:
		e.unrouted++
		if e.unrouted == maxUnrouted {
			return msg.Wrap(cause, "online.host_unreachable")
		}
	case l.stage == rtc.Signalling && !errors.Is(cause, rtc.ErrUnanswered): // another attempt would fail alike
		return msg.Wrap(cause, "online.host_unreachable")
	}
	return nil
}

// checkProgress gives up on getting in, if nothing has moved for long. In the lobby, its client decides.
func (e *entry) checkProgress(fetched float32) error {
	best := e.best
	for _, l := range e.links.all(func(l *link) bool { return l.entry || e.game.address == "" }) {
		best = max(best, l.stage)
	}
	if best != e.best || fetched != e.fetched {
		e.best, e.fetched = best, fetched
		e.progressAt = e.awake()
	}
	waited := e.awake() - e.progressAt
	switch {
	case e.game.inLobby():
	case e.game.address == "" && best == rtc.Signalling && waited > callTimeout:
		return ErrGone
	case waited > entryTimeout && best == rtc.Signalling:
		return msg.Error("online.host_asleep")
	case waited > entryTimeout:
		return msg.Error("online.stalled")
	}
	return nil
}

// waitingFor says what keeps the player waiting, if that is worth telling.
func (e *entry) waitingFor(fetching bool) msg.Message {
	cutOff := e.self.key != nil && e.awake()-max(e.workedAt, e.progressAt) > explainAfter
	switch {
	case cutOff && e.serverLost:
		return msg.New("online.waiting_for_server")
	case cutOff:
		return msg.New("online.waiting_for_host")
	case fetching:
		return msg.New("online.waiting_for_content")
	case e.self.key != nil || e.game.address == "" || e.awake()-e.progressAt < explainAfter:
		return msg.Message{}
	case e.best == rtc.Signalling:
		return msg.New("online.waiting_for_answer")
	}
	return msg.New("online.waiting_for_link")
}

// IsCode reports whether text is a room's code, which [Join] looks for on the player's server.
func IsCode(text string) bool {
	text, _ = SplitLink(text)
	_, ok := signaling.ParseCode(text)
	return ok
}

// SplitLink parts what a player typed or pasted into the address, which may be shown and stored,
// and the password that a page would take from its query or its fragment.
func SplitLink(text string) (address, password string) {
	i := strings.IndexAny(text, "?#")
	if i < 0 {
		return text, ""
	}
	query := strings.Replace(strings.TrimSpace(text[i+1:]), "#", "&", 1)
	values, _ := url.ParseQuery(query) // what it could read is enough
	return text[:i], values.Get("password")
}

// Resolve turns what a player typed into an address to dial: a code becomes the link to that room on a server.
func Resolve(text, server string) (string, error) {
	text, _ = SplitLink(text)
	code, ok := signaling.ParseCode(text)
	if !ok {
		return signaling.ParseAddress(text)
	}
	if strings.TrimSpace(server) == "" {
		return "", msg.Error("online.code_needs_server", msg.Text("Code", code))
	}
	server, err := signaling.ParseServer(server)
	if err != nil {
		return "", err
	}
	return signaling.Room{Server: server, Code: code}.String(), nil
}

func pageLink(address string) string { return "http://" + address + "/" }

// Listing is a game that was found on the local network.
type Listing struct {
	// Name is that of the player who opened it.
	Name, Map, Address string
	// Players is how many of the Seats are taken.
	Players, Seats int
	Running        bool
	// Locked says that it has a password.
	Locked, NoSpectators bool
	// Yours says that the player has a ticket to a seat in it.
	Yours bool
	// Version is the game's, and Playable whether that is this one's.
	Version  string
	Playable bool

	machine string
}

// Watch reports whether watching is all that the player can do there.
func (l Listing) Watch() bool { return !l.Yours && (l.Running || l.Players >= l.Seats) }

// Finder keeps a live list of games, until it is closed.
type Finder interface {
	Games() []Listing
	Close()
}

// locate returns where the list has the game at an address such as "anns-laptop:7717", or "". Few
// home routers know their computers by name, and not every system looks up those that end in ".local".
func (p Player) locate(ctx context.Context, address string) string {
	const timeout, pollEvery = 1500 * time.Millisecond, 20 * time.Millisecond
	name, port, _ := strings.Cut(strings.ToLower(address), ":")
	name = strings.TrimSuffix(name, ".local")
	if p.Find == nil || name == "localhost" || strings.ContainsAny(name+port, ".:/[") {
		return ""
	}
	finder := p.Find(p)
	if finder == nil {
		return ""
	}
	defer finder.Close()
	for end := time.Now().Add(timeout); time.Now().Before(end) && ctx.Err() == nil; time.Sleep(pollEvery) {
		for _, g := range finder.Games() {
			if g.machine == name && strings.HasSuffix(g.Address, ":"+port) {
				return g.Address
			}
		}
	}
	return ""
}
