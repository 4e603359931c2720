// Package sim is the game itself: a world that advances ten times a second, as
// a pure function of its last state and the players' commands.
//
// Two worlds with the same rules, map, setup and commands stay equal to the
// bit, on any machine. To that end the package and its sub-packages use no
// floats, maps, goroutines, clocks, I/O or mutable globals, and budget their
// work in counted steps. [World.Step] is the table of contents.
package sim

import (
	"fmt"
	"strconv"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Version changes whenever the same commands would give another world.
const Version = 9

// Limits on the units of one seat, buildings included.
const (
	DefaultUnitLimit = 5000
	MaxUnitLimit     = 100_000
)

// Setup is what the players agree on, besides rules and map.
type Setup struct {
	Seed      uint64
	Teams     []order.Team // by seat
	Bonuses   []int32      // by seat, or none: per cent more from extractors and generators, up to MaxBonus
	Options   Options
	UnitLimit int32 // per seat; 0 is DefaultUnitLimit
	Empty     bool  // no commanders land, and nobody is defeated for lack of one; see World.Place
}

// World is a match in progress. It is not safe for concurrent use.
type World struct {
	rules   *rules.Rules
	terrain *grid.Map
	state
	caches
	scratch
	watcher func(Stage) // or nil
}

// state is all that a snapshot holds.
type state struct {
	tick      fixed.Tick
	unitLimit int32
	options   Options
	interval  fixed.Tick // between the samples of the seats' histories
	outcome   view.Outcome
	seats     []seat
	units     []unit  // by slot
	vacant    []int32 // slots to reuse, the last first
	routes    []route
	shots     []shot // by rising id
	lastShot  uint32
	wrecks    []wreck // by rising id
	lastWreck order.WreckID
	ghosts    []ghost
}

// caches follow from the state and the map alone. A restored world builds them anew.
type caches struct {
	paths       *nav.Grid // the ground as it is
	spaces      spaces
	charts      [order.MaxSeats]chart // by team
	peaks       peaks
	promised    [order.MaxSeats][]int32 // by team and slot: the damage on its way to a unit
	land        index
	air         index
	buildings   index
	indexes     [3]*index // the three above, in the order in which they are searched
	shields     index     // of finished units that have one, as large as its bubble
	knowledge   [order.MaxSeats]knowledge
	sighted     sectors   // the teams that see a part of each
	scanned     sectors   // the same for radar
	wreckLists  [][]int32 // by sector; see wrecksAt
	circles     circles
	unindexed   bool // Place has added land units since indexPlaced
	cachesValid bool // false once Place has outdated the indexes and the knowledge
}

// scratch lives within a tick, and is kept only for its memory.
type scratch struct {
	edited      []task // see tasksOf
	events      []view.Event
	flow        []Flow
	jobs        []job
	keepers     []int32 // slots of the factories that have quotas
	census      census
	turns       [order.MaxSeats]turn // by seat
	work        workIndex
	flood       nav.Flood
	footholds   []foothold
	dying       []int32
	found       []body    // the last answer of an index
	bubbles     []body    // the same of the index of shields, which is asked while found is in use
	shelters    []shelter // of the burst that goes off
	roster      roster
	avoidances  []avoidance            // by slot
	routers     [order.MaxSeats]router // by seat
	routesInUse int                    // no route before this slot is vacant
	places      []fixed.Vec            // from which a unit might shoot
	escorts     []escort               // by the slot of the ward
	hunters     []int32                // slots of those that are after an enemy
	watchers    sectors                // the teams with a unit in each that is free to answer fire
	alarms      []alarm
	alarmed     [2]sectors // by the attacker's layer: the teams that have had an alarm in each
	listeners   []body     // who is near the alarm that is being answered
}

// New returns a world at tick 0, with a commander on each seat's start.
func New(r *rules.Rules, m *grid.Map, setup Setup) (*World, error) {
	w, err := blank(r, m)
	if err != nil {
		return nil, err
	}
	w.unitLimit = setup.UnitLimit
	if w.unitLimit == 0 {
		w.unitLimit = DefaultUnitLimit
	}
	w.options = setup.Options
	w.interval = firstInterval
	for i, team := range setup.Teams {
		w.seats = append(w.seats, seat{team: team, economy: view.Economy{Stored: w.headStart(), Capacity: w.headStart()}})
		if i < len(setup.Bonuses) {
			w.seats[i].bonus = setup.Bonuses[i]
		}
	}
	w.seedSeats(fixed.Rand(setup.Seed))
	if err := w.validateSeats(); err != nil {
		return nil, err
	}
	w.prepareCharts()
	w.scatterWrecks()
	if !setup.Empty {
		if err := w.landCommanders(); err != nil {
			return nil, err
		}
	}
	w.refreshCaches()
	return w, nil
}

func blank(r *rules.Rules, m *grid.Map) (*World, error) {
	if err := r.Validate(); err != nil {
		return nil, msg.Wrap(err, "world.in_rules")
	}
	if err := m.Validate(); err != nil {
		return nil, msg.Wrap(err, "world.in_map")
	}
	w := &World{rules: r, terrain: m}
	w.prepareGround()
	w.peaks = newPeaks(m)
	w.watchers, w.alarmed = newSectors(m), [...]sectors{newSectors(m), newSectors(m)}
	for _, x := range [...]*index{&w.land, &w.air, &w.buildings, &w.shields} {
		*x = newIndex(m)
	}
	w.sighted, w.scanned = newSectors(m), newSectors(m)
	w.wreckLists = make([][]int32, len(w.sighted.teams))
	w.indexes = [...]*index{&w.land, &w.buildings, &w.air}
	return w, nil
}

func (w *World) landCommanders() error {
	if len(w.seats) > len(w.terrain.Starts) {
		return msg.Error("world.few_starts",
			msg.Text("Map", strconv.Quote(w.terrain.Name)), msg.Count(len(w.terrain.Starts)), msg.Int("Players", len(w.seats)))
	}
	middle := w.terrain.Bounds().Centre()
	for i := range w.seats {
		start := w.terrain.Starts[i]
		id, err := w.Place(order.Seat(i), w.rules.Commander, start, middle.Sub(start).Angle())
		if err != nil {
			return msg.Wrap(err, "world.at_start", msg.Int("Start", i+1))
		}
		w.seats[i].commander = id
	}
	return nil
}

// Step runs the commands, in order, and then one tick.
//
// Up to the last two stages nothing moves, and no unit leaves the world. All
// that comes before can therefore rely on the indexes and the knowledge of the
// previous tick, which is just what a restored world has.
func (w *World) Step(commands []order.Issued) {
	w.enter(Commands)
	w.beginTick()
	w.applyCommands(commands)

	w.enter(Tasks)
	w.keepPace()
	w.runTasks()

	w.enter(Economy)
	w.runEconomy()
	w.planProduction()
	w.chargeShields()

	w.enter(Weapons)
	w.fireWeapons()

	w.enter(Shots)
	w.flyShots()
	w.answerAlarms()

	w.enter(Deaths)
	w.removeDead()
	w.defeatSeatsWithoutUnits()
	w.sampleHistory()
	w.expireAnswers()
	w.decideOutcome()

	w.enter(Movement)
	w.move()

	w.enter(Sight)
	w.updateVision()

	w.enter(Resting)
}

func (w *World) beginTick() {
	w.refreshCaches()
	w.tick++
	w.events = w.events[:0]
	w.flow = w.flow[:0]
	w.jobs = w.jobs[:0]
	w.work.reset()
	w.resetRouters()
	w.reserveSlots()
	w.keepSurpluses()
}

func (w *World) applyCommands(commands []order.Issued) {
	for i := range commands {
		w.apply(commands[i].Seat, &commands[i].Command)
	}
}

// Tick returns the number of steps taken.
func (w *World) Tick() fixed.Tick { return w.tick }

// Outcome tells whether the match is over. Once it is, it stays so, though the world can go on.
func (w *World) Outcome() view.Outcome { return w.outcome }

// beats is a multiple of the periods that are given to every.
const beats = 240

// every spreads periodic work over the ticks: it is true for each unit once in a period.
func (w *World) every(period fixed.Tick, u *unit) bool {
	return (uint32(w.tick)+uint32(u.beat))%uint32(period) == 0
}

// Limits of the options, in per cent.
const (
	MaxHeadStart = 2000
	MaxBonus     = 400
)

// Options change how a match is played. The zero value is the usual game.
type Options struct {
	NoFog        bool  // everyone sees the whole map
	Annihilation bool  // a seat is out when it has lost everything, rather than its commander
	HeadStart    int32 // per cent of the commander's stores that each seat has, and can store, on top
}

// Walk writes, reads or prints the options.
func (o *Options) Walk(w *codec.Walker) {
	w.Bool("no_fog", &o.NoFog)
	w.Bool("annihilation", &o.Annihilation)
	codec.Int(w, "head_start", &o.HeadStart)
}

func (o *Options) validate() error {
	if !within(o.HeadStart, 0, MaxHeadStart) {
		return msg.Error("world.head_start", msg.Int("Limit", MaxHeadStart), msg.Int("Value", o.HeadStart))
	}
	return nil
}

func (w *World) headStart() rules.Resources {
	return percent(w.rules.Type(w.rules.Commander).Stores, w.options.HeadStart)
}

func percent(r rules.Resources, share int32) rules.Resources {
	return rules.Resources{Mass: r.Mass * rules.Amount(share) / 100, Energy: r.Energy * rules.Amount(share) / 100}
}

// Stage names a part of the world's work.
type Stage string

// The stages of [World.Step] in their order, then those of [World.Capture] and [World.Frame].
const (
	Commands  Stage = "commands"
	Tasks     Stage = "tasks"
	Economy   Stage = "economy"
	Weapons   Stage = "weapons"
	Shots     Stage = "shots"
	Deaths    Stage = "deaths"
	Movement  Stage = "movement"
	Sight     Stage = "sight"
	Capturing Stage = "checksum"
	Framing   Stage = "frames"
	// Resting is the time between those calls.
	Resting Stage = ""
)

// Watch has watcher called at the start of each stage, so that the owner of a world, which has a clock, can time it.
// The watcher must not use the world. It returns nothing, so nothing local can reach the world through it.
func (w *World) Watch(watcher func(Stage)) { w.watcher = watcher }

func (w *World) enter(stage Stage) {
	if w.watcher != nil {
		w.watcher(stage)
	}
}

// Place puts a finished unit into the world, free of charge and with its stores
// full, to stage a test, a benchmark or a scene. It is no command: peers that
// do not all place the same have a desync.
//
// A land unit goes to the nearest place where it fits. A building is snapped to
// the cells, and refused where it could not be built. A factory's door faces the open.
func (w *World) Place(owner order.Seat, t rules.TypeID, pos fixed.Vec, heading fixed.Angle) (order.UnitID, error) {
	switch {
	case int(owner) >= len(w.seats):
		return 0, fmt.Errorf("there is no seat %d", owner)
	case !w.rules.Has(t):
		return 0, fmt.Errorf("there is no unit type %d", t)
	case w.atLimit(owner):
		return 0, fmt.Errorf("seat %d is at its limit of %d units", owner, w.unitLimit)
	}
	def := w.rules.Type(t)
	pos, ok := w.roomFor(t, w.terrain.Clamp(pos))
	if !ok {
		c := grid.CellAt(pos)
		return 0, msg.Error("world.no_room", msg.Text("Key", def.Key), msg.Int("X", c.X), msg.Int("Y", c.Y))
	}
	u := w.spawn(owner, t, pos, heading)
	if def.IsFactory() {
		w.turnDoor(u, grid.AnySide)
	}
	w.occupy(u)
	w.reviewRoutes()
	w.seats[owner].score.Built++
	u.z += def.Altitude
	economy := &w.seats[owner].economy
	economy.Stored = economy.Stored.Add(def.Stores)
	economy.Capacity = economy.Capacity.Add(def.Stores)
	w.cachesValid = false
	w.unindexed = w.unindexed || def.Drives()
	w.flow = w.flow[:0]
	return u.id, nil
}

func (w *World) roomFor(t rules.TypeID, pos fixed.Vec) (fixed.Vec, bool) {
	switch def := w.rules.Type(t); def.Locomotion {
	case rules.Driving:
		space := w.spaces[t]
		pos = space.NearestFit(pos)
		return pos, space.Fits(pos)
	case rules.Static:
		w.indexPlaced()
		site := grid.Footprint(pos, def.Size)
		buildable := w.terrain.Site(site, def.OnSpot) == grid.NoObstacle
		return site.Centre(), buildable && w.paths.Open(site) && len(w.standingOn(site)) == 0
	default:
		return pos, true
	}
}

// Corrupt changes one unit's health, to show how a desync is caught. It reports whether there was a unit.
func (w *World) Corrupt() bool {
	for i := range w.units {
		if u := &w.units[i]; u.exists() && u.health > 1 {
			u.health--
			return true
		}
	}
	return false
}
