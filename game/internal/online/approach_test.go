//go:build !js

package online

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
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
	if last := v.Chat.Lines[len(v.Chat.Lines)-1]; last.Text != "still here" || !v.Seats[1].Ready || bo.View().Phase != InLobby {
		t.Fatalf("the lobby has become %+v, and Bo has %v", v, bo.View().Err)
	}
}

// silence has a peer forget its lines without closing them, as when a relay or a network goes away.
func silence(s *Session) { inside(s, func(p *peer) { p.lines = nil }) }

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
		inside(bo, func(p *peer) { p.entryLine(time.Now()).route.hub.Close() })
		for _, suspects := range []int{1, 0} {
			eventually(t, "Ann to suspect Bo, and then no more", func() (is bool) {
				inside(ann, func(p *peer) { is = len(p.departures) == suspects })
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
	await(t, bo, "the true reason", func(v View) bool { return strings.HasPrefix(v.Waiting, "the server cannot be reached") })
	startServer(t, server.TURN().String())
	requireUndisturbed(t, ann, bo)
	await(t, bo, "all to be well", func(v View) bool { return v.Waiting == "" && !v.ServerDown })
}

func TestTheSeatOfAGuestWhoHasCrashedIsFreedSoon(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, config(2))
	var hub *signaling.Conn
	inside(bo, func(p *peer) { hub = p.entryLine(time.Now()).route.hub })
	thaw := freeze(t, bo)
	hub.Close()
	v := await(t, ann, "an open seat", func(v View) bool { return !v.Full() })
	if news := v.Chat.Lines[len(v.Chat.Lines)-1].Text; news != "Bo has left" {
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
		v := await(t, s, "an explanation", func(v View) bool { return strings.Contains(v.Waiting, "phone") })
		if strings.Contains(v.Waiting, "firewall") {
			t.Errorf("a guest reads %q", v.Waiting)
		}
	}
	thaw()
	awaitPhase(t, cy, InLobby)
	await(t, bo, "Cy", func(v View) bool { return v.Seats[2].Name == "Cy" && v.Peer == 1 && v.Waiting == "" })
}

func TestAnAttemptThatStallsIsJoinedByAnother(t *testing.T) {
	t.Parallel()
	ann := host(t, config(2))
	var swallowed *Session
	inside(ann, func(p *peer) {
		swallowed = join(t, ann, Player{Name: "Bo"})
		<-p.incoming // its first offer
	})
	awaitPhase(t, swallowed, InLobby)
}

func TestPatienceGrowsWithTheLastStep(t *testing.T) {
	now, b := time.Now(), newSwitchboard(true)
	defer b.close()
	l := &line{progress: progress{movedAt: now}}
	l.move(now.Add(4 * time.Second))
	if b.wantsAnother([]*line{l}, now.Add(10*time.Second)) || !b.wantsAnother([]*line{l}, now.Add(12*time.Second)) {
		t.Error("after a step of 4 s, the next should have 7")
	}
	l.stage = rtc.Routing
	if b.wantsAnother(slices.Repeat([]*line{l}, maxAttempts), now.Add(time.Hour)) {
		t.Error("attempts are without limit")
	}
}

// overhear calls a hub's peer as any program could, and returns the signals up to the first that is no challenge.
func overhear(t *testing.T, address string, callee wire.Peer) (signals []string) {
	hub, err := signaling.Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer hub.Close()
	mesh := rtc.New(rtc.Config{Loopback: true, Signal: hub.Send})
	defer mesh.Close()
	mesh.Call(callee)
	if callee != wire.Host {
		mesh.Call(wire.Host) // whose challenge ends the wait
	}
	for e := range hub.Events() {
		if signals = append(signals, e.Signal); len(signals) == 2 {
			break
		}
		_, share := newShare()
		new(switchboard).tell(&line{route: route{hub: hub, peer: e.From}}, message{kind: responseKind, proof: proof{share: share}})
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
			if last, err = decodeNote(strings.TrimPrefix(signal, noteMark)); err != nil || strings.Contains(string(last.encode()), "Anna") {
				t.Fatalf("a stranger was sent %q", signal)
			}
		}
		if last.text != lobby.ErrNoPassword.Error() {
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
	awaitStatus(t, bo, "play", func(s match.Status) bool { return s.Tick > 3 })
	stepOut(bo)
	// With the ticket alone, the set-up must be fetched.
	bare := bot(t, "Bo", t.TempDir())
	if err := bare.Data.tickets.Keep(player.tickets()[0]); err != nil {
		t.Fatal(err)
	}
	awaitStatus(t, join(t, ann, bare), "the seat", func(s match.Status) bool { return s.JoinedBy != 0 && s.Joining == nil })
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
	load(t, accept("Di", ErrStarted))
	awaitStatus(t, bo, "Cy to watch live, and Di to ask", func(s match.Status) bool {
		return len(s.Spectators) == 1 && s.Spectators[0].Live && len(s.Callers) == 1
	})

	ann.View().Match.Admit(bo.View().Match.Status().Callers[0], false)
	awaitStatus(t, ann, "the refusal", func(s match.Status) bool { return len(s.Dismissed) == 1 })
	requireRefusal(t, ann, Player{Spectate: true}, errDismissed)
}

func TestASpectatorWhoHangsUpFirstIsStillTurnedAwayByItsAddress(t *testing.T) {
	t.Parallel()
	ann, bo := readyGuest(t, config(2))
	startWith(t, ann, bo)
	di := join(t, ann, Player{Name: "Di", Spectate: true})
	load(t, di)
	var callers []match.Spectator
	awaitStatus(t, ann, "Di to ask", func(s match.Status) bool {
		callers = s.Callers
		return len(callers) == 1
	})
	di.Close()
	eventually(t, "Di's line to close", func() (closed bool) {
		inside(ann, func(p *peer) { closed = p.to(wire.FirstSpectator, time.Now()) == nil })
		return closed
	})

	ann.View().Match.Admit(callers[0], false)
	awaitStatus(t, ann, "the refusal", func(s match.Status) bool { return len(s.Dismissed) == 1 })
	requireRefusal(t, ann, Player{Spectate: true}, errDismissed)
}

func TestASpectatorsAddressIsKeptForAMinuteAndWithinALimit(t *testing.T) {
	var seen sightings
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
	if seen.cameFrom("10.0.0.2", first, start) || seen.cameFrom("10.0.0.1", second, start) || seen.cameFrom("", second, start) {
		t.Error("one spectator was taken for another")
	}
	for i := range byte(2 * maxSightings) {
		seen.note(wire.Key{1, i}, "10.0.0.3", start)
		seen.note(first[0], "10.0.0.1", start)
	}
	if len(seen) != maxSightings || !seen.cameFrom("10.0.0.1", first, start) {
		t.Errorf("a crowd leaves %d addresses, and must leave %d with the one that goes on", len(seen), maxSightings)
	}
}

func TestTheNinthSpectatorIsNotSentToAnotherPlayer(t *testing.T) {
	t.Parallel()
	c := config(2)
	c.Bot, c.Watching = ai.Easy, openToAll
	c.Setup.Seats = []match.Seat{{Team: 0}, {Team: 1, Computer: true, Level: ai.Easy}}
	ann := host(t, c)
	awaitPhase(t, ann, Started)
	for range wire.MaxSpectators {
		awaitPhase(t, join(t, ann, Player{Spectate: true, Bot: ai.Easy}), Started)
	}
	requireRefusal(t, ann, Player{Spectate: true}, errors.New("8 spectators, which is the limit: try again when one has left"))
}
