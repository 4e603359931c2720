package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// viewer is whose knowledge goes into a frame.
type viewer struct {
	*World
	teams teams
	frame *view.Frame
}

// Frame fills f with what a seat knows, or with all there is for [view.Everyone].
// It reuses f's memory, and f shares none with the world.
func (w *World) Frame(seat order.Seat, f *view.Frame) {
	w.enter(Framing)
	w.refreshCaches()
	*f = view.Frame{
		Tick: w.tick, Seat: view.Everyone, Outcome: w.outcome, Annihilation: w.options.Annihilation,
		Players: f.Players[:0], Units: f.Units[:0], Blips: f.Blips[:0], Ghosts: f.Ghosts[:0], Wrecks: f.Wrecks[:0],
		Shots: f.Shots[:0], Events: f.Events[:0], Orders: f.Orders[:0], Batches: f.Batches[:0],
		Quotas: f.Quotas[:0],
		Sight:  f.Sight, Radar: f.Radar, Samples: f.Samples[:0], SampleInterval: w.interval,
	}
	v := viewer{w, allTeams, f}
	if seat != view.Everyone { // a seat that does not exist panics: it must not be shown everything
		f.Seat = seat
		v.teams = only(w.seats[seat].team)
	}
	v.addCoverage()
	v.addPlayers()
	v.addUnits()
	v.addRemains()
	v.addShots()
	v.addEvents()
	w.enter(Resting)
}

func (v viewer) friendly(s order.Seat) bool { return only(v.seats[s].team)&v.teams != 0 }

func (v viewer) sees(p fixed.Vec) bool { return v.frame.Sight.Covers(v.terrain.Clamp(p)) }

func (v viewer) addCoverage() {
	f, k := v.frame, &v.knowledge[(v.teams&v.teamsInMatch()).first()]
	f.Sight = view.Coverage{Width: k.sight.Width, Height: k.sight.Height, Bits: append(f.Sight.Bits[:0], k.sight.Bits...)}
	f.Radar = view.Coverage{Width: k.radar.Width, Height: k.radar.Height, Bits: append(f.Radar.Bits[:0], k.radar.Bits...)}
	if v.teams == allTeams {
		clear(f.Radar.Bits)
		coverAll(&f.Sight)
	}
}

// addPlayers leaves a friend's Army to addUnits, which walks the units anyway.
func (v viewer) addPlayers() {
	var armies [order.MaxSeats]rules.Amount
	if v.outcome.Over {
		armies = v.armies()
	}
	for i := range v.seats {
		s := &v.seats[i]
		p := view.Player{
			Team: s.team, Defeated: s.defeated, OffersDraw: s.offersDraw, AcceptsDraw: s.acceptsDraw,
			UnitLimit: v.unitLimit, Bonus: s.bonus,
		}
		friendly := v.friendly(order.Seat(i))
		if friendly {
			p.Units = s.units
			p.LastOrder = s.lastOrder
			p.Helpers = s.helpers
			p.Economy = s.economy
		} else {
			p.Army = armies[i]
		}
		if friendly || v.outcome.Over {
			p.Score = s.score
			p.History = view.Span{From: int32(len(v.frame.Samples)), To: int32(len(v.frame.Samples) + len(s.history))}
			v.frame.Samples = append(v.frame.Samples, s.history...)
		}
		v.frame.Players = append(v.frame.Players, p)
	}
}

func (v viewer) addUnits() {
	f := v.frame
	for i := range v.units {
		switch u := &v.units[i]; {
		case !u.exists():
		case u.seenBy&v.teams != 0:
			f.Units = append(f.Units, view.Unit{
				ID: u.id, Type: u.typ, Owner: u.owner, Pos: u.pos, Heading: u.heading,
				Speed: u.speed, Health: u.health, Built: view.Full,
			})
			shown := &f.Units[len(f.Units)-1]
			v.describe(shown, u)
			if u.team&v.teams != 0 {
				v.addPrivate(shown, u)
				f.Players[u.owner].Army += v.armyValue(u)
			}
		case u.onRadarOf&^u.remembered&v.teams != 0:
			f.Blips = append(f.Blips, u.blip())
		}
	}
}

// describe adds what anyone can see of a unit.
func (v viewer) describe(shown *view.Unit, u *unit) {
	shown.Turrets[0] = u.heading + u.guns[0].turret
	for i := 1; i < len(u.def.Weapons); i++ {
		shown.Turrets[i] = u.heading + u.guns[i].turret
	}
	if u.def.Flies() {
		shown.Altitude = u.z - v.terrain.HeightAt(u.pos)
	}
	if !u.finished() {
		shown.Built = u.built()
	}
	if v.shieldUp(u) {
		shown.Shield = u.shield.strength
	}
	if u.rollingOut() {
		shown.Flags |= view.RollingOut
	}
	if v.unpowered(u) {
		shown.Flags |= view.Unpowered
	}
	if at, working := v.workplace(u); working && (u.labour.job == u.id || v.sees(at)) {
		shown.WorkAt = at
		if u.labour.job != 0 {
			shown.Flags |= view.Building
		} else {
			shown.Flags |= view.Reclaiming
		}
	}
}

// addPrivate adds what only friends know of a unit.
func (v viewer) addPrivate(shown *view.Unit, u *unit) {
	f := v.frame
	shown.Switches = u.switches
	shown.Switches.Set(order.SelfDestructing, u.fuse > 0)
	shown.Countdown = u.fuse
	shown.Doctrine, shown.Conduct = u.doctrine, u.conduct
	if !u.idle() {
		shown.Orders.From = int32(len(f.Orders))
		f.Orders = append(f.Orders, u.task.Shown())
		for i := range u.queue {
			f.Orders = append(f.Orders, u.queue[i].Shown())
		}
		shown.Orders.To = int32(len(f.Orders))
	}
	if len(u.targets) > 0 {
		shown.Targets = view.Span{From: int32(len(f.Orders)), To: int32(len(f.Orders) + len(u.targets))}
		for i := range u.targets {
			f.Orders = append(f.Orders, u.targets[i].Shown())
		}
	}
	if len(u.batches) > 0 {
		shown.Queue = view.Span{From: int32(len(f.Batches)), To: int32(len(f.Batches) + len(u.batches))}
		f.Batches = append(f.Batches, u.batches...)
		shown.Progress = u.batches[0].Progress(v.rules)
	}
	if len(u.quotas) > 0 {
		shown.Quotas = view.Span{From: int32(len(f.Quotas)), To: int32(len(f.Quotas) + len(u.quotas))}
		f.Quotas = append(f.Quotas, u.quotas...)
	}
}

// Shown returns the task as a frame has it.
func (t task) Shown() view.Order {
	return view.Order{
		ID: t.id, Kind: t.kind, Pos: t.pos, Radius: t.radius, Target: t.target, Type: t.typ, Door: t.door, Home: t.home,
	}
}

func (v viewer) addRemains() {
	f := v.frame
	for _, g := range v.ghosts {
		if only(g.team) == v.teams {
			f.Ghosts = append(f.Ghosts, g.Ghost)
		}
	}
	for i := range v.wrecks {
		k := &v.wrecks[i]
		mass := k.mass
		if !v.sees(k.pos) {
			mass = v.mostIn(k)
		}
		if mass > 0 && (k.knownTo&v.teams != 0 || v.teams == allTeams) {
			f.Wrecks = append(f.Wrecks, view.Wreck{ID: k.id, Type: k.typ, Pos: k.pos, Heading: k.heading, Mass: mass})
		}
	}
}

func (v viewer) addShots() {
	for i := range v.shots {
		s := &v.shots[i]
		shown := view.Shot{ID: s.id, Shooter: s.typ, Weapon: s.weapon, Owner: s.owner, From: s.from, Pos: s.pos}
		switch {
		case v.friendly(s.owner) && v.weaponOf(s).Kind == rules.Artillery:
			// Its owner knows where it must be. Any other shot's way or end could give an enemy away.
		case v.sees(s.pos.Flat()):
			shown.From = v.visibleStart(s.from, s.pos)
		default:
			continue
		}
		v.frame.Shots = append(v.frame.Shots, shown)
	}
}

// visibleStart cuts the way from one point to a visible one off where it comes out of the fog.
func (v viewer) visibleStart(from, to fixed.Vec3) fixed.Vec3 {
	if v.sees(from.Flat()) {
		return from
	}
	back := from.Sub(to).WithLen(fixed.Cell / 2)
	for steps := from.Sub(to).Len() / (fixed.Cell / 2); steps > 0 && v.sees(to.Add(back).Flat()); steps-- {
		to = to.Add(back)
	}
	return to
}

func (v viewer) addEvents() {
	for _, e := range v.events {
		shown := v.friendly(e.Owner)
		switch e.Kind {
		case view.Defeated, view.DrawDeclined:
			shown = true
		case view.Completed, view.Attacked, view.LimitReached, view.GaveUp:
		case view.Hit:
			shown = v.sees(e.Pos.Flat())
			if shown {
				e.From = v.visibleStart(e.From, e.Pos)
			}
			if u := v.unit(e.Unit); u != nil && u.seenBy&v.teams == 0 {
				e.Unit = 0
			}
		case view.Fired:
			u := v.unit(e.Unit)
			shown = shown || v.sees(e.Pos.Flat()) && (u == nil || u.seenBy&v.teams != 0)
		default:
			shown = shown || v.sees(e.Pos.Flat())
		}
		if shown {
			v.frame.Events = append(v.frame.Events, e)
		}
	}
}
