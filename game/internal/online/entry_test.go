//go:build !js

package online

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
)

// readyGuest returns a lobby in which Bo is ready.
func readyGuest(t *testing.T, c HostConfig) (ann, bo *Session) {
	ann = host(t, c)
	awaitPhase(t, ann, InLobby)
	bo = join(t, ann, Player{Name: "Bo", Password: c.Password})
	awaitPhase(t, bo, InLobby)
	bo.SetReady(true)
	await(t, ann, "Bo", func(v View) bool { return v.Seats[1].Ready })
	return ann, bo
}

// requireUndisturbed has Bo speak, and fails if anything else has happened in the lobby.
func requireUndisturbed(t *testing.T, ann, bo *Session) {
	t.Helper()
	said := ann.View().Chat.Count
	bo.Say("still here")
	v := await(t, ann, "Bo's words", func(v View) bool { return v.Chat.Count > said })
	last := v.Chat.Lines[len(v.Chat.Lines)-1]
	if last.Text != "still here" || !v.Seats[1].Ready || bo.View().Phase != InLobby {
		t.Fatalf("the lobby has become %+v, and Bo has %v", v, bo.View().Err)
	}
}

// silence has a peer forget its links without closing them, as when a relay or a network goes away.
func silence(s *Session) { inside(s, func(p *peer) { p.links.list = nil }) }

// freeze stops a session's goroutine, as a phone does to a page in the background.
func freeze(t *testing.T, s *Session) (thaw func()) {
	frozen, thawed := make(chan struct{}), make(chan struct{})
	s.requests <- func(*peer) {
		close(frozen)
		select {
		case <-thawed:
		case <-t.Context().Done():
		}
	}
	<-frozen
	return func() { close(thawed) }
}

func TestAGuestOutlivesItsSignalling(t *testing.T) {
	t.Parallel()
	for _, c := range []HostConfig{config(2), configThrough(startServer(t, "127.0.0.1:0"), 2)} {
		ann, bo := readyGuest(t, c)
		inside(bo, func(p *peer) { p.links.toEntry().route.conn.Close() })
		for _, suspects := range []int{1, 0} {
			eventually(t, "Ann to suspect Bo, and then no more", func() (is bool) {
				inside(ann, func(p *peer) { is = len(p.host.suspects) == suspects })
				return is
			})
		}
		requireUndisturbed(t, ann, bo)
	}
}

func TestAGuestKeepsItsSeatThroughALostLinkAndANewPassword(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Password = "sesame"
	ann, bo := readyGuest(t, c)
	silence(bo)
	requireUndisturbed(t, ann, bo)

	thaw := freeze(t, bo)
	ann.SetPassword("barley")
	silence(ann)
	thaw()
	await(t, bo, "the new terms", func(v View) bool { return !v.Seats[1].Ready })
	startWith(t, ann, bo)
}

func TestRelayedGuestsOutliveARestartOfTheServer(t *testing.T) {
	t.Parallel()
	server := startServer(t, "127.0.0.1:0")
	ann, bo := readyGuest(t, configThrough(server, 2))
	server.Close()
	silence(ann)
	await(t, bo, "the true reason", func(v View) bool { return v.WaitingFor.Code == "online.waiting_for_server" })
	startServer(t, server.TURN().String())
	requireUndisturbed(t, ann, bo)
	await(t, bo, "all to be well", func(v View) bool { return v.WaitingFor.IsZero() && !v.ServerDown })
}

func TestTheSeatOfAGuestWhoHasCrashedIsFreedSoon(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, config(2))
	var conn *signaling.Conn
	inside(bo, func(p *peer) { conn = p.links.toEntry().route.conn })
	thaw := freeze(t, bo)
	conn.Close()
	v := await(t, ann, "an open seat", func(v View) bool { return !v.Full() })
	if news := lang.Message(v.Chat.Lines[len(v.Chat.Lines)-1].News); news != "Bo has left" {
		t.Errorf("the news is %q", news)
	}
	thaw() // it was only asleep
	await(t, ann, "Bo to come in again", View.Full)
}

func TestAHostInTheBackgroundIsWaitedForAndNoFirewallIsBlamed(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, configThrough(startServer(t, "127.0.0.1:0"), 3))
	thaw := freeze(t, ann)
	cy := join(t, ann, Player{Name: "Cy"})
	for _, s := range []*Session{bo, cy} {
		v := await(t, s, "an explanation", func(v View) bool { return strings.Contains(lang.Message(v.WaitingFor), "phone") })
		if strings.Contains(lang.Message(v.WaitingFor), "firewall") {
			t.Errorf("a guest reads %v", v.WaitingFor)
		}
	}
	thaw()
	awaitPhase(t, cy, InLobby)
	await(t, bo, "Cy", func(v View) bool { return v.Seats[2].Name == "Cy" && v.Peer == 1 && v.WaitingFor.IsZero() })
}

func TestAnAttemptThatStallsIsJoinedByAnother(t *testing.T) {
	t.Parallel()
	ann := host(t, config(2))
	var swallowed *Session
	inside(ann, func(p *peer) {
		swallowed = join(t, ann, Player{Name: "Bo"})
		<-p.links.incoming // its first offer
	})
	awaitPhase(t, swallowed, InLobby)
}

func TestAnAttemptsTimeGrowsWithTheLastStep(t *testing.T) {
	now := time.Now()
	b := newLinkSet(true)
	defer b.close()
	l := &link{movedAt: now}
	l.advance(now.Add(4 * time.Second))
	if b.wantsAnother([]*link{l}, now.Add(10*time.Second)) || !b.wantsAnother([]*link{l}, now.Add(12*time.Second)) {
		t.Error("after a step of 4 s, the next should have 7")
	}
	l.stage = rtc.Checking
	if b.wantsAnother(slices.Repeat([]*link{l}, maxAttempts), now.Add(time.Hour)) {
		t.Error("attempts are without limit")
	}
}

// overhear calls an endpoint's peer as any program could, and returns the signals up to the first that is no challenge.
func overhear(t *testing.T, address string, callee wire.Peer) (signals []string) {
	conn, err := signaling.Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	mesh := rtc.New(rtc.Config{Loopback: true, Signal: conn.Send})
	defer mesh.Close()
	mesh.Call(callee)
	if callee != wire.Host {
		mesh.Call(wire.Host) // whose challenge ends the wait
	}
	for e := range conn.Events() {
		if e.Left { // an earlier caller, whose socket was still closing
			continue
		}
		signals = append(signals, e.Signal)
		if len(signals) == 2 {
			break
		}
		response := message{kind: responseKind, credentials: credentials{share: publicKey(newKey())}}
		route{conn: conn, peer: e.From}.sendNote(response)
	}
	return signals
}

func TestACallerWithoutThePasswordLearnsNoNameAndNoAddress(t *testing.T) {
	t.Parallel()
	c := configThrough(startServer(t, "127.0.0.1:0"), 2)
	c.Password, c.Name = "sesame", "Annabelle"
	ann, bo := readyGuest(t, c)
	link := ann.View().Link
	check := func(callee wire.Peer) {
		t.Helper()
		var last message
		for _, signal := range overhear(t, link, callee) {
			var err error
			last, err = decodeNote(strings.TrimPrefix(signal, notePrefix))
			if err != nil || strings.Contains(string(last.encode()), "Anna") {
				t.Fatalf("a stranger was sent %q", signal)
			}
		}
		if last.reason.Code != lobby.ErrNoPassword {
			t.Errorf("the last word was %+v", last)
		}
	}
	check(wire.Host)
	check(1)
	startWith(t, ann, bo)
	check(wire.Host)
}

func TestASeatsKeyNeedsNoPassword(t *testing.T) {
	t.Parallel()
	dir, c := t.TempDir(), config(2)
	c.Bot, c.Password = ai.Easy, "sesame"
	ann, player := host(t, c), bot(t, "Bo", dir)
	player.Password = c.Password
	bo := join(t, ann, player)
	awaitStatus(t, bo, "play", playing)
	stepOut(bo)
	// With the ticket alone, the set-up must be fetched.
	bare := bot(t, "Bo", t.TempDir())
	if err := bare.Data.tickets.Keep(player.tickets()[0]); err != nil {
		t.Fatal(err)
	}
	awaitStatus(t, join(t, ann, bare), "the seat", caughtUp)
}

func TestOneWhoFindsNoSeatIsOfferedToWatch(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, config(2))
	accept := func(name string, reason error) *Session {
		s := join(t, ann, Player{Name: name})
		await(t, s, "the offer", func(v View) bool { return errors.Is(v.Challenge, reason) && NoSeat(v.Challenge) })
		s.Answer("")
		return s
	}
	cy := accept("Cy", lobby.ErrFull)
	await(t, ann, "Cy", func(v View) bool { return len(v.Spectators) == 1 })
	startWith(t, ann, bo)
	load(t, cy)
	load(t, accept("Di", lobby.ErrStarted))
	awaitStatus(t, bo, "Cy to watch live, and Di to ask", func(s client.Status) bool {
		return len(s.Spectators) == 1 && s.Spectators[0].Live && len(s.Callers) == 1
	})

	ann.View().Match.Send(client.Admit{Spectator: bo.View().Match.Status().Callers[0], Welcome: false})
	awaitStatus(t, ann, "the refusal", func(s client.Status) bool { return len(s.Dismissed) == 1 })
	requireRefusal(t, ann, Player{Spectate: true}, errDismissed)
}

func TestASpectatorWhoHangsUpFirstIsStillTurnedAwayByItsAddress(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, config(2))
	startWith(t, ann, bo)
	di := join(t, ann, Player{Name: "Di", Spectate: true})
	load(t, di)
	var callers []client.Spectator
	awaitStatus(t, ann, "Di to ask", func(s client.Status) bool {
		callers = s.Callers
		return len(callers) == 1
	})
	di.Close()
	eventually(t, "Di's link to close", func() (closed bool) {
		inside(ann, func(p *peer) { closed = p.links.toMember(wire.FirstSpectator) == nil })
		return closed
	})

	ann.View().Match.Send(client.Admit{Spectator: callers[0], Welcome: false})
	awaitStatus(t, ann, "the refusal", func(s client.Status) bool { return len(s.Dismissed) == 1 })
	requireRefusal(t, ann, Player{Spectate: true}, errDismissed)
}

func TestASpectatorsAddressIsKeptForAMinuteAndWithinALimit(t *testing.T) {
	var seen originLog
	start := time.Unix(0, 0)
	first, second := []wire.Key{{0}}, []wire.Key{{1}}
	seen.note(first[0], "10.0.0.1", start)
	seen.note(second[0], "", start)
	if !seen.cameFrom("10.0.0.1", first, start.Add(dismissalMemory)) {
		t.Error("it was forgotten within the minute")
	}
	if seen.cameFrom("10.0.0.1", first, start.Add(dismissalMemory+time.Second)) {
		t.Error("it is known after the minute")
	}
	if seen.cameFrom("10.0.0.2", first, start) || seen.cameFrom("10.0.0.1", second, start) ||
		seen.cameFrom("", second, start) {
		t.Error("one spectator was taken for another")
	}
	for i := range byte(2 * maxOrigins) {
		seen.note(wire.Key{1, i}, "10.0.0.3", start)
		seen.note(first[0], "10.0.0.1", start)
	}
	if len(seen) != maxOrigins || !seen.cameFrom("10.0.0.1", first, start) {
		t.Errorf("a crowd leaves %d addresses, and must leave %d with the one that goes on", len(seen), maxOrigins)
	}
}

func TestTheNinthSpectatorIsNotSentToAnotherPlayer(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Bot, c.Watching = ai.Easy, openToAll
	c.Setup.Seats = []setup.Seat{{Team: 0}, {Team: 1, Computer: true, Level: ai.Easy}}
	ann := host(t, c)
	awaitPhase(t, ann, Started)
	for range wire.MaxSpectators {
		awaitPhase(t, join(t, ann, Player{Spectate: true, Bot: ai.Easy}), Started)
	}
	requireRefusal(t, ann, Player{Spectate: true}, msg.Code("online.spectators_full"))
}
