package ai

import (
	"errors"
	"io"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	oldestStored  = 9  // the first version whose minds can be read
	firstOriented = 11 // minds of the versions before hold their places in the world's coordinates
)

// memory is all that a mind carries from one thought to the next. [Mind.connect] gives each part its share.
type memory struct {
	level Level
	style Style      // as it was chosen
	seed  fixed.Rand // of its personality
	rand  fixed.Rand // of its choices
	phase fixed.Tick // the tick of each period in which it thinks

	records        []unitRecord // by rising slot
	contacts       []contact    // by rising slot
	savedSquads    []squadState
	scoutedAt      fixed.Tick // when the last scout was ordered
	searchedWallAt fixed.Tick
	intelMemory
	economyMemory
	builderMemory
	teamMemory
	helperMemory
}

// Walk writes, reads or prints the mind's whole memory, level, style and seed included. Read into
// a new mind for the same rules, map and seat, it goes on exactly as the original.
// After a failed read the mind is safe to use, but a new one plays better.
func (m *Mind) Walk(w *codec.Walker) {
	w.Format(oldestStored, Version)
	seat := m.seat
	codec.Int(w, "seat", &seat)
	if !w.Reading() {
		m.walk(w)
		return
	}
	var read memory
	read.walk(w)
	if seat != m.seat || !read.valid(&m.situation) {
		w.Fail(errors.New("the computer player's memory is damaged, or belongs to another seat, map or rules"))
		return
	}
	if w.Version() < firstOriented {
		read.orient(&m.situation)
	}
	m.restore(read)
}

// orient brings a valid memory from before firstOriented up to date.
func (mem *memory) orient(s *situation) {
	mem.phase = fixed.Tick(s.seat)
	places := []*fixed.Vec{&mem.callPos}
	for r := range each(mem.records) {
		places = append(places, &r.lastOrder.Pos, &r.activePos)
	}
	for c := range each(mem.contacts) {
		places = append(places, &c.pos)
	}
	for q := range each(mem.savedSquads) {
		places = append(places, &q.goal, &q.waypoint)
	}
	for site := range each(mem.blacklist) {
		places = append(places, &site.pos)
	}
	for p := range each(mem.pings) {
		places = append(places, &p.pos)
	}
	for _, p := range places {
		*p = s.terrain.Clamp(s.orientation.fromWorld(*p))
	}
	seenAt := slices.Clone(mem.seenAt)
	columns := (grid.CellAt(s.orientation.size).X + sectorSide - 1) / sectorSide
	for sector := range sectorID(len(seenAt)) {
		c := grid.CellAt(s.orientation.toWorld(s.terrain.sectorArea(sector).Centre()))
		mem.seenAt[sector] = seenAt[c.Y/sectorSide*columns+c.X/sectorSide]
	}
}

// Print writes what [Mind.Walk] has stored as text, a field to a line, even if no mind could use it.
func Print(out io.Writer, stored []byte) error {
	var seat order.Seat
	var mem memory
	walk := func(w *codec.Walker) {
		w.Format(oldestStored, Version)
		codec.Int(w, "seat", &seat)
		mem.walk(w)
	}
	if err := codec.Decode(stored, walk); err != nil {
		return err
	}
	return codec.Print(out, walk)
}

// valid reports whether thinking can rely on all that mem uses as an index, a position or a share.
func (mem *memory) valid(s *situation) bool {
	known := func(t rules.TypeID) bool { return int(t) < len(s.roster) }
	onMap := func(p fixed.Vec) bool { return s.terrain.Clamp(p) == p }
	validRecord := func(r unitRecord) bool { return known(r.lastOrder.Type) && known(r.queued) && onMap(r.lastOrder.Pos) }
	validContact := func(c contact) bool { return known(c.typ) && onMap(c.pos) && c.health >= 0 && c.health <= view.Full }
	validSquad := func(q squadState) bool {
		return q.id != reserve && q.mission <= answer && onMap(q.goal) && onMap(q.waypoint)
	}
	return mem.level.Valid() && mem.style.Valid() && mem.phase >= 0 && mem.phase < order.MaxSeats &&
		len(mem.seenAt) == int(s.terrain.sectors()) && len(mem.peakMass) == len(s.roster) &&
		all(mem.records, validRecord) && all(mem.contacts, validContact) && all(mem.savedSquads, validSquad) &&
		all(mem.pings, func(p ping) bool { return onMap(p.pos) }) && onMap(mem.callPos)
}

func (mem *memory) walk(w *codec.Walker) {
	codec.Int(w, "level", &mem.level)
	codec.Int(w, "style", &mem.style)
	codec.Int(w, "seed", &mem.seed)
	codec.Int(w, "rand", &mem.rand)
	if w.Version() >= firstOriented {
		codec.Int(w, "phase", &mem.phase)
	}
	codec.Slice(w, "records", &mem.records, maxUnits, (*unitRecord).walk)
	codec.Slice(w, "contacts", &mem.contacts, maxUnits, (*contact).walk)
	codec.Ints(w, "seen_at", &mem.seenAt, maxSectors)
	codec.Ints(w, "peak_mass", &mem.peakMass, rules.MaxTypes+1)
	codec.Slice(w, "blacklist", (*[]failedSite)(&mem.blacklist), maxBlacklisted, (*failedSite).walk)
	codec.Slice(w, "squads", &mem.savedSquads, maxSquads, (*squadState).walk)
	codec.Slice(w, "pings", &mem.pings, order.MaxSeats, (*ping).walk)
	w.Vec("call_pos", &mem.callPos)
	codec.Int(w, "call_until", &mem.callUntil)
	codec.Int(w, "mean_income", &mem.meanIncome)
	mem.meanDemand.Walk(w, "mean_demand")
	codec.Int(w, "backlog", &mem.backlog)
	codec.Int(w, "scouted_at", &mem.scoutedAt)
	codec.Int(w, "searched_wall_at", &mem.searchedWallAt)
	if w.Version() >= 12 {
		codec.Int(w, "helpers", &mem.helpers)
		codec.Slice(w, "loans", &mem.loans, maxUnits, (*loan).walk)
	}
}

func (r *unitRecord) walk(w *codec.Walker) {
	codec.Int(w, "id", &r.id)
	codec.Int(w, "squad", &r.squad)
	codec.Int(w, "order_kind", &r.lastOrder.Kind)
	w.Vec("order_pos", &r.lastOrder.Pos)
	codec.Int(w, "order_radius", &r.lastOrder.Radius)
	codec.Int(w, "order_target", &r.lastOrder.Target)
	codec.Int(w, "order_type", &r.lastOrder.Type)
	codec.Int(w, "ordered_at", &r.orderedAt)
	w.Bool("pending", &r.pending)
	codec.Int(w, "queued", &r.queued)
	codec.Int(w, "queued_at", &r.queuedAt)
	w.Vec("active_pos", &r.activePos)
	codec.Int(w, "active_at", &r.activeAt)
	if w.Version() >= 11 {
		codec.Int(w, "order_door", &r.lastOrder.Door)
	}
}

func (c *contact) walk(w *codec.Walker) {
	codec.Int(w, "id", &c.id)
	codec.Int(w, "type", &c.typ)
	w.Bool("flies", &c.flies)
	codec.Int(w, "owner", &c.owner)
	w.Vec("pos", &c.pos)
	codec.Int(w, "health", &c.health)
	codec.Int(w, "seen_at", &c.seenAt)
}

func (s *failedSite) walk(w *codec.Walker) {
	w.Vec("pos", &s.pos)
	codec.Int(w, "until", &s.until)
}

func (p *ping) walk(w *codec.Walker) {
	codec.Int(w, "from", &p.from)
	w.Vec("pos", &p.pos)
}

func (s *squadState) walk(w *codec.Walker) {
	codec.Int(w, "id", &s.id)
	codec.Int(w, "mission", &s.mission)
	w.Vec("goal", &s.goal)
	w.Vec("waypoint", &s.waypoint)
	codec.Int(w, "target", &s.target)
	codec.Int(w, "ordered_at", &s.orderedAt)
}
