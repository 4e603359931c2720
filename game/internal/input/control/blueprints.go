package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Shelf has the player's blueprints, which outlast a match. None of its methods waits for a disk.
type Shelf interface {
	// All returns them in the order of the list.
	All() []*blueprint.Blueprint
	// Refresh looks for those that were stored from elsewhere. They show in a later frame.
	Refresh()
	// Keep adds one and gives it its ID, or tells the player why it cannot.
	Keep(*blueprint.Blueprint) error
	// Use makes one the last used.
	Use(id string)
	// LastUsed returns its ID, which may be gone.
	LastUsed() string
}

// How many selected buildings, and how many planned ones other than extractors, look like a block worth saving.
const (
	blockOfBuildings = 2
	blockOfPlans     = 4
)

// blueprints saves blocks of buildings, and picks one up to be placed.
type blueprints struct {
	*shared
	shelf Shelf // or nil

	fitted map[*blueprint.Blueprint]*blueprint.Fitted
	menu   []rules.TypeID // that they are for

	hasBlock      bool
	blockRevision int
}

// UseShelf gives the controller the player's blueprints.
func (bp *blueprints) UseShelf(s Shelf) { bp.shelf = s }

// Blueprints returns those that the selection could be given.
func (bp *blueprints) Blueprints() []*blueprint.Blueprint {
	if bp.shelf == nil || !bp.selection.Can(order.Build) {
		return nil
	}
	return bp.shelf.All()
}

func (bp *blueprints) indexOf(id string) int {
	return slices.IndexFunc(bp.shelf.All(), func(b *blueprint.Blueprint) bool { return b.ID == id })
}

// Blueprint returns the one that is being placed, or nil.
func (bp *blueprints) Blueprint() *blueprint.Blueprint {
	if id := bp.gesture.aim.blueprint; id != "" {
		if i := bp.indexOf(id); i >= 0 {
			return bp.shelf.All()[i]
		}
	}
	return nil
}

// AimBlueprint picks one up.
func (bp *blueprints) AimBlueprint(b *blueprint.Blueprint) {
	bp.gesture.arm(aim{kind: order.Build, blueprint: b.ID})
}

// pickBlueprint picks up the one that was used last, or the one after that in hand.
func (bp *blueprints) pickBlueprint() {
	if bp.shelf == nil {
		return
	}
	inHand := bp.gesture.aim.blueprint
	if inHand == "" {
		bp.shelf.Refresh()
	}
	switch all := bp.shelf.All(); {
	case len(all) == 0:
		bp.out.refuse("blueprint.none_yet")
	case !bp.selection.Can(order.Build):
		bp.out.refuse("refusal.no_builder")
	case inHand != "":
		bp.AimBlueprint(all[(bp.indexOf(inHand)+1)%len(all)])
	default:
		bp.AimBlueprint(all[max(0, bp.indexOf(bp.shelf.LastUsed()))])
	}
}

// Fitted returns what the selected builders would make of a blueprint.
func (bp *blueprints) Fitted(b *blueprint.Blueprint) *blueprint.Fitted {
	menu := bp.selection.Menu()
	if bp.fitted == nil || len(bp.fitted) > 2*len(bp.shelf.All()) || !slices.Equal(menu, bp.menu) {
		bp.fitted, bp.menu = map[*blueprint.Blueprint]*blueprint.Fitted{}, slices.Clone(menu)
	}
	if bp.fitted[b] == nil {
		bp.fitted[b] = new(b.Fit(bp.known.rules, menu))
	}
	return bp.fitted[b]
}

// HasBlock reports whether the selection is, or plans, enough buildings to offer saving them.
func (bp *blueprints) HasBlock() bool {
	if bp.shelf == nil || bp.blockRevision == bp.known.revision {
		return bp.hasBlock
	}
	isPlan := func(o view.Order) bool { return o.Kind == order.Build && !bp.known.rules.Type(o.Type).OnSpot }
	bp.blockRevision = bp.known.revision
	bp.hasBlock = len(bp.selection.those(isBuilding)) >= blockOfBuildings ||
		bp.selection.some(func(u *view.Unit, t *rules.Unit) bool {
			plans := 0
			for _, o := range bp.known.frame.OrdersOf(u) {
				if t.IsBuilder() && isPlan(o) {
					plans++
				}
			}
			return plans >= blockOfPlans
		})
	return bp.hasBlock
}

func isBuilding(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilding() }

// doorFinder is [placement.doorOf].
type doorFinder func(kind rules.TypeID, pos fixed.Vec, asked grid.Side) grid.Side

// saveBlueprint keeps the selected buildings, and those that the selected builders plan.
// A box around part of a busy base takes some unit instead, so without any it keeps the buildings in that box.
func (bp *blueprints) saveBlueprint(doorOf doorFinder, selector *selector) {
	if bp.shelf == nil {
		return
	}
	pieces := bp.withPlans(bp.selectedPieces(), doorOf)
	if len(pieces) == 0 {
		selector.boxBuildings()
		pieces = bp.selectedPieces()
	}
	switch {
	case len(pieces) == 0:
		bp.out.refuse("blueprint.nothing_to_save")
	case len(pieces) > blueprint.MaxBuildings:
		bp.out.refuse("blueprint.too_large", msg.Int("Limit", blueprint.MaxBuildings))
	default:
		bp.keep(new(blueprint.New(bp.nameFor(pieces), bp.known.rules, pieces)))
	}
}

func (bp *blueprints) keep(b *blueprint.Blueprint) {
	same := func(other *blueprint.Blueprint) bool { return slices.Equal(other.Buildings, b.Buildings) }
	var outcome msg.Code = "blueprint.saved"
	if i := slices.IndexFunc(bp.shelf.All(), same); i >= 0 {
		b, outcome = bp.shelf.All()[i], "blueprint.saved_before"
	} else if err := bp.shelf.Keep(b); err != nil {
		why := msg.Of(err)
		bp.out.refuse(why.Code, why.Args...)
		return
	}
	bp.shelf.Use(b.ID)
	bp.out.asked.Cue = Placed
	bp.out.tell(outcome, msg.Text("Name", b.Name))
}

// selectedPieces returns the selected buildings, in an order that depends only on how they stand.
// It stops at one more than a blueprint holds.
func (bp *blueprints) selectedPieces() (pieces []blueprint.Piece) {
	for u, t := range bp.selection.commanded() {
		if !t.IsBuilding() || len(pieces) > blueprint.MaxBuildings {
			continue
		}
		piece := blueprint.Piece{Type: u.Type, Site: grid.Footprint(u.Pos, t.Size)}
		if t.IsFactory() {
			piece.Door = grid.DoorOf(u.Heading)
		}
		pieces = append(pieces, piece)
	}
	if len(pieces) == 0 {
		return nil
	}
	slices.SortFunc(pieces, func(a, b blueprint.Piece) int {
		return cmp.Or(cmp.Compare(a.Site.Min.Y, b.Site.Min.Y), cmp.Compare(a.Site.Min.X, b.Site.Min.X))
	})
	middle := func(p blueprint.Piece) fixed.Vec { return p.Site.Centre() }
	return nearestFirst(pieces, middle, middle(pieces[0]), len(pieces))
}

// withPlans adds the selected builders' plans in their order, less those on ground that an earlier one takes.
func (bp *blueprints) withPlans(pieces []blueprint.Piece, doorOf doorFinder) []blueprint.Piece {
	for u := range bp.selection.examples() {
		for _, o := range bp.known.frame.OrdersOf(u) {
			if o.Kind != order.Build || !bp.known.rules.Type(o.Type).IsBuilding() || len(pieces) > blueprint.MaxBuildings {
				continue
			}
			site := grid.Footprint(o.Pos, bp.known.rules.Type(o.Type).Size)
			if !slices.ContainsFunc(pieces, func(p blueprint.Piece) bool { return p.Site.Overlaps(site) }) {
				pieces = append(pieces, blueprint.Piece{Type: o.Type, Site: site, Door: doorOf(o.Type, o.Pos, o.Door)})
			}
		}
	}
	return pieces
}

// nameFor calls a block after the type that takes most of its mass, and numbers it if another has that name.
func (bp *blueprints) nameFor(pieces []blueprint.Piece) string {
	r := bp.known.rules
	var mass [rules.MaxTypes + 1]rules.Amount
	for _, p := range pieces {
		mass[p.Type] += r.Type(p.Type).Cost.Mass
	}
	dearest := slices.MaxFunc(pieces, func(a, b blueprint.Piece) int { return cmp.Compare(mass[a.Type], mass[b.Type]) })
	main := msg.Text("Name", r.Type(dearest.Type).Name)
	plain := lang.Text("blueprint.name_of_one_type", main, msg.Int("Number", len(pieces)))
	if slices.ContainsFunc(pieces, func(p blueprint.Piece) bool { return p.Type != dearest.Type }) {
		plain = lang.Text("blueprint.name_of_several", main, msg.Int("Number", len(pieces)-1))
	}
	name := plain
	for n := 2; slices.ContainsFunc(bp.shelf.All(), func(b *blueprint.Blueprint) bool { return b.Name == name }); n++ {
		name = lang.Text("blueprint.name_numbered", msg.Text("Name", plain), msg.Int("Number", n))
	}
	return name
}
