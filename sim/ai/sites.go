package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// surveyGround marks the lots that are built on, or soon will be.
func (m *Mind) surveyGround() {
	if m.surveyed {
		return
	}
	m.surveyed = true
	m.lots.clear()
	for i := range m.frame.Units {
		u := &m.frame.Units[i]
		if k := &m.roster[u.Type]; k.IsBuilding() || k.role == titan {
			m.lots.occupy(k, u.Pos)
		}
	}
	for _, g := range m.frame.Ghosts {
		m.lots.occupy(&m.roster[g.Type], g.Pos)
	}
	for _, p := range m.own.plans {
		m.lots.occupy(p.kind, p.pos)
	}
}

// findRoom is findSite, but what may stand anywhere in a base that is full goes to its outskirts.
func (m *Mind) findRoom(k *kind, near fixed.Vec, within int32) (fixed.Vec, bool) {
	site, found := m.findSite(k, near, within)
	if !found && within >= townRadius {
		return m.findSite(k, near, outskirts)
	}
	return site, found
}

// findSite returns the best place for a building within so many cells of near.
func (m *Mind) findSite(k *kind, near fixed.Vec, within int32) (fixed.Vec, bool) {
	p := m.lots
	at, rings, walk := grid.CellAt(near), within/p.pitch()+1, m.land.walk(near)
	var pick best[fixed.Vec]
	for row := max(at.Y/p.pitch()-rings, 0); row <= min(at.Y/p.pitch()+rings, p.rows-1); row++ {
		for column := max(at.X/p.pitch()-rings, 0); column <= min(at.X/p.pitch()+rings, p.columns-1); column++ {
			lot := row*p.columns + column
			handicap := p.handicap(lot, k)
			if handicap == unreachable {
				continue
			}
			pos, free := p.place(lot, k)
			if !free || apart(pos, near) > within || m.land.walk(pos) == unreachable {
				continue
			}
			distance := apart(pos, near)
			if walk != unreachable {
				distance = max(distance, m.land.walk(pos)-walk-sectorSide) // it may lie beyond a cliff
			}
			score := nearness(1, distance+handicap+m.depth(pos)/2, 100)
			if score > pick.score && m.suits(k, pos) && (within <= townRadius || m.depth(pos) < 50 && m.safeToReach(pos)) {
				pick.offer(pos, score)
			}
		}
	}
	return pick.choice, pick.found()
}

func (m *Mind) suits(k *kind, pos fixed.Vec) bool {
	return !m.shuns(pos) && !m.dangerous(pos) && (k.role != titan || m.land.admits(k.Size, pos)) &&
		(k.role != titan && k.role != bigGun || m.sheltered(pos))
}
