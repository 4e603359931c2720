package control

import (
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
	s := &d.survey
	s.Sites = len(d.sites)
	reasons, counts := []msg.Code{queueFull, crowded}, map[msg.Code]int{}
	for _, site := range d.sites {
		if site.Objection == "" {
			s.Count++
			s.Cost = s.Cost.Add(pl.known.rules.Type(site.Type).Cost)
			continue
		}
		counts[site.Objection]++
		if !slices.Contains(reasons, site.Objection) {
			reasons = append(reasons, site.Objection)
		}
	}
	if d.clipped {
		s.Remarks = append(s.Remarks, lang.Text("blueprint.clipped", msg.Int("Limit", maxSites)))
	}
	b := d.of.blueprint
	switch {
	case d.of.kind != rules.NoType:
		s.Name = pl.known.rules.Type(d.of.kind).Name
	case b != nil:
		s.Name = b.Name
		s.Remarks = append(s.Remarks, remarksOn(pl.known.rules, pl.blueprints.Fitted(b), max(d.copies, 1))...)
	}
	for _, why := range reasons {
		if counts[why] > 0 {
			remark := lang.Text("blueprint.left_out", msg.Int("Number", counts[why]), msg.Part("Objection", why.Message()))
			s.Remarks = append(s.Remarks, remark)
		}
	}
	// A row that passes a rock needs no word: the gap is plain to see.
	d.surprises = len(s.Remarks) > 0 && (b != nil || d.clipped || counts[queueFull]+counts[crowded] > 0)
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
