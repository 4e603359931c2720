package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/rules"
)

// GridSize is how many things the build grid shows at once.
const GridSize = 13

// findMenu lists by the makers' types, so that the keys do not depend on which factory was built first.
// What needs an upgrade that is queued comes last.
func (s *selection) findMenu() {
	sum := &s.summary
	sum.menu = sum.menu[:0]
	var present, planned [rules.MaxTypes + 1]bool
	builders := s.some(isBuilder)
	for u, t := range s.examples() {
		if t.IsBuilder() != builders {
			continue
		}
		present[u.Type] = true
		for _, b := range s.known.frame.QueueOf(u) {
			if b.Type == t.Upgrade {
				planned[b.Type], t = true, s.known.rules.Type(b.Type)
			}
		}
	}
	s.addToMenu(&present)
	sum.buildsNow = len(sum.menu)
	s.addToMenu(&planned)
}

func (s *selection) addToMenu(makers *[rules.MaxTypes + 1]bool) {
	for maker, included := range makers {
		if !included {
			continue
		}
		for _, kind := range s.known.rules.Type(rules.TypeID(maker)).Builds {
			if !slices.Contains(s.summary.menu, kind) {
				s.summary.menu = append(s.summary.menu, kind)
			}
		}
	}
}

// AfterUpgrade returns the end of the [Controller.Menu]: what can be made only once a queued upgrade is done.
func (s *selection) AfterUpgrade() []rules.TypeID { return s.Menu()[s.summary.buildsNow:] }

// buildGrid keeps each thing under its key while the same factories are selected, whatever upgrades come and go.
type buildGrid struct {
	page     int
	revision int
	places   []rules.TypeID // of all that has been offered
	tiles    []rules.TypeID // the same, with NoType for what is not offered now
}

func (p *production) tiles() []rules.TypeID {
	g, menu := &p.grid, p.selection.Menu()
	if g.revision == p.known.revision {
		return g.tiles
	}
	g.revision = p.known.revision
	if p.selection.some(isBuilder) {
		g.places, g.tiles = g.places[:0], append(g.tiles[:0], menu...)
		return g.tiles
	}
	g.tiles = g.tiles[:0]
	for _, kind := range menu {
		place := slices.Index(g.places, kind)
		if place < 0 {
			place, g.places = len(g.places), append(g.places, kind)
		}
		for len(g.tiles) <= place {
			g.tiles = append(g.tiles, rules.NoType)
		}
		g.tiles[place] = kind
	}
	return g.tiles
}

// Pages returns the page that the build grid shows, from 0, and how many it has.
func (p *production) Pages() (page, pages int) {
	pages = max(1, (len(p.tiles())+GridSize-1)/GridSize)
	return p.grid.page % pages, pages
}

// TurnPage shows the build grid's next page.
func (p *production) TurnPage() { p.grid.page++ }

// Grid returns the tiles of the build grid, in the order of [actions.BuildTile]. An empty one has NoType.
func (p *production) Grid() []rules.TypeID {
	page, _ := p.Pages()
	rest := p.tiles()[page*GridSize:]
	return rest[:min(len(rest), GridSize)]
}
