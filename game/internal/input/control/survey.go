package control

import (
	"maps"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Survey is the sum of what a gesture would build.
type Survey struct {
	Name    string // of the building or the blueprint
	Sites   int    // that the gesture has
	Count   int    // of those that fit
	Cost    rules.Resources
	Remarks []string // on what is left out or changed, and why; the least visible first
}

// sumUp makes a draft's survey.
func (pl *placement) sumUp(d *draft) {
	s, r := &d.survey, pl.known.rules
	s.Sites = len(d.sites)
	for _, site := range d.sites {
		if site.Objection == "" {
			s.Count++
			s.Cost = s.Cost.Add(r.Type(site.Type).Cost)
		}
	}
	limits, obstacles := remarksOnSites(d.sites)
	if d.clipped {
		limits = slices.Insert(limits, 0, lang.Text("blueprint.clipped", msg.Int("Limit", maxSites)))
	}
	var changes []string
	b := d.of.blueprint
	switch {
	case d.of.kind != rules.NoType:
		s.Name = r.Type(d.of.kind).Name
	case b != nil:
		s.Name = b.Name
		changes = remarksOn(r, pl.blueprints.Fitted(b), max(d.copies, 1))
	}
	s.Remarks = slices.Concat(limits, changes, obstacles)
	// A row that passes a rock needs no word: the gap is plain to see.
	d.surprises = len(limits) > 0 || b != nil && len(s.Remarks) > 0
}

// remarksOnSites counts those that are left out, by their objections.
func remarksOnSites(sites []Site) (limits, obstacles []string) {
	counts := map[msg.Code]int{}
	for _, site := range sites {
		counts[site.Objection]++
	}
	delete(counts, "")
	for _, why := range slices.Sorted(maps.Keys(counts)) {
		remark := lang.Text("blueprint.left_out", msg.Int("Number", counts[why]), msg.Part("Objection", why.Message()))
		if why == queueFull || why == crowded {
			limits = append(limits, remark)
		} else {
			obstacles = append(obstacles, remark)
		}
	}
	return limits, obstacles
}

// remarksOn says what the rules and the builders make of some copies of a blueprint, first what they leave out.
func remarksOn(r *rules.Rules, f *blueprint.Fitted, copies int) []string {
	var lost, changed []string
	for _, c := range f.Changes {
		count, name := msg.Int("Number", c.Count*copies), msg.Text("Name", c.Unit)
		if c.Was != rules.NoType {
			name = msg.Text("Name", r.Type(c.Was).Name)
		}
		switch {
		case c.Now != rules.NoType:
			changed = append(changed, lang.Text("blueprint.replaced", count, name, msg.Text("Other", r.Type(c.Now).Name)))
		case c.Was != rules.NoType:
			lost = append(lost, lang.Text("blueprint.unbuildable", count, name))
		default:
			lost = append(lost, lang.Text("blueprint.unknown_unit", count, name))
		}
	}
	if f.Spread {
		changed = append(changed, lang.Text("blueprint.spread"))
	}
	return append(lost, changed...)
}
