package scene

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	defaultSpacing = fixed.Cell * 3 / 2
	maxSpacing     = 256 // cells
	maxHealth      = 1_000_000_000
)

// block is so many units or wrecks of one type, in rows from west to east.
type block struct {
	name           string
	typ            rules.TypeID
	at             fixed.Vec
	count, abreast int32
	spacing        fixed.Dist
	facing         fixed.Angle
	place          datafile.Place // of at
}

func (b *block) position(i int32) fixed.Vec {
	return b.at.Add(fixed.Vec{X: fixed.Dist(i%b.abreast) * b.spacing, Y: fixed.Dist(i/b.abreast) * b.spacing})
}

// group is an entry of a scene's units.
type group struct {
	block
	seat   order.Seat
	health int32 // 0 for full
	// settings are the commands that it is given before any order, such as to hold fire.
	settings []order.Command
}

// named is what the units of one name have in common, as far as it decides which orders they can be given.
type named struct {
	seat    order.Seat // of the first
	several bool       // seats own them
	types   []rules.TypeID
}

// block reads the keys that units and wrecks share.
func (t table) block(limit int32) block {
	var b block
	t.Text("name", datafile.MayHave, &b.name)
	b.typ = t.unitType(datafile.MustHave)
	b.at = t.point("at", t.Take("at", datafile.MustHave), 0)
	b.place = t.Place("at")
	b.count = t.whole("count", 1, limit, 1)
	b.abreast = t.whole("abreast", 1, limit, int32(fixed.Sqrt(int64(b.count-1)))+1)
	b.spacing = t.distance("spacing", maxSpacing, defaultSpacing)
	b.facing = t.facing()
	return b
}

// checkExtent warns of a block that leaves the map, and refuses one that goes far beyond it.
func (t table) checkExtent(b *block) {
	columns, rows := int64(min(b.count, b.abreast)), int64((b.count+b.abreast-1)/b.abreast)
	size := t.Map.Size()
	beyond := max(
		int64(b.at.X-size.X)+(columns-1)*int64(b.spacing),
		int64(b.at.Y-size.Y)+(rows-1)*int64(b.spacing),
	)
	switch {
	case beyond > int64(beyondEdge*fixed.Cell):
		t.fail("count", "scene.off_map")
	case beyond > 0:
		t.warn("count", "scene.off_map")
	}
}

func (t table) group() {
	g := group{block: t.block(sim.MaxUnitLimit), seat: t.seat("seat")}
	fullHealth := int32(maxHealth)
	if g.typ != rules.NoType {
		fullHealth = t.Rules.Type(g.typ).Health
	}
	g.health = t.whole("health", 1, fullHealth, 0)
	holdFire, stance, door := t.Flag("hold_fire", false), t.stance(), t.side("door")
	if !t.closed() {
		return
	}
	def := t.Rules.Type(g.typ)
	if def.IsBuilding() && !t.has("spacing") {
		g.spacing = max(g.spacing, fixed.Dist(def.Size)*fixed.Cell)
	}
	if holdFire {
		g.settings = append(g.settings, order.Command{Kind: order.HoldFire, On: true})
	}
	if holdFire && !def.Armed() && !t.has("stance") { // it has no fire to hold, and is to be as passive
		stance = order.HoldPosition
	}
	if stance != order.Manoeuvre {
		g.settings = append(g.settings, order.Command{Kind: order.SetStance, Stance: stance})
	}
	if door != grid.AnySide {
		g.settings = append(g.settings, order.Command{Kind: order.TurnDoor, Door: door})
	}
	if door != grid.AnySide && !def.IsFactory() {
		t.fail("door", "scene.for_factories")
	}
	t.checkExtent(&g.block)
	t.countUnits(&g)
	for i := int32(0); def.OnSpot && t.flat && i < g.count; i++ {
		t.addSpot("at", g.position(i))
	}
	t.noteName(&g)
	t.groups = append(t.groups, g)
}

func (t table) countUnits(g *group) {
	t.useSeat(g.seat)
	t.placed[g.seat] += g.count
	var total int32
	for _, n := range t.placed {
		total += n
	}
	if t.placed[g.seat] > sim.MaxUnitLimit || total > MaxUnits {
		t.fail("count", "scene.many_units", msg.Int("Seat", sim.MaxUnitLimit), msg.Int("Limit", MaxUnits))
	}
}

func (r *reader) useSeat(seat order.Seat) { r.seats = max(r.seats, int(seat)+1) }

func (r *reader) noteName(g *group) {
	if g.name == "" {
		return
	}
	n := r.names[g.name]
	if n == nil {
		n = &named{seat: g.seat}
		r.names[g.name] = n
		r.nameList = append(r.nameList, g.name)
	}
	n.several = n.several || n.seat != g.seat
	if !slices.Contains(n.types, g.typ) {
		n.types = append(n.types, g.typ)
	}
}

// name reads the name of some of the scene's units.
func (t table) name(key string) (name string) {
	t.Text(key, datafile.MayHave, &name)
	if t.has(key) && t.names[name] == nil {
		t.fail(key, "scene.no_such_name", datafile.Quoted("Name", name)).Suggest(name, t.nameList)
	}
	return name
}

func (t table) wreck() {
	b := t.block(MaxWrecks)
	if !t.closed() {
		return
	}
	t.checkExtent(&b)
	t.wreckCount += b.count
	if t.wreckCount > MaxWrecks {
		t.fail("count", "scene.many_wrecks", msg.Int("Limit", MaxWrecks))
	}
	if b.name != "" && !t.wreckNames[b.name] {
		t.wreckNames[b.name] = true
		t.wreckList = append(t.wreckList, b.name)
	}
	t.wrecks = append(t.wrecks, b)
}

// teams reads the teams of the first seats.
func (t table) teams(list *datafile.Node) {
	if !t.Is("teams", list, "scene.not_teams", datafile.List) {
		return
	}
	if len(list.Children) > maxSeats {
		t.fail("teams", "datafile.long_list", msg.Int("Limit", maxSeats))
		return
	}
	for _, n := range list.Children {
		t.Setup.Teams = append(t.Setup.Teams, order.Team(t.wholeIn("teams", n, 0, maxSeats-1, 0)))
	}
}

// team returns a seat's team. A seat beyond the scene's list has one of its own: the next that is free.
func (r *reader) team(seat order.Seat) order.Team {
	for free := order.Team(0); len(r.Setup.Teams) <= int(seat); free++ {
		if !slices.Contains(r.Setup.Teams, free) {
			r.Setup.Teams = append(r.Setup.Teams, free)
		}
	}
	return r.Setup.Teams[seat]
}

// fillTeams gives every seat that is used a team. A world has at least two seats, as a match does.
func (r *reader) fillTeams() { r.team(order.Seat(max(r.seats, 2) - 1)) }

// Cast is what the names of a scene stand for in a world.
type Cast struct {
	units  map[string][]order.UnitID
	wrecks map[string]order.WreckID // the first of each name
	names  map[order.UnitID]string
}

// Name returns what the scene calls a unit, or "".
func (c *Cast) Name(id order.UnitID) string { return c.names[id] }

// stage makes the scene's world. It returns the commands that give the units their settings too.
func (s *Scene) stage() (*sim.World, *Cast, []order.Issued, error) {
	w, err := sim.New(s.Rules, s.Map, s.Setup)
	if err != nil {
		return nil, nil, nil, err
	}
	cast := &Cast{map[string][]order.UnitID{}, map[string]order.WreckID{}, map[order.UnitID]string{}}
	var settings []order.Issued
	for i := range s.groups {
		g := &s.groups[i]
		ids, err := g.enter(w)
		if err != nil {
			return nil, nil, nil, g.place.OnLine(msg.Wrap(err, "scene.in_key", msg.Text("Field", "units.at")))
		}
		cast.add(g.name, ids)
		for _, c := range g.settings {
			c.Units = ids
			settings = append(settings, order.Issued{Seat: g.seat, Command: c})
		}
	}
	for _, b := range s.wrecks {
		for i := range b.count {
			id := w.PlaceWreck(b.typ, b.position(i), b.facing)
			cast.wrecks[b.name] = cmp.Or(cast.wrecks[b.name], id)
		}
	}
	return w, cast, settings, nil
}

func (g *group) enter(w *sim.World) ([]order.UnitID, error) {
	ids := make([]order.UnitID, g.count)
	for i := range g.count {
		id, err := w.Place(g.seat, g.typ, g.position(i), g.facing)
		if err != nil {
			return nil, err
		}
		if g.health > 0 {
			w.SetHealth(id, g.health)
		}
		ids[i] = id
	}
	return ids, nil
}

func (c *Cast) add(name string, ids []order.UnitID) {
	if name == "" {
		return
	}
	c.units[name] = append(c.units[name], ids...)
	for _, id := range ids {
		c.names[id] = name
	}
}
