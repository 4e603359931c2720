package scene

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	maxRadius = 128 // cells
	// defaultRadius is of a repair or a reclaim that names only a place.
	defaultRadius = 10 * fixed.Cell
	maxCount      = 999
	maxShare      = 95 // per cent
	maxAmount     = 1_000_000
)

// scripted is an entry of a scene's orders. Its command lacks the ids, which staging decides.
type scripted struct {
	tick          fixed.Tick
	seat          order.Seat
	units, target string
	command       order.Command
}

// keysOf returns the keys that a command takes, beyond those of every order.
// It needs one key of each list in needs.
func keysOf(kind order.Kind) (takes []string, needs [][]string) {
	switch kind {
	case order.Move, order.AttackMove, order.Patrol:
		return nil, [][]string{{"at", "line"}}
	case order.Attack, order.Repair, order.Reclaim:
		return []string{"radius"}, [][]string{{"target", "at"}}
	case order.Guard:
		return nil, [][]string{{"target"}}
	case order.Build:
		return []string{"door"}, [][]string{{"type"}, {"at"}}
	case order.GiveUnits:
		return nil, [][]string{{"to"}}
	case order.GiveResources:
		return nil, [][]string{{"to"}, {"mass", "energy"}}
	case order.Share:
		return []string{"on"}, [][]string{{"to"}}
	case order.Ping:
		return nil, [][]string{{"at"}}
	case order.SetStance:
		return nil, [][]string{{"stance"}}
	case order.Retreat:
		return []string{"at"}, [][]string{{"share"}}
	case order.SetTarget:
		return []string{"target"}, nil
	case order.Prefer:
		return nil, [][]string{{"class"}}
	case order.TurnDoor:
		return nil, [][]string{{"door"}}
	case order.MoveOrder:
		return nil, [][]string{{"order"}, {"at"}}
	case order.RemoveOrder:
		return nil, [][]string{{"order"}}
	case order.OfferDraw, order.AnswerDraw:
		return []string{"on"}, nil
	}
	if kind.Spec().Switch != 0 {
		return []string{"on"}, nil
	}
	return productionKeys(kind)
}

func (t table) order() {
	names := commandNames()
	kind := order.Move + order.Kind(t.Choice("do", t.Take("do", datafile.MustHave), names[order.Move:]...))
	o := scripted{tick: t.moment("second", 0), seat: t.seat("seat"), units: t.name("units"), command: t.command(kind)}
	if kind == order.Reclaim {
		o.target = t.wreckName("target")
	} else {
		o.target = t.name("target")
	}
	keys := t.orderKeys()
	if !t.closed() {
		return
	}
	t.checkKeys(kind)
	t.chooseSeat(&o)
	if t.doc.First != nil {
		return
	}
	t.identify(&o, keys)
	t.checkAudience(&o)
	t.checkTarget(&o)
	t.orders = append(t.orders, o)
}

// command reads all the keys that any command has.
func (t table) command(kind order.Kind) order.Command {
	classes := classNames()
	takes, _ := keysOf(kind)
	c := order.Command{
		Kind:   kind,
		Queue:  t.Flag("queue", false),
		Insert: t.insertion(),
		On:     t.Flag("on", slices.Contains(takes, "on")),
		Pos:    t.point("at", t.Take("at", datafile.MayHave), beyondEdge),
		Radius: t.distance("radius", maxRadius, 0),
		Type:   t.unitType(datafile.MayHave),
		Count:  t.whole("count", -maxCount, maxCount, 0),
		To:     t.seat("to"),
		Amount: rules.Resources{Mass: t.amount("mass"), Energy: t.amount("energy")},
		Door:   t.side("door"),
		Stance: t.stance(),
		Class:  order.Class(t.choice("class", classes[:]...)),
	}
	t.line(&c)
	t.production(&c)
	share := t.whole("share", 0, maxShare, 0)
	switch {
	case kind == order.Retreat:
		c.Count = share
	case kind == order.Produce && !t.has("count"):
		c.Count = 1
	case (kind == order.Repair || kind == order.Reclaim) && !t.has("target") && !t.has("radius"):
		c.Radius = defaultRadius
	}
	return c
}

func (t table) amount(key string) rules.Amount {
	return rules.Amount(t.whole(key, 0, maxAmount, 0)) * rules.Whole
}

func (t table) line(c *order.Command) {
	points := t.points("line", t.Take("line", datafile.MayHave), beyondEdge)
	switch last := len(points) - 1; {
	case !t.has("line"):
	case last < 1 || last > order.MaxBends+1:
		t.fail("line", "scene.line_length", msg.Int("Limit", order.MaxBends+2))
	default:
		c.Line = true
		c.Pos, c.End = points[0], points[last]
		c.Bends = append(c.Bends, points[1:last]...)
	}
}

func (t table) wreckName(key string) (name string) {
	t.Text(key, datafile.MayHave, &name)
	if t.has(key) && !t.wreckNames[name] {
		t.fail(key, "scene.no_such_wreck", datafile.Quoted("Name", name)).Suggest(name, t.wreckList)
	}
	return name
}

func commandArg(kind order.Kind) msg.Arg { return msg.Text("Command", commandNames()[kind]) }

// checkKeys refuses a command that lacks what it needs, and warns of keys that it has no use for.
func (t table) checkKeys(kind order.Kind) {
	takes, needs := keysOf(kind)
	takes = append(takes, "second", "do", "units", "seat", "queue")
	takes = append(takes, queueKeys(kind)...)
	if kind == order.Retreat && t.whole("share", 0, maxShare, 0) > 0 {
		needs = append(needs, []string{"at"})
	}
	if kind.Spec().Heeds == order.NoUnits {
		needs = append(needs, []string{"seat", "units"})
	} else {
		needs = append(needs, []string{"units"})
	}
	for _, either := range needs {
		takes = append(takes, either...)
		switch {
		case slices.ContainsFunc(either, t.has):
		case len(either) == 1:
			t.fail(either[0], "scene.needs", commandArg(kind))
		default:
			t.fail(either[0], "scene.needs_either", commandArg(kind), msg.Text("Other", either[1]))
		}
	}
	for _, n := range t.Node.Children {
		if !slices.Contains(takes, n.Key) {
			t.warn(n.Key, "scene.not_taken", commandArg(kind))
		}
	}
}

// chooseSeat has the owner of the units give the order.
func (t table) chooseSeat(o *scripted) {
	switch units := t.names[o.units]; {
	case units == nil:
	case t.has("seat"): // it may have been given them by then
	case units.several:
		t.fail("units", "scene.several_seats", datafile.Quoted("Name", o.units))
	default:
		o.seat = units.seat
	}
	t.useSeat(max(o.seat, o.command.To))
}

// checkAudience refuses an order that the simulation would ignore for the types of its units.
func (t table) checkAudience(o *scripted) {
	c := &o.command
	spec := c.Kind.Spec()
	if spec.Heeds == order.NoUnits {
		return
	}
	var heeded, makes bool
	for _, typ := range t.names[o.units].types {
		for ; typ != rules.NoType; typ = t.Rules.Type(typ).Upgrade { // it may have been upgraded by then
			def := t.Rules.Type(typ)
			rallies := def.IsFactory() && spec.Queues && c.Kind != order.Build
			subject := order.Subject{Type: def, Finished: true, Busy: def.IsBuilding() && def.BuildPower > 0}
			heeded = heeded || rallies || spec.Heeds.Includes(subject) && (c.Kind != order.Produce || def.IsBuilding())
			makes = makes || slices.Contains(def.Builds, c.Type) || def.Upgrade == c.Type
		}
	}
	units := datafile.Quoted("Name", o.units)
	switch {
	case !heeded:
		t.fail("do", "scene.not_heeded", commandArg(c.Kind), units)
	case c.Kind != order.Build && c.Kind != order.Produce && c.Kind != order.SetQuota:
	case !makes:
		t.fail("type", "scene.not_made", msg.Text("Key", t.Rules.Type(c.Type).Key), units)
	case c.Kind == order.Build:
		t.checkSite(c)
	}
}

// checkSite only warns, since a scene may want to show that such an order is ignored.
func (t table) checkSite(c *order.Command) {
	def := t.Rules.Type(c.Type)
	if t.Map.Site(grid.Footprint(c.Pos, def.Size), def.OnSpot) != grid.NoObstacle {
		t.warn("at", "scene.bad_site", msg.Text("Key", def.Key))
	}
}

func (t table) checkTarget(o *scripted) {
	targets, target := o.command.Kind.Spec().Targets, t.names[o.target]
	if target == nil {
		return
	}
	name := datafile.Quoted("Name", o.target)
	switch friendly := t.team(target.seat) == t.team(o.seat); {
	case targets.Has(order.Enemy) && friendly:
		t.fail("target", "scene.not_enemy", name, commandArg(o.command.Kind))
	case targets.Has(order.Friend) && !friendly:
		t.fail("target", "scene.not_friend", name, commandArg(o.command.Kind))
	}
}

// cue is a command, and the tick in which it runs.
type cue struct {
	tick fixed.Tick
	order.Issued
}

// script is the commands of a scene, by their ticks.
type script []cue

// script turns the orders into commands, which follow the units' settings.
func (s *Scene) script(cast *Cast, settings []order.Issued) (cues script) {
	for _, c := range settings {
		cues = append(cues, cue{0, c})
	}
	for _, o := range s.orders {
		c := o.command
		if c.Kind.Spec().Heeds != order.NoUnits {
			c.Units = cast.units[o.units]
		}
		switch {
		case o.target == "":
		case c.Kind == order.Reclaim:
			c.Wreck = cast.wrecks[o.target]
		default:
			c.Target = cast.units[o.target][0]
		}
		cues = append(cues, cue{o.tick, order.Issued{Seat: o.seat, Command: c}})
	}
	slices.SortStableFunc(cues, func(a, b cue) int { return cmp.Compare(a.tick, b.tick) })
	return cues
}

// due returns the commands that run in a tick. Those of second 0 run in the first.
func (s script) due(tick fixed.Tick) (commands []order.Issued) {
	runsIn := func(c cue, tick fixed.Tick) int { return cmp.Compare(max(c.tick, 1), tick) }
	for i, _ := slices.BinarySearchFunc(s, tick, runsIn); i < len(s) && runsIn(s[i], tick) == 0; i++ {
		commands = append(commands, s[i].Issued)
	}
	return commands
}
