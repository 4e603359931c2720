package faults

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// lobbyTick is how often a program acts when no packet comes.
	lobbyTick = 500 * ms
	// longestOutage is enough to cost a guest its place.
	longestOutage = 80 * time.Second
	// relinkTime is how long a guest needs for a new link, once the host has closed the last.
	relinkTime = 3 * time.Second
)

// program is what the host and the guests have alike: a clock, and times when they stand still.
type program struct {
	run             *lobbyRun
	clock           lobby.Clock
	wakeAt, sleepTo time.Duration
	slept           time.Duration
}

func (p *program) asleep() bool { return p.run.net.Now() < p.sleepTo }

func (p *program) sleep(d time.Duration) {
	p.sleepTo = max(p.sleepTo, p.run.net.Now()+d)
	p.slept += d
}

// plan notes when to act next, given the deadline on the program's own clock.
func (p *program) plan(now, deadline time.Duration) {
	p.wakeAt = now + min(max(deadline-p.clock.Awake(now), ms), lobbyTick)
}

func (p *program) Deadline() time.Duration { return max(p.wakeAt, p.sleepTo) }

type lobbyHost struct {
	program
	*lobby.Server
	content []byte
	// eager says that it presses Start whenever it can.
	eager bool
}

func newLobbyHost(r *lobbyRun) *lobbyHost {
	own := lobby.NewGuest(lobbyVersion, "host", wire.Key{0xff}, false)
	h := &lobbyHost{program: program{run: r}, Server: lobby.NewServer(lobby.NewRoom(lobbyVersion), own)}
	h.changeContent()
	return h
}

// changeContent mostly picks little, which keeps a run cheap.
func (h *lobbyHost) changeContent() {
	random := h.run.random
	h.content = make([]byte, 1+random.IntN(1000<<random.IntN(7)))
	for i := range h.content {
		h.content[i] = byte(random.Uint32())
	}
	if err := h.SetContent(h.content, len(h.run.machines)); err != nil {
		h.run.fail("the host cannot change the map: %v", err)
	}
}

func (h *lobbyHost) started() bool { return h.State().Started }

func (h *lobbyHost) Deadline() time.Duration { return h.program.Deadline() }

func (h *lobbyHost) Deliver(now time.Duration, d wire.Datagram) {
	// A link speaks for one program, which each datagram names in its first byte.
	g := h.run.guests[d.Data[0]]
	if !h.asleep() && now >= g.relinkAt {
		_ = h.Server.Deliver(h.clock.Awake(now), g.key, d.Data[1:]) // the guest is told, and judges that
	}
}

func (h *lobbyHost) Advance(now time.Duration) (out []wire.Datagram) {
	if h.asleep() {
		return nil
	}
	awake := h.clock.Awake(now)
	if now >= h.wakeAt && h.eager {
		_ = h.Start(awake) // it tries again
	}
	for _, packet := range h.Server.Advance(awake) {
		g := h.run.guests[packet.To[1]]
		if packet.Data == nil {
			g.loseLink(now)
		} else {
			out = append(out, wire.Datagram{To: g.machine, Data: append([]byte{g.number}, packet.Data...)})
		}
	}
	h.plan(now, h.Server.Deadline())
	return out
}

type lobbyGuest struct {
	program
	*lobby.Client
	machine wire.Member
	number  uint8 // among the run's guests
	key     wire.Key
	name    string

	readied []lobbyView
	readyAt time.Duration
	said    int
	outbox  [][]byte

	entered, kicked, exited   bool
	cutTo, relinkAt, returnAt time.Duration
	outages                   time.Duration // in all, its own sleep included
}

// arrive starts a new program on a machine.
func (r *lobbyRun) arrive(machine int, watch bool) {
	number := uint8(len(r.guests))
	g := &lobbyGuest{program: program{run: r}, machine: wire.Member(machine), number: number, key: wire.Key{1, number}}
	g.name = fmt.Sprint("guest ", number)
	g.Client = lobby.NewClient(0, lobby.NewGuest(lobbyVersion, g.name, g.key, watch))
	r.note("%s comes, on machine %d", g.name, machine)
	r.guests, r.machines[machine] = append(r.guests, g), g
	r.net.Attach(g.machine, g)
}

func (g *lobbyGuest) cutOff() bool { return g.asleep() || g.run.net.Now() < g.cutTo }

func (g *lobbyGuest) excused() bool { return g.kicked || g.outages > harmlessOutage }

// exit ends the program. Another starts on its machine later.
func (g *lobbyGuest) exit(goodbye bool) {
	if goodbye {
		g.outbox = g.Goodbye()
	}
	g.exited, g.returnAt = true, g.run.net.Now()+5*time.Second+g.run.upTo(10*time.Second)
}

// loseLink has the guest pass the gate again, which one who was kicked cannot.
func (g *lobbyGuest) loseLink(now time.Duration) {
	g.relinkAt = now + relinkTime
	if g.kicked && !g.exited {
		g.exit(false)
	}
}

func (g *lobbyGuest) Deadline() time.Duration { return g.program.Deadline() }

func (g *lobbyGuest) Deliver(now time.Duration, d wire.Datagram) {
	if d.Data[0] == g.number && !g.exited && !g.asleep() {
		g.check(g.Client.Deliver(g.clock.Awake(now), d.Data[1:]))
	}
}

func (g *lobbyGuest) check(err error) {
	if err != nil {
		g.run.checkExit(g, err)
		g.exit(true)
	}
}

func (g *lobbyGuest) Advance(now time.Duration) (out []wire.Datagram) {
	g.wakeAt = now + time.Hour
	if g.asleep() {
		g.wakeAt = g.sleepTo
		return nil
	}
	if !g.exited {
		g.consider(now)
		packets, err := g.Client.Advance(g.clock.Awake(now))
		g.outbox = packets
		g.check(err)
		g.plan(now, g.Client.Deadline())
	}
	for _, data := range g.outbox {
		out = append(out, wire.Datagram{Data: slices.Concat([]byte{g.number}, data)})
	}
	g.outbox = nil
	return out
}

// consider presses Ready now and then, or takes a seat if the match needs that.
func (g *lobbyGuest) consider(now time.Duration) {
	state := g.State()
	if now < g.readyAt || len(state.Seats) == 0 || state.Started {
		return
	}
	g.readyAt = now + g.run.upTo(2*time.Second)
	switch seat := state.Seats.Of(g.Self()); {
	case seat < 0 && len(state.Seats.Taken()) < 2:
		g.TakeSeat(state.Seats.FirstOpen())
	case seat >= 0 && !state.Seats[seat].Ready:
		content, _ := g.Content()
		g.readied = append(g.readied, lobbyView{state, content})
		g.SetReady(true)
	}
}

func (r *lobbyRun) connect(machine int) {
	links := r.links[machine]
	if g := r.machines[machine]; g != nil && r.net.Now() < g.cutTo {
		links[0].Loss, links[1].Loss = 100, 100
	}
	r.net.Set(wire.Member(machine), 0, links[0])
	r.net.Set(0, wire.Member(machine), links[1])
}

// trouble has one thing happen, by a person's hand or by bad luck.
func (r *lobbyRun) trouble() {
	machine := 1 + r.random.IntN(len(r.machines)-1)
	g, outage := r.machines[machine], r.upTo(15*time.Second)
	if r.random.IntN(8) == 0 {
		outage = r.upTo(longestOutage)
	}
	switch kind := r.random.IntN(16); {
	case kind < 5 && !r.host.asleep():
		r.hostActs(g, outage)
	case g.exited:
		r.arrive(machine, r.random.IntN(2) == 0)
	case kind < 9:
		r.note("%s is cut off for %v", g.name, outage)
		g.cutTo, g.outages = max(g.cutTo, r.net.Now()+outage), g.outages+outage
		r.connect(machine)
	case kind < 10:
		r.note("%s sleeps for %v", g.name, outage)
		g.sleep(outage)
		g.outages += outage
	case kind < 12:
		r.note("%s ends, with a goodbye: %v", g.name, kind == 10)
		g.exit(kind == 10)
		g.wakeAt = 0
	case kind < 13:
		r.note("%s gives up its seat", g.name)
		g.Watch()
	case kind < 14:
		r.note("%s withdraws, and picks a colour", g.name)
		g.SetReady(false)
		g.Choose(lobby.Colour, r.random.Int32N(lobby.MaxSeats))
	default:
		for range 5 {
			g.said++
			g.Say(strconv.Itoa(g.said))
		}
	}
}

func (r *lobbyRun) hostActs(g *lobbyGuest, outage time.Duration) {
	h := r.host
	var err error
	switch r.random.IntN(6) {
	case 0:
		r.note("the host changes the map")
		h.changeContent()
	case 1:
		r.note("the host changes the options")
		err = h.SetOptions(fmt.Sprint(r.random.IntN(3)))
	case 2:
		r.note("the host changes the delay for spectators")
		err = h.SetAccess(lobby.Access{Watching: lobby.Watching{}.WithDelay(outage)})
	case 3:
		r.note("the host sleeps for %v", outage)
		h.sleep(outage)
	case 4:
		if v, inside := h.State().Holder(g.key); inside {
			r.note("the host removes %s", g.name)
			g.kicked, err = true, h.Kick(v.Peer)
		}
	default:
		r.note("the host begins to press Start")
		h.eager = true
	}
	if err != nil {
		r.fail("the host was refused: %v", err)
	}
}
