package formation

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Role is where in a formation a type belongs. It follows from the parts of the type and of those
// that it goes with, so that any rules have roles. Each role begins a new rank.
type Role uint8

// The roles, from the front.
const (
	Vanguard  Role = iota // fights at close range
	Support               // shoots from behind a tougher type; also armed builders, which are too dear to lead
	AntiAir               // in the middle, where it covers the front and the rear
	Artillery             // shoots over obstacles
	Unarmed
)

// roleOf returns the role of a type among the others of its group.
func roleOf(t *rules.Unit, others []*rules.Unit) Role {
	role := roleAlone(t)
	screens := func(other *rules.Unit) bool {
		return roleAlone(other) == Vanguard && 4*reachOf(other) <= 3*reachOf(t) && toughness(other) >= 2*toughness(t)
	}
	if role == Vanguard && slices.ContainsFunc(others, screens) {
		return Support
	}
	return role
}

func roleAlone(t *rules.Unit) Role {
	switch {
	case !t.Armed():
		return Unarmed
	case t.MainWeapon().Targets&rules.Surface == 0:
		return AntiAir
	case order.ArtilleryClass.Includes(t):
		return Artillery
	case t.IsBuilder():
		return Support
	default:
		return Vanguard
	}
}

func reachOf(t *rules.Unit) int64 { return int64(max(t.MainWeapon().Range, fixed.Cell)) }

// toughness is how well a type suits the front: much health, and a range that needs it to be near.
func toughness(t *rules.Unit) int64 {
	return (int64(t.Health) + int64(t.Shield.Strength)) << 30 / (reachOf(t) * reachOf(t))
}

// sortByRole puts a group in the order in which it fills the ranks: by role, then
// the tougher types, and of one type those that are already farthest ahead.
func sortByRole(group []Member, middle fixed.Vec, facing fixed.Angle) {
	var types []*rules.Unit
	for i := range group {
		if !slices.Contains(types, group[i].Type) {
			types = append(types, group[i].Type)
		}
	}
	slices.SortFunc(types, func(a, b *rules.Unit) int {
		return cmp.Or(cmp.Compare(toughness(b), toughness(a)), cmp.Compare(a.Key, b.Key))
	})
	roles := make([]Role, len(types))
	for i, t := range types {
		roles[i] = roleOf(t, types)
	}
	for i := range group {
		m := &group[i]
		index, from := slices.Index(types, m.Type), m.From.Sub(middle).Rotate(-facing)
		m.Role, m.precedence = roles[index], uint8(index)
		m.ahead, m.right = from.X, from.Y
	}
	slices.SortFunc(group, frontFirst)
}

func frontFirst(a, b Member) int {
	return cmp.Or(
		cmp.Compare(a.Role, b.Role), cmp.Compare(a.precedence, b.precedence),
		cmp.Compare(b.ahead, a.ahead), cmp.Compare(a.ID, b.ID),
	)
}

func leftFirst(a, b Member) int {
	return cmp.Or(cmp.Compare(a.right, b.right), cmp.Compare(a.ID, b.ID))
}

func sameRole(a, b *Member) bool { return a.Role == b.Role }

// rolesAreRight reports whether, in a group that is sorted by role, all later roles are behind the first one's middle.
func rolesAreRight(group []Member) bool {
	var sum, count int64
	for i := range group {
		m := &group[i]
		if m.Role == group[0].Role {
			sum += int64(m.ahead)
			count++
		} else if int64(m.ahead+Gap) > sum/count {
			return false
		}
	}
	return true
}
