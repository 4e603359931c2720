package blueprint

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Fitted is what some builders can make of a blueprint, under some rules.
type Fitted struct {
	Layout
	Changes []Change
	Spread  bool // buildings have grown, and the others have made room
}

// Change tells of the buildings of one type that are replaced or left out.
type Change struct {
	Unit  string       // the key in the blueprint
	Was   rules.TypeID // or NoType, if these rules have no such building
	Now   rules.TypeID // or NoType, if they are left out
	Count int
}

// Fit returns the blueprint for builders that can build the types of a menu.
func (b *Blueprint) Fit(r *rules.Rules, menu []rules.TypeID) (f Fitted) {
	var slots []grid.Rect // that the pieces had
	var pieces []Piece
	for _, building := range b.Buildings {
		was := r.Find(building.Unit)
		if was != rules.NoType && !r.Type(was).IsBuilding() {
			was = rules.NoType
		}
		now := standIn(r, menu, building, was)
		if now != was || now == rules.NoType {
			f.note(Change{Unit: building.Unit, Was: was, Now: now})
		}
		if now == rules.NoType {
			continue
		}
		piece := Piece{Type: now, Site: square(building.Corner, r.Type(now).Size)}
		if r.Type(now).IsFactory() {
			piece.Door = building.Door
		}
		slots, pieces = append(slots, building.site()), append(pieces, piece)
	}
	f.Spread = makeRoom(slots, pieces)
	f.Layout = layoutOf(pieces)
	return f
}

func (f *Fitted) note(c Change) {
	i := slices.IndexFunc(f.Changes, func(o Change) bool { return o.Unit == c.Unit && o.Now == c.Now })
	if i < 0 {
		i = len(f.Changes)
		f.Changes = append(f.Changes, c)
	}
	f.Changes[i].Count++
}

// standIn returns what to build for a building: its own type, or one that can be upgraded to that, or else
// the only one of its role and size. A generator is no reactor, so anything less alike is NoType.
func standIn(r *rules.Rules, menu []rules.TypeID, b Building, own rules.TypeID) rules.TypeID {
	if own != rules.NoType {
		if first := nearestBelow(r, menu, own); first != rules.NoType {
			return first
		}
		b.Role, b.Size = roleOf(r, r.Type(own)), r.Type(own).Size
	}
	alike := slices.DeleteFunc(slices.Clone(menu), func(kind rules.TypeID) bool {
		t := r.Type(kind)
		return !t.IsBuilding() || t.Size != b.Size || roleOf(r, t) != b.Role
	})
	if b.Role == NoRole || len(alike) != 1 {
		return rules.NoType
	}
	return alike[0]
}

// nearestBelow returns the type of a menu that takes the fewest upgrades to become the goal, or NoType.
func nearestBelow(r *rules.Rules, menu []rules.TypeID, goal rules.TypeID) (nearest rules.TypeID) {
	fewest := rules.MaxTypes
	for _, kind := range menu {
		for steps, now := 0, kind; steps < fewest && now != rules.NoType; steps, now = steps+1, r.Type(now).Upgrade {
			if now == goal {
				nearest, fewest = kind, steps
			}
		}
	}
	return nearest
}

// makeRoom moves pieces that start at the corners of their slots. A smaller one goes to the middle of its slot.
// A larger one pushes all that lay beyond it, so that every gap is at least as wide as it was, and rows stay rows.
// It reports whether any has grown.
func makeRoom(slots []grid.Rect, pieces []Piece) (grown bool) {
	growth := make([]int32, len(pieces))
	for i, p := range pieces {
		growth[i] = p.Site.Max.X - slots[i].Max.X
		grown = grown || growth[i] > 0
	}
	east := pushes(slots, growth, func(c grid.Cell) int32 { return c.X })
	south := pushes(slots, growth, func(c grid.Cell) int32 { return c.Y })
	for i := range pieces {
		inset := max(-growth[i], 0) / 2
		pieces[i].Site = moved(pieces[i].Site, east[i]+inset, south[i]+inset)
	}
	return grown
}

// pushes returns how far each slot must move along one axis.
func pushes(slots []grid.Rect, growth []int32, along func(grid.Cell) int32) []int32 {
	pushed, inOrder := make([]int32, len(slots)), make([]int, len(slots))
	for i := range inOrder {
		inOrder[i] = i
	}
	slices.SortFunc(inOrder, func(a, b int) int { return cmp.Compare(along(slots[a].Min), along(slots[b].Min)) })
	for n, i := range inOrder {
		for _, before := range inOrder[:n] {
			if along(slots[before].Max) <= along(slots[i].Min) {
				pushed[i] = max(pushed[i], pushed[before]+max(growth[before], 0))
			}
		}
	}
	return pushed
}
