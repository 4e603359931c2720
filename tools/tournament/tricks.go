package main

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// trick is a player with one idea, which no idea should be enough to win with. It is a hard
// mind whose rules let it build few types, and a script that takes over some of its units.
type trick struct {
	name   string
	style  ai.Style
	units  []string   // what it builds besides the basics
	until  fixed.Tick // if not zero, it may build everything from then on
	script func(*trickPlayer, *view.Frame)
}

// keys returns all the types that it builds.
func (t *trick) keys() []string {
	return append([]string{"engineer", "extractor", "generator", "land_factory", "radar", "aa_turret"}, t.units...)
}

func tricks() []trick {
	return []trick{
		{name: "tank-spam", style: ai.Rush, units: []string{"tank"}},
		{name: "raider-rush", style: ai.Rush, units: []string{"raider"}},
		{name: "commander-rush", style: ai.Rush, units: []string{"tank"}, script: (*trickPlayer).rushWithCommander},
		{name: "turret-creep", style: ai.Rush, units: []string{"gun_turret", "mortar"}, script: (*trickPlayer).creep},
		{name: "bombers", style: ai.Air, units: []string{"air_factory", "bomber", "scout_plane", "extractor2"},
			script: (*trickPlayer).bombCommander},
		{name: "greed", style: ai.Economy, until: 9 * minute,
			units: []string{"extractor2", "land_factory2", "engineer2", "reactor", "storage"}},
	}
}

func trickNames() (names []string) {
	for _, t := range tricks() {
		names = append(names, t.name)
	}
	return names
}

// trickPlayer plays a trick in one match.
type trickPlayer struct {
	*ai.Mind
	trick  *trick
	rules  *rules.Rules
	ground *grid.Map
	seat   order.Seat
	seed   uint64

	scripted []order.UnitID
	target   view.Unit      // the enemy's commander as last seen; at first only its start
	sortie   []order.UnitID // the bombers that are out
	commands []order.Command
}

func newTrickPlayer(t *trick, r *rules.Rules, m *grid.Map, seat order.Seat, seed uint64) (*trickPlayer, error) {
	for _, key := range t.keys() {
		if r.Find(key) == rules.NoType {
			return nil, fmt.Errorf("%s needs the unit %q, which these rules lack", t.name, key)
		}
	}
	p := &trickPlayer{trick: t, rules: r, ground: m, seat: seat, seed: seed}
	p.newMind(restricted(r, t.keys()))
	return p, nil
}

// newMind has a new mind take over, which knows these rules.
func (p *trickPlayer) newMind(r *rules.Rules) {
	p.Mind = ai.New(r, p.ground, p.seat, ai.Hard, p.seed)
	p.SetStyle(p.trick.style)
}

// restricted returns rules in which nothing but these units can be built.
func restricted(r *rules.Rules, keys []string) *rules.Rules {
	copied := *r
	copied.Units = slices.Clone(r.Units)
	banned := func(id rules.TypeID) bool { return id == rules.NoType || !slices.Contains(keys, r.Type(id).Key) }
	for i := range copied.Units {
		u := &copied.Units[i]
		u.Builds = slices.DeleteFunc(slices.Clone(u.Builds), banned)
		if banned(u.Upgrade) {
			u.Upgrade = rules.NoType
		}
	}
	return &copied
}

// Think runs the script, and then the mind on a frame without the scripted units.
func (p *trickPlayer) Think(f *view.Frame) []order.Command {
	if until := p.trick.until; until > 0 && f.Tick >= until && f.Tick < until+fixed.Second {
		p.newMind(p.rules)
	}
	p.commands = nil
	if p.trick.script != nil && !f.Players[p.seat].Defeated {
		p.scripted = slices.DeleteFunc(p.scripted, func(id order.UnitID) bool { return f.Unit(id) == nil })
		p.findTarget(f)
		p.trick.script(p, f)
		f.Units = slices.DeleteFunc(f.Units, func(u view.Unit) bool { return slices.Contains(p.scripted, u.ID) })
	}
	p.commands = slices.DeleteFunc(p.commands, func(c order.Command) bool { return len(c.Units) == 0 })
	return append(p.commands, p.Mind.Think(f)...)
}

// every reports true in one thought of every so many seconds.
func every(f *view.Frame, seconds fixed.Tick) bool { return f.Tick/fixed.Second%seconds == 0 }

// findTarget follows the enemy's commander. Where that has left, it guesses anew around its start.
func (p *trickPlayer) findTarget(f *view.Frame) {
	team, commander := f.Players[p.seat].Team, p.rules.Commander
	enemy := slices.IndexFunc(f.Players, func(o view.Player) bool { return !o.Defeated && o.Team != team })
	seen := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Type == commander && !f.Friendly(u.Owner) })
	switch {
	case seen >= 0:
		p.target = f.Units[seen]
	case enemy < 0:
	case p.target.Pos == fixed.Vec{}:
		p.target.Pos = p.ground.Starts[enemy]
	case f.Sight.Covers(p.target.Pos):
		random := fixed.Rand(f.Tick)
		away := grid.Cell{X: random.Below(81) - 40, Y: random.Below(81) - 40}.Corner()
		p.target.Pos = p.ground.Clamp(p.ground.Starts[enemy].Add(away))
	}
}

// own returns the player's finished units of a type.
func (p *trickPlayer) own(f *view.Frame, typ rules.TypeID) (ids []order.UnitID) {
	for _, u := range f.Units {
		if u.Owner == p.seat && u.Type == typ && u.Built == view.Full && u.Flags&view.RollingOut == 0 {
			ids = append(ids, u.ID)
		}
	}
	return ids
}

func (p *trickPlayer) issue(c order.Command) { p.commands = append(p.commands, c) }

// attackCommander sends units at the enemy's commander, or with such an order to where it is thought to be.
func (p *trickPlayer) attackCommander(f *view.Frame, how order.Kind, units []order.UnitID) {
	if f.Unit(p.target.ID) != nil {
		p.issue(order.Command{Kind: order.Attack, Units: units, Target: p.target.ID})
	} else {
		p.issue(order.Command{Kind: how, Units: units, Pos: p.target.Pos})
	}
}

// rushWithCommander marches the commander on the enemy's, with the first tanks and all that follow.
func (p *trickPlayer) rushWithCommander(f *view.Frame) {
	const setOut = 100 * fixed.Second
	tanks, commander := p.own(f, p.rules.Find("tank")), p.own(f, p.rules.Commander)
	p.scripted = tanks
	if f.Tick < setOut || len(commander) == 0 {
		return
	}
	p.scripted = slices.Concat(tanks, commander)
	if !every(f, 3) {
		return
	}
	// It does not want to die of the other's blast.
	self, blast := f.Unit(commander[0]), p.rules.Type(p.rules.Commander).Blast
	if self.Health < blast.Damage+500 {
		p.issue(order.Command{Kind: order.Move, Units: commander, Pos: p.ground.Starts[p.seat]})
		p.attackCommander(f, order.AttackMove, tanks)
		return
	}
	p.attackCommander(f, order.AttackMove, commander)
	if self.Pos.Within(p.target.Pos, 30*fixed.Cell) {
		p.attackCommander(f, order.AttackMove, tanks)
	} else {
		p.issue(order.Command{Kind: order.AttackMove, Units: tanks, Pos: self.Pos})
	}
}

// bombCommander hides bombers at home until they can kill a commander in two passes.
func (p *trickPlayer) bombCommander(f *view.Frame) {
	bomber := p.rules.Find("bomber")
	needed := int(p.rules.Type(p.rules.Commander).Health/p.rules.Type(bomber).Weapons[0].Damage/2) + 4
	p.scripted = p.own(f, bomber)
	p.sortie = slices.DeleteFunc(p.sortie, func(id order.UnitID) bool { return f.Unit(id) == nil })
	if len(p.scripted)-len(p.sortie) >= needed {
		p.sortie = slices.Clone(p.scripted)
	}
	p.attackCommander(f, order.Move, slices.DeleteFunc(slices.Clone(p.sortie), func(id order.UnitID) bool {
		orders := f.OrdersOf(f.Unit(id))
		return len(orders) > 0 && orders[0].Kind == order.Attack && f.Unit(p.target.ID) != nil
	}))
}

// creep has the commander and a few engineers build turret after turret, each
// under the guns of the last, on the way to the enemy's commander.
func (p *trickPlayer) creep(f *view.Frame) {
	const setOut, stride, engineers = 90 * fixed.Second, 13, 4
	commander, turret := p.own(f, p.rules.Commander), p.rules.Find("gun_turret")
	if f.Tick < setOut || len(commander) == 0 || !every(f, 2) {
		return
	}
	for _, id := range slices.Concat(commander, p.own(f, p.rules.Find("engineer"))) {
		if len(p.scripted) < min(1+int(f.Tick/minute), 1+engineers) && !slices.Contains(p.scripted, id) {
			p.scripted = append(p.scripted, id)
		}
	}
	self, crew := f.Unit(commander[0]), slices.Clone(p.scripted)
	commanderType := p.rules.Type(self.Type)
	if victim := f.Unit(p.target.ID); victim != nil && self.Health > victim.Health+commanderType.Blast.Damage {
		p.attackCommander(f, order.Move, commander)
		return
	}
	if self.Health < commanderType.Health/2 {
		p.issue(order.Command{Kind: order.Move, Units: commander, Pos: p.ground.Starts[p.seat]})
		return
	}
	if orders := f.OrdersOf(self); len(orders) > 0 && orders[0].Kind == order.Build {
		helpers := slices.DeleteFunc(crew, func(id order.UnitID) bool { return id == self.ID })
		p.issue(order.Command{Kind: order.Guard, Units: helpers, Target: self.ID})
		return
	}
	// The first turret stands halfway. Under fire, the next is built on the spot.
	path, ahead := shortestPath(p.ground, self.Pos, p.target.Pos), stride
	if len(p.own(f, turret)) == 0 && self.Pos.Within(p.ground.Starts[p.seat], 40*fixed.Cell) {
		ahead = len(path) / 2
	}
	if slices.ContainsFunc(f.Units, func(u view.Unit) bool {
		return !f.Friendly(u.Owner) && p.rules.Type(u.Type).Armed() && u.Pos.Within(self.Pos, 11*fixed.Cell)
	}) {
		ahead = 0
	}
	aim, random := path[min(ahead, len(path)-1)], fixed.Rand(f.Tick)
	for range 20 {
		near := aim.Add(grid.Cell{X: random.Below(7) - 3, Y: random.Below(7) - 3}.Corner())
		if site, obstacle := f.Site(p.rules, p.ground, turret, near); obstacle == grid.NoObstacle {
			p.issue(order.Command{Kind: order.Build, Units: crew, Type: turret, Pos: site})
			return
		}
	}
	p.issue(order.Command{Kind: order.Move, Units: crew, Pos: path[min(2*stride, len(path)-1)]})
}

// shortestPath returns the middles of the cells on a shortest path over land, or just the start if there is none.
func shortestPath(m *grid.Map, from, to fixed.Vec) []fixed.Vec {
	start, goal := grid.CellAt(from), grid.CellAt(to)
	next, reached := make([]grid.Cell, len(m.Terrain)), make([]bool, len(m.Terrain))
	for queue := []grid.Cell{goal}; len(queue) > 0 && !reached[m.Index(start)]; queue = queue[1:] {
		for _, step := range [...][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			if c := (grid.Cell{X: queue[0].X + step[0], Y: queue[0].Y + step[1]}); m.At(c).Passable() && !reached[m.Index(c)] {
				reached[m.Index(c)], next[m.Index(c)] = true, queue[0]
				queue = append(queue, c)
			}
		}
	}
	path := []fixed.Vec{from}
	for c := start; reached[m.Index(c)] && c != goal; c = next[m.Index(c)] {
		path = append(path, c.Centre())
	}
	return path
}
