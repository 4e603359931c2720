package faults

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	lobbyVersion = "faults"
	// startWithin is how long after the last fault a match must have started for all.
	// The seat of a guest who has crashed is kept for a minute of that.
	startWithin = 3 * time.Minute
	// harmlessOutage is how long, in all, a guest may be cut off or asleep and must still keep its place.
	harmlessOutage = 35 * time.Second
)

// lobbyRun is one lobby, from its opening to the start. The host is machine 0.
type lobbyRun struct {
	script
	host *lobbyHost
	// guests are all the programs that were ever started, and machines the newest on each.
	guests   []*lobbyGuest
	machines []*lobbyGuest
	links    [wire.MaxNodes][2]netsim.Conditions // to and from the host, when nothing is wrong
}

// RunLobby gathers the players of one seed over slow, lossy and narrow links, while they come, go,
// crash, sleep and are cut off. It fails if a match starts with a set-up that a player has not readied
// for, if a guest is out without cause, or if there is no start once the faults have ended.
func RunLobby(seed uint64) error { return newLobbyRun(seed).play() }

func newLobbyRun(seed uint64) *lobbyRun {
	r := &lobbyRun{script: newScript(seed, 1)}
	r.machines = make([]*lobbyGuest, 2+r.random.IntN(lobby.MaxSeats-1))
	r.host = newLobbyHost(r)
	r.net.Attach(0, r.host)
	for m := 1; m < len(r.machines); m++ {
		r.links[m] = [2]netsim.Conditions{r.drawLine(), r.drawLine()}
		r.note("machine %d has the links %+v", m, r.links[m])
		r.connect(m)
		r.arrive(m, false)
	}
	return r
}

// drawLine returns up to what lies between two players who each have 150 ms and 20% loss.
func (r *lobbyRun) drawLine() netsim.Conditions {
	c := netsim.Conditions{Loss: r.random.IntN(37), Repeat: r.random.IntN(10)}
	c.Delay, c.Jitter = r.upTo(300*ms), r.upTo(100*ms)
	if r.random.IntN(3) == 0 {
		c.Rate, c.Queue = 4000+r.random.IntN(30_000), 100*ms+r.upTo(time.Second)
	}
	if r.random.IntN(4) == 0 {
		c.Loss, c.Burst = c.Loss/4, r.upTo(300*ms)
	}
	return c
}

func (r *lobbyRun) play() error {
	for range r.random.IntN(10) {
		r.pass(r.upTo(4*time.Second), func() bool { return false })
		if !r.host.started() {
			r.trouble()
		}
	}
	healed := func() bool { return !r.host.asleep() && !slices.ContainsFunc(r.machines[1:], (*lobbyGuest).cutOff) }
	r.pass(longestOutage, healed)
	r.note("the faults have ended")
	r.host.eager = true
	if !r.pass(startWithin, r.allStarted) {
		r.fail("the match has not started for all: %v, in %+v", r.host.State().Obstacle(), r.host.State())
	}
	r.judge()
	return r.result("in the lobby, ")
}

// pass lets time go by until done, and meanwhile ends outages and brings back those who mean to play.
func (r *lobbyRun) pass(limit time.Duration, done func() bool) bool {
	for end := r.net.Now() + limit; r.failure == nil && !done(); {
		if r.net.Now() >= end {
			return false
		}
		r.net.Run(min(time.Second, end-r.net.Now()))
		for m := 1; m < len(r.machines); m++ {
			r.connect(m)
			if g := r.machines[m]; g.exited && r.net.Now() > g.returnAt && !r.host.started() {
				r.arrive(m, false)
			}
		}
		r.checkPlaces()
	}
	return true
}

func (r *lobbyRun) allStarted() bool {
	state := r.host.State()
	return state.Started && !slices.ContainsFunc(r.guests, func(g *lobbyGuest) bool {
		_, inside := state.Holder(g.key)
		return inside && !g.exited && !g.State().Started
	})
}

func (r *lobbyRun) checkPlaces() {
	state := r.host.State()
	for _, g := range r.machines[1:] {
		_, inside := state.Holder(g.key)
		if g.entered && !inside && !g.exited && !g.excused() {
			r.fail("%s has lost its place, after outages of only %v", g.name, g.outages)
		}
		g.entered = inside
	}
}

// checkExit fails the run unless a guest has been given the true reason why it is out.
func (r *lobbyRun) checkExit(g *lobbyGuest, err error) {
	r.note("%s is out: %v", g.name, err)
	_, inside := r.host.State().Holder(g.key)
	switch {
	case errors.Is(err, lobby.ErrHostLost) && g.outages+r.host.slept > lobby.HostTimeout-harmlessOutage:
	case inside:
		r.fail("%s has given up its place: %v", g.name, err)
	case errors.Is(err, lobby.ErrKicked) && g.kicked:
	case errors.Is(err, lobby.ErrStarted) && r.host.started():
	case errors.Is(err, lobby.ErrFull) && len(r.guests) >= len(r.machines):
	default:
		r.fail("%s is out without cause: %v", g.name, err)
	}
}

func (r *lobbyRun) judge() {
	state := r.host.State()
	for _, g := range r.guests {
		r.checkChat(g)
		v, inside := state.Holder(g.key)
		if !inside || !state.Started {
			continue
		}
		readied := slices.ContainsFunc(g.readied, func(seen lobbyView) bool { return seen.matches(state, r.host.content) })
		if state.Seats.Of(v.Peer) >= 0 && !readied {
			r.fail("%s is in a match that it has not readied for", g.name)
		}
		content, _ := g.Content()
		own, hosts := setUpOf(g.State()), setUpOf(state)
		if !g.exited && (own != hosts || !bytes.Equal(content, r.host.content)) {
			r.fail("%s starts with %s, and the host with %s, or their contents differ", g.name, own, hosts)
		}
	}
}

// checkChat wants each person's lines in order, and none twice.
func (r *lobbyRun) checkChat(g *lobbyGuest) {
	last := map[string]int{}
	for _, line := range g.Chat().Lines {
		number, err := strconv.Atoi(line.Text)
		if err == nil && number <= last[line.Name] {
			r.fail("%s has heard line %d of %s after line %d", g.name, number, line.Name, last[line.Name])
		}
		last[line.Name] = number
	}
}

// lobbyView is what a guest saw as it pressed Ready.
type lobbyView struct {
	state   lobby.State
	content []byte
}

// matches reports whether the match is as the guest saw it. Spectators may have left since.
func (v lobbyView) matches(started lobby.State, content []byte) bool {
	seen := v.state
	left := func(a lobby.Attendee) bool { return !started.Has(a.Peer) }
	seen.Spectators = slices.DeleteFunc(slices.Clone(seen.Spectators), left)
	return setUpOf(seen) == setUpOf(started) && bytes.Equal(v.content, content)
}

// setUpOf has all of a state that decides what match is played, and who sees it.
func setUpOf(s lobby.State) string {
	text := fmt.Sprintf("%q (%+v)", s.Options, s.Access.Watching.Message())
	for _, seat := range s.Seats {
		text += fmt.Sprintf(" [%d %s %d %d %d]", seat.Kind(), seat.Name, seat.Team, seat.Colour, seat.Start)
	}
	for _, v := range s.Spectators {
		text += " " + v.Name
	}
	return text
}
