package sim

import (
	"io"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// snapshotFormat is the version of the bytes. A new field raises it, and is walked only from that version on.
const snapshotFormat = 6

// Limits of a snapshot's lists, above what a world can come to hold.
const (
	maxSlots   = order.MaxSeats * MaxUnitLimit
	maxShots   = 1 << 22
	maxCorners = grid.MaxSide * grid.MaxSide
)

// section is a part of the state with a checksum of its own.
type section struct {
	name string
	walk func(*state, *codec.Walker)
}

func sections() [6]section {
	return [...]section{
		{"match", (*state).walkMatch},
		{"units", (*state).walkUnits},
		{"routes", (*state).walkRoutes},
		{"shots", (*state).walkShots},
		{"wrecks", (*state).walkWrecks},
		{"ghosts", (*state).walkGhosts},
	}
}

// Capture fills s with the world's whole state. Its checksum is the world's checksum.
func (w *World) Capture(s *codec.Snapshot) {
	w.enter(Capturing)
	s.Reset()
	for _, part := range sections() {
		part.walk(&w.state, s.Begin())
		s.End(part.name)
	}
	w.enter(Resting)
}

// Print writes a snapshot as text, a field to a line, to be compared with another.
// It does not validate: a world that has gone wrong is the one most worth reading.
func Print(out io.Writer, snapshot []byte) error {
	var s state
	if err := codec.Decode(snapshot, s.walk); err != nil {
		return msg.Wrap(err, "world.in_snapshot")
	}
	return codec.Print(out, s.walk)
}

// Restore returns the world that a snapshot's bytes were captured from, given the same rules and map.
func Restore(r *rules.Rules, m *grid.Map, snapshot []byte) (*World, error) {
	w, err := blank(r, m)
	if err != nil {
		return nil, err
	}
	var format uint32
	read := func(walker *codec.Walker) {
		w.walk(walker)
		format = walker.Version()
	}
	if err := codec.Decode(snapshot, read); err != nil {
		return nil, msg.Wrap(err, "world.in_snapshot")
	}
	if format < 4 {
		w.moveRollingOut()
	}
	if format < 5 {
		w.outdateRoutes()
	}
	if format < 6 {
		w.nameBatches()
		w.addSeatsToGroups()
	}
	if err := w.validate(); err != nil {
		return nil, msg.Wrap(err, "world.in_snapshot")
	}
	for i := range w.units {
		if u := &w.units[i]; u.exists() {
			w.register(u)
			if u.blocksGround() {
				w.paths.Block(u.site())
			}
		}
	}
	if format < 3 {
		w.recountBuilt()
	}
	if format < 6 {
		w.nameOrders()
	}
	w.listWrecks(0)
	w.prepareCharts()
	w.refreshCaches()
	return w, nil
}

func (s *state) walk(w *codec.Walker) {
	for _, part := range sections() {
		part.walk(s, w)
	}
}

func (s *state) walkMatch(w *codec.Walker) {
	w.Format(1, snapshotFormat)
	codec.Int(w, "tick", &s.tick)
	var shared fixed.Rand // up to format 4, all seats drew from one stream
	if w.Version() < 5 {
		codec.Int(w, "random", &shared)
	}
	codec.Int(w, "unit_limit", &s.unitLimit)
	s.options.Walk(w)
	codec.Int(w, "interval", &s.interval)
	w.Bool("over", &s.outcome.Over)
	w.Bool("draw", &s.outcome.Draw)
	codec.Int(w, "winner", &s.outcome.Winner)
	codec.Slice(w, "seats", &s.seats, order.MaxSeats, (*seat).walk)
	if w.Version() < 5 && w.Reading() {
		s.seedSeats(shared)
	}
}

func (s *state) walkUnits(w *codec.Walker) {
	codec.Slice(w, "units", &s.units, maxSlots, (*unit).walk)
	codec.Ints(w, "vacant", &s.vacant, maxSlots)
}

func (s *state) walkShots(w *codec.Walker) {
	codec.Int(w, "last_shot", &s.lastShot)
	codec.Slice(w, "shots", &s.shots, maxShots, (*shot).walk)
}

func (s *state) walkWrecks(w *codec.Walker) {
	codec.Int(w, "last_wreck", &s.lastWreck)
	codec.Slice(w, "wrecks", &s.wrecks, maxWrecks, (*wreck).walk)
}

func (s *seat) walk(w *codec.Walker) {
	codec.Int(w, "team", &s.team)
	codec.Int(w, "bonus", &s.bonus)
	codec.Int(w, "commander", &s.commander)
	w.Bool("defeated", &s.defeated)
	w.Bool("offers_draw", &s.offersDraw)
	w.Bool("unpowered", &s.unpowered)
	s.economy.Stored.Walk(w, "stored")
	s.economy.Capacity.Walk(w, "capacity")
	s.economy.Income.Walk(w, "income")
	s.economy.Demand.Walk(w, "demand")
	s.economy.Spent.Walk(w, "spent")
	codec.Int(w, "pace", &s.economy.Pace)
	codec.Int(w, "built", &s.score.Built)
	codec.Int(w, "lost", &s.score.Lost)
	codec.Int(w, "killed", &s.score.Killed)
	s.score.Earned.Walk(w, "earned")
	codec.Int(w, "mass_killed", &s.score.MassKilled)
	codec.Int(w, "attack_alert", &s.quietUntil[unitAttacked])
	codec.Int(w, "commander_alert", &s.quietUntil[commanderAttacked])
	codec.Int(w, "limit_alert", &s.quietUntil[limitReached])
	codec.Slice(w, "history", &s.history, maxSamples-1, walkSample)
	if w.Version() >= 3 {
		w.Bool("accepts_draw", &s.acceptsDraw)
		codec.Int(w, "reclaimed", &s.economy.Reclaimed)
	}
	if w.Version() >= 5 {
		codec.Int(w, "random", &s.random)
		codec.Int(w, "spawns", &s.spawns)
		codec.Int(w, "groups", &s.groups)
	}
	if w.Version() >= 6 {
		codec.Int(w, "turns", &s.turns)
		for i, name := range [order.Priorities]string{"normal", "high", "low"} {
			codec.Optional(w, name, &s.economy.Funding[i], walkFunding)
		}
		codec.Int(w, "last_order", &s.lastOrder)
		codec.Int(w, "unnamed", &s.unnamed)
		codec.Int(w, "helpers", &s.helpers)
	}
}

func walkSample(s *view.Sample, w *codec.Walker) {
	s.Earned.Walk(w, "earned")
	codec.Int(w, "army", &s.Army)
	codec.Int(w, "mass_killed", &s.MassKilled)
}

func (u *unit) walk(w *codec.Walker) {
	codec.Int(w, "id", &u.id)
	codec.Int(w, "type", &u.typ)
	if !u.exists() {
		return
	}
	codec.Int(w, "owner", &u.owner)
	codec.Int(w, "switches", &u.switches)
	codec.Int(w, "heading", &u.heading)
	w.Vec("pos", &u.pos)
	codec.Int(w, "z", &u.z)
	w.Vec("velocity", &u.velocity)
	codec.Int(w, "speed", &u.speed)
	codec.Int(w, "health", &u.health)
	codec.Int(w, "unbuilt", &u.unbuilt)
	codec.Int(w, "fuse", &u.fuse)
	if w.Version() < 4 {
		u.readOnlyGun(w)
	} else {
		codec.Optional(w, "gun", &u.guns[0], (*gun).walk)
		codec.Int(w, "quarry", &u.quarry)
		codec.Optional(w, "guns", (*otherGuns)(u.guns[1:]), (*otherGuns).walk)
	}
	codec.Optional(w, "task", &u.task, (*task).walk)
	codec.Optional(w, "course", &u.course, (*course).walk)
	codec.Optional(w, "labour", &u.labour, (*labour).walk)
	codec.Optional(w, "shield", &u.shield, (*shield).walk)
	codec.Slice(w, "queue", &u.queue, maxTasks+1, (*task).walk)
	codec.Slice(w, "batches", &u.batches, production.MaxBatches, walkBatch)
	if w.Version() >= 6 {
		codec.Slice(w, "quotas", &u.quotas, rules.MaxTypes, walkQuota)
	}
	if w.Version() >= 5 {
		codec.Int(w, "beat", &u.beat)
		codec.Optional(w, "doctrine", &u.doctrine, walkDoctrine)
		codec.Int(w, "conduct", &u.conduct)
		codec.Int(w, "retreat", &u.retreat)
		codec.Optional(w, "sortie", &u.sortie, (*sortie).walk)
		codec.Slice(w, "targets", &u.targets, maxTargets, (*task).walk)
	} else if w.Reading() {
		u.beat = uint8(u.id.Slot() % beats)
	}
}

func (s *sortie) walk(w *codec.Walker) {
	codec.Int(w, "mode", &s.mode)
	w.Vec("post", &s.post)
	codec.Int(w, "waited", &s.waited)
	if w.Follows("details", *s != sortie{mode: s.mode, post: s.post, waited: s.waited}) {
		codec.Int(w, "wary", &s.wary)
		codec.Int(w, "foe", &s.foe)
		w.Vec("mark", &s.mark)
		w.Vec("aid", &s.aid)
		w.Vec("spot", &s.spot)
		codec.Int(w, "retry", &s.retry)
		codec.Int(w, "steps", &s.steps)
	}
}

func walkDoctrine(d *view.Doctrine, w *codec.Walker) {
	codec.Int(w, "stance", &d.Stance)
	codec.Int(w, "prefers", &d.Prefers)
	codec.Int(w, "retreat_at", &d.RetreatAt)
	w.Vec("refuge", &d.Refuge)
}

// otherGuns are those after the main one. Most units have none, and they then take one byte.
type otherGuns [rules.MaxWeapons - 1]gun

func (guns *otherGuns) walk(w *codec.Walker) {
	for i, name := range [len(guns)]string{"second", "third", "fourth"} {
		codec.Optional(w, name, &guns[i], (*gun).walk)
	}
}

func (g *gun) walk(w *codec.Walker) {
	codec.Int(w, "turret", &g.turret)
	codec.Int(w, "reload", &g.reload)
	codec.Int(w, "target", &g.target)
}

func (t *task) walk(w *codec.Walker) {
	codec.Int(w, "kind", &t.kind)
	if w.Version() < 5 {
		t.readFormat4(w)
		return
	}
	if w.Version() >= 6 {
		codec.Int(w, "id", &t.id)
	}
	w.Vec("pos", &t.pos)
	codec.Optional(w, "place", &t.place, (*place).walk)
	// Most tasks only lead somewhere, and the whole world is walked in every tick.
	if w.Follows("details", *t != task{kind: t.kind, id: t.id, pos: t.pos, place: t.place}) {
		codec.Int(w, "type", &t.typ)
		w.Bool("home", &t.home)
		codec.Int(w, "door", &t.door)
		w.Bool("aside", &t.aside)
		codec.Int(w, "waited", &t.waited)
		codec.Int(w, "radius", &t.radius)
		codec.Int(w, "target", &t.target)
		codec.Int(w, "wreck", &t.wreck)
	}
}

func (l *labour) walk(w *codec.Walker) {
	codec.Int(w, "job", &l.job)
	codec.Int(w, "wreck", &l.wreck)
	codec.Int(w, "last_batch", &l.lastBatch) // see nameBatches
	codec.Int(w, "repaired", &l.repaired)
	if w.Version() >= 5 {
		codec.Int(w, "patient", &l.patient)
		codec.Int(w, "shut_in", &l.shutIn)
	}
}

func (s *shield) walk(w *codec.Walker) {
	codec.Int(w, "strength", &s.strength)
	codec.Int(w, "outage", &s.outage)
}

func walkBatch(b *view.Batch, w *codec.Walker) {
	codec.Int(w, "type", &b.Type)
	codec.Int(w, "count", &b.Count)
	if w.Version() >= 6 {
		codec.Optional(w, "id", &b.ID, (*order.BatchID).Walk)
		codec.Int(w, "role", &b.Role)
		codec.Int(w, "done", &b.Done)
		codec.Int(w, "turn", &b.Turn)
	}
}

func walkQuota(q *view.Quota, w *codec.Walker) {
	codec.Int(w, "type", &q.Type)
	codec.Int(w, "want", &q.Want)
}

func walkFunding(f *view.Funding, w *codec.Walker) {
	codec.Int(w, "power", &f.Power)
	codec.Int(w, "pace", &f.Pace)
}

func (s *shot) walk(w *codec.Walker) {
	codec.Int(w, "id", &s.id)
	codec.Int(w, "type", &s.typ)
	codec.Int(w, "owner", &s.owner)
	codec.Int(w, "shooter", &s.shooter)
	codec.Int(w, "target", &s.target)
	codec.Int(w, "promise", &s.promise)
	codec.Int(w, "life", &s.life)
	w.Vec3("from", &s.from)
	w.Vec3("pos", &s.pos)
	w.Vec3("velocity", &s.velocity)
	w.Vec3("aim", &s.aim)
	if w.Version() >= 4 {
		codec.Int(w, "weapon", &s.weapon)
	}
}

func (k *wreck) walk(w *codec.Walker) {
	codec.Int(w, "id", &k.id)
	codec.Int(w, "type", &k.typ)
	codec.Int(w, "known_to", &k.knownTo)
	codec.Int(w, "heading", &k.heading)
	w.Vec("pos", &k.pos)
	codec.Int(w, "mass", &k.mass)
	if w.Version() >= 2 {
		codec.Int(w, "gone_at", &k.goneAt)
	}
	if w.Version() >= 5 {
		codec.Int(w, "claimed_by", &k.claimedBy)
	}
}
