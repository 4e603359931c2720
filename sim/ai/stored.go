package ai

import (
	"errors"
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Walk writes, reads or prints the mind's whole memory, level, style and seed included. Read into
// a new mind for the same rules, map and seat, it goes on exactly as the original.
// After a failed read the mind is safe to use, but a new one plays better.
func (m *Mind) Walk(w *codec.Walker) {
	if version := w.Format(Version); version < oldestStored {
		w.Fail(fmt.Errorf("the computer player is of version %d, older than %d", version, oldestStored))
		return
	}
	seat := m.seat
	codec.Int(w, "seat", &seat)
	if !w.Reading() {
		m.walk(w)
		return
	}
	var read memory
	read.walk(w)
	if seat != m.seat || !m.fits(&read) {
		w.Fail(errors.New("the computer player's memory is damaged, or belongs to another seat, map or rules"))
		return
	}
	m.adopt(read)
}

// Print writes what [Mind.Walk] has stored as text, a field to a line, even if no mind could use it.
func Print(out io.Writer, stored []byte) error {
	var seat order.Seat
	var mem memory
	walk := func(w *codec.Walker) {
		w.Format(Version)
		codec.Int(w, "seat", &seat)
		mem.walk(w)
	}
	if err := codec.Decode(stored, walk); err != nil {
		return err
	}
	return codec.Print(out, walk)
}

// fits reports whether thinking can rely on all that mem uses as an index, a place or a share.
func (m *Mind) fits(mem *memory) bool {
	known := func(t rules.TypeID) bool { return int(t) < len(m.roster) }
	onMap := func(p fixed.Vec) bool { return m.land.Clamp(p) == p }
	return mem.level.Valid() && mem.style.Valid() && len(mem.seenAt) == int(m.land.sectors()) && len(mem.fielded) == len(m.roster) &&
		all(mem.notes, func(n note) bool { return known(n.told.Type) && known(n.queued) && onMap(n.told.Pos) }) &&
		all(mem.contacts, func(c contact) bool {
			return known(c.typ) && onMap(c.pos) && c.health >= 0 && c.health <= view.Full
		}) &&
		all(mem.pings, func(p ping) bool { return onMap(p.pos) }) && onMap(mem.call.pos) &&
		all(mem.squads, func(s squad) bool { return s.id != reserve && s.mission <= answer && onMap(s.goal) && onMap(s.leg) })
}

func (mem *memory) walk(w *codec.Walker) {
	codec.Int(w, "level", &mem.level)
	codec.Int(w, "style", &mem.style)
	codec.Int(w, "seed", &mem.seed)
	codec.Int(w, "rand", &mem.rand)
	codec.Slice(w, "notes", &mem.notes, maxUnits, (*note).walk)
	codec.Slice(w, "contacts", &mem.contacts, maxUnits, (*contact).walk)
	codec.Ints(w, "seen_at", &mem.seenAt, maxSectors)
	codec.Ints(w, "fielded", &mem.fielded, rules.MaxTypes+1)
	codec.Slice(w, "shunned", &mem.shunned, maxShunned, (*shunned).walk)
	codec.Slice(w, "squads", &mem.squads, maxSquads, (*squad).walk)
	codec.Slice(w, "pings", &mem.pings, order.MaxSeats, (*ping).walk)
	w.Vec("call", &mem.call.pos)
	codec.Int(w, "call_until", &mem.call.until)
	codec.Int(w, "income", &mem.income)
	mem.demand.Walk(w, "demand")
	codec.Int(w, "backlog", &mem.backlog)
	codec.Int(w, "scouted_at", &mem.scoutedAt)
	codec.Int(w, "searched_wall_at", &mem.searchedWallAt)
}

func (n *note) walk(w *codec.Walker) {
	codec.Int(w, "id", &n.id)
	codec.Int(w, "squad", &n.squad)
	codec.Int(w, "told_kind", &n.told.Kind)
	w.Vec("told_pos", &n.told.Pos)
	codec.Int(w, "told_radius", &n.told.Radius)
	codec.Int(w, "told_target", &n.told.Target)
	codec.Int(w, "told_type", &n.told.Type)
	codec.Int(w, "told_at", &n.toldAt)
	w.Bool("pending", &n.pending)
	codec.Int(w, "queued", &n.queued)
	codec.Int(w, "queued_at", &n.queuedAt)
	w.Vec("place", &n.place)
	codec.Int(w, "active_at", &n.activeAt)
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

func (s *shunned) walk(w *codec.Walker) {
	w.Vec("pos", &s.pos)
	codec.Int(w, "until", &s.until)
}

func (p *ping) walk(w *codec.Walker) {
	codec.Int(w, "from", &p.from)
	w.Vec("pos", &p.pos)
}

func (s *squad) walk(w *codec.Walker) {
	codec.Int(w, "id", &s.id)
	codec.Int(w, "mission", &s.mission)
	w.Vec("goal", &s.goal)
	w.Vec("leg", &s.leg)
	codec.Int(w, "target", &s.target)
	codec.Int(w, "ordered_at", &s.orderedAt)
}
