// Package lint finds what valid rules have that their author is unlikely to have meant.
package lint

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Rules returns the warnings, in the order of the units: two at most for each.
func Rules(r *rules.Rules) (warnings []msg.Message) {
	reached := make([]bool, len(r.Units)+1)
	reach(r, r.Commander, reached)
	for i := range r.Units {
		u, id := &r.Units[i], rules.TypeID(i+1)
		if err := art.Check(u); err != nil {
			cause := msg.Part("Warning", msg.Of(err))
			warnings = append(warnings, msg.New("rules_warning.art", msg.Text("Unit", u.Key), cause))
		}
		if !reached[id] {
			warnings = append(warnings, whyUnbuilt(r, id))
		}
	}
	return warnings
}

// reach marks a type, and all that a player can come to own through it.
func reach(r *rules.Rules, id rules.TypeID, reached []bool) {
	if id == rules.NoType || reached[id] {
		return
	}
	reached[id] = true
	reach(r, r.Type(id).Upgrade, reached)
	for _, made := range r.Type(id).Builds {
		reach(r, made, reached)
	}
}

func whyUnbuilt(r *rules.Rules, id rules.TypeID) msg.Message {
	key := r.Type(id).Key
	for i := range r.Units {
		if maker := &r.Units[i]; maker != r.Type(id) && (maker.Upgrade == id || slices.Contains(maker.Builds, id)) {
			return msg.New("rules_warning.unreachable_maker", msg.Text("Unit", key), msg.Text("Maker", maker.Key))
		}
	}
	if r.Type(id).IsBuilding() {
		return msg.New("rules_warning.unbuilt_building", msg.Text("Unit", key))
	}
	return msg.New("rules_warning.unbuilt_unit", msg.Text("Unit", key))
}
