//go:build !js

package online

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
)

func bot(t *testing.T, name, dir string) Player {
	return Player{
		Name: name, Bot: ai.Easy, Listen: "127.0.0.1:0", Data: OpenData(dir, ""),
		Record: library.Open(dir).Destination("", library.Bots, func(err error) { t.Error(err) }),
	}
}

// trio returns three bots in a running match, by seat. They share a data folder.
func trio(t *testing.T) (sessions []*Session, dir string) {
	t.Parallel()
	dir = t.TempDir()
	c := config(3)
	c.Player, c.Setup.Seats = bot(t, "Ann", dir), []setup.Seat{{Team: 0}, {Team: 1}, {Team: 2}}
	sessions = []*Session{host(t, c)}
	for _, name := range []string{"Bo", "Cy"} {
		sessions = append(sessions, join(t, sessions[0], bot(t, name, dir)))
		await(t, sessions[len(sessions)-1], "a seat", func(v View) bool { return v.Phase != Connecting })
	}
	for _, s := range sessions {
		awaitStatus(t, s, "play", playing)
	}
	return sessions, dir
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func awaitStatus(t *testing.T, s *Session, what string, holds func(client.Status) bool) {
	t.Helper()
	runner := awaitPhase(t, s, Started).Match
	eventually(t, what, func() bool {
		status := runner.Status()
		if status.Phase > client.Playing {
			t.Fatalf("while waiting for %s: %+v", what, status)
		}
		return holds(status)
	})
}

func playing(s client.Status) bool  { return s.Tick > 3 }
func caughtUp(s client.Status) bool { return s.JoinedBy != 0 && !s.Joining.Active }

// inside calls f on a session's own goroutine.
func inside(s *Session, f func(*peer)) {
	done := make(chan struct{})
	s.requests <- func(p *peer) {
		defer close(done)
		f(p)
	}
	<-done
}

func awaitLinks(t *testing.T, s *Session, want wire.Set) {
	t.Helper()
	eventually(t, "the links", func() (all bool) {
		inside(s, func(p *peer) { all = p.links.present(time.Now()) == want })
		return all
	})
}

func ticketOf(p Player, name string) store.Ticket {
	return filter(p.tickets(), func(t store.Ticket) bool { return t.Name == name })[0]
}

func stepOut(s *Session) {
	s.View().Match.Send(client.StepOut{})
	s.Close()
}

func TestARestartedHostFindsItsSeatThroughAnyPeer(t *testing.T) {
	all, dir := trio(t)
	stepOut(all[0])
	stepOut(all[1])
	awaitStatus(t, all[2], "two to be away", func(s client.Status) bool { return len(s.Away) == 2 })

	// Bo names the host's old address, where nobody is.
	bo := join(t, all[0], bot(t, "Bo", dir))
	awaitPhase(t, bo, Started)
	ann := bot(t, "", dir)
	all[0], all[1] = Rejoin(ticketOf(ann, "Ann"), ann), bo
	t.Cleanup(all[0].Close)
	for seat, s := range all {
		if v := awaitPhase(t, s, Started); v.Self != seat {
			t.Fatalf("seat %d came back to seat %d", seat, v.Self)
		}
	}
	for _, s := range all {
		awaitStatus(t, s, "all to be back", func(s client.Status) bool {
			return !s.Joining.Active && len(s.Away) == 0 && s.Tick > 0
		})
	}
	awaitLinks(t, all[0], wire.SetOf(1, 2))
}

func TestARestartedHostIsCalledByPeersThatCannotBeCalled(t *testing.T) {
	all, dir := trio(t)
	for _, guest := range all[1:] {
		inside(guest, func(p *peer) { p.endpoint.listener.close() }) // as if they were browsers
	}
	stepOut(all[0])
	back := join(t, all[0], Player{Name: "Ann", Bot: ai.Easy, Data: OpenData(dir, "")})
	awaitStatus(t, back, "the seat", caughtUp)
	awaitLinks(t, back, wire.SetOf(1, 2))
}

func TestOnlyASeatsKeyTakesIt(t *testing.T) {
	all, dir := trio(t)
	requireRefusal(t, all[2], bot(t, "Bo", dir), errSeatTaken)
	stepOut(all[1])
	requireRefusal(t, all[2], bot(t, "Bo", t.TempDir()), lobby.ErrStarted)

	wrong := bot(t, "Bo", t.TempDir())
	for _, ticket := range bot(t, "Bo", dir).tickets() {
		ticket.Secret = hex.EncodeToString(newKey().Seed())
		if err := wrong.Data.tickets.Keep(ticket); err != nil {
			t.Fatal(err)
		}
	}
	requireRefusal(t, all[2], wrong, lobby.ErrStarted)
}

func TestAHelloFromAnotherLinkProvesNothing(t *testing.T) {
	all, _ := trio(t)
	var overheard hello
	inside(all[0], func(p *peer) { overheard = *p.links.toMember(1).remote })

	conn, err := signaling.Dial(t.Context(), all[2].View().Addresses[0])
	if err != nil {
		t.Fatal(err)
	}
	mesh := rtc.New(rtc.Config{Loopback: true, Signal: conn.Send})
	defer mesh.Close()
	mesh.Call(wire.Host)
	mesh.SendMessage(wire.Host, message{kind: helloKind, hello: overheard}.encode())
	for {
		select {
		case e := <-conn.Events():
			mesh.Signal(e.From, e.Signal)
		case e := <-mesh.Events():
			if m, _ := decode(e.Data); e.Kind == rtc.Down || m.kind == refusalKind {
				requireError(t, m.reason.Err(), "not for this link")
				return
			}
		}
	}
}

func TestLostLinksAreMadeAgain(t *testing.T) {
	all, _ := trio(t)
	awaitLinks(t, all[1], wire.SetOf(0, 2))
	lose := func(which func(*link) bool) (throughEndpoint bool) {
		inside(all[1], func(p *peer) { p.links.hangUpAll(which) })
		awaitLinks(t, all[1], wire.SetOf(0, 2))
		inside(all[1], func(p *peer) {
			throughEndpoint = p.links.find(func(l *link) bool { return which(l) && l.route.conn != nil }) != nil
		})
		return throughEndpoint
	}
	if lose(func(l *link) bool { return l.member == 2 }) {
		t.Error("an endpoint was dialled, though a third member could pass the signals on")
	}
	if !lose(func(*link) bool { return true }) {
		t.Error("with no link left, only an endpoint can have served")
	}
	tick := all[0].View().Match.Status().Tick
	awaitStatus(t, all[0], "play", func(s client.Status) bool { return s.Tick > tick+5 && len(s.Away) == 0 })
}

func TestSpectatorsComeBeforeOrAfterTheStart(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Bot, c.Watching = ai.Easy, openToAll
	c.Setup.MaxTicks = 60
	h := host(t, c)
	early := join(t, h, Player{Name: "Early", Bot: ai.Easy, Spectate: true})
	await(t, early, "the lobby", func(v View) bool { return v.Phase == InLobby })
	guest := join(t, h, Player{Bot: ai.Easy})
	awaitStatus(t, guest, "play", playing)
	guest.View().Match.Send(client.Pause(true))
	late := join(t, guest, Player{Name: "Late", Bot: ai.Easy, Spectate: true})
	for _, s := range []*Session{h, guest} {
		awaitStatus(t, s, "both to be announced", func(s client.Status) bool { return len(s.Spectators) == 2 })
	}
	awaitLinks(t, late, wire.SetOf(0, 1))
	guest.View().Match.Send(client.SetSpeed(500))
	guest.View().Match.Send(client.Pause(false))

	want := client.Await(h.View().Match)
	for _, s := range []*Session{early, late} {
		if got := client.Await(s.View().Match); got.Ticks != 60 || got.Checksum != want.Checksum {
			t.Errorf("a spectator ended with %+v, the host with %+v", got, want)
		}
	}
}

func TestATicketIsSpentByLeavingForGood(t *testing.T) {
	all, dir := trio(t)
	all[1].Close()
	stepOut(all[2])
	var seats []int
	for _, ticket := range bot(t, "", dir).tickets() {
		seats = append(seats, ticket.Seat)
	}
	slices.Sort(seats)
	if !slices.Equal(seats, []int{0, 2}) {
		t.Errorf("the folder has tickets for the seats %v", seats)
	}
	stepOut(all[0])
	gone := Rejoin(bot(t, "", dir).tickets()[0], bot(t, "", dir))
	t.Cleanup(gone.Close)
	requireFailure(t, gone, ErrGone)
}

func TestATicketIsStoredOnlyWhileItsSeatHasAWayBack(t *testing.T) {
	tickets, ticket := store.OpenTickets(t.TempDir()), store.Ticket{Match: "ab"}
	k, err := newTicketWriter(tickets, ticket)
	if err != nil {
		t.Fatal(err)
	}
	k.keep(ticketState{ticket, true})
	eventually(t, "the ticket to go", func() bool { return len(tickets.List()) == 0 })
	k.keep(ticketState{ticket, false})
	eventually(t, "the ticket to be back", func() bool { return len(tickets.List()) == 1 })
	k.keep(ticketState{ticket, true})
	ticket.Addresses = []string{"127.0.0.1:1"}
	k.keep(ticketState{ticket, true})
	k.close()
	if len(tickets.List()) != 0 {
		t.Error("a new address has brought the ticket back")
	}
}

func TestAGuestSendsThoseWhoCallItToTheHost(t *testing.T) {
	h := host(t, config(4))
	guest := join(t, h, Player{})
	awaitPhase(t, guest, InLobby)
	var address string
	inside(guest, func(p *peer) { address = p.endpoint.addresses()[0] })
	stray := Join(address, Player{})
	t.Cleanup(stray.Close)
	requireError(t, awaitPhase(t, stray, Failed).Err, "the game is at "+h.View().Addresses[0])
	requireError(t, awaitPhase(t, join(t, h, Player{Listen: address}), Failed).Err, "is already in use")
}

func TestOnlyNumberedAddressesWithinReachAreDialled(t *testing.T) {
	addresses := []string{"den.test:7717", "0.0.0.0:1", "224.0.0.251:1", "10.0.0.2:7717", "127.0.0.1:7717"}
	for loopback, want := range map[bool][]string{false: addresses[3:], true: addresses[4:]} {
		e := endpoint{loopback: loopback}
		if got := e.usable(addresses); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func FuzzAnyMessageIsReadOrRefused(f *testing.F) {
	for kind := range blockedKind + 1 {
		h := hello{version: "\x1b[2J", endpoints: []string{"a"}}
		f.Add(message{kind: kind, reason: msg.Literal("\x1b[2J"), data: []byte{1}, hello: h}.encode())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _ := decode(data)
		if strings.Contains(lang.Message(m.reason)+m.hello.name+m.hello.version, "\x1b") {
			t.Errorf("got %+v", m)
		}
	})
}
