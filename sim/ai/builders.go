package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	assignmentsPerThought = 8           // bounds the cost of a thought
	stuckAfter            = 15 * second // without moving or working
	assistTime            = 8 * second  // between looks for better work
	blacklistTime         = minute
	maxBlacklisted        = 64
)

type builderMemory struct {
	blacklist blacklist
	backlog   int32 // jobs outside the base that no builder took
}

// blacklist holds the places where work has lately come to nothing.
type blacklist []failedSite

type failedSite struct {
	pos   fixed.Vec
	until fixed.Tick
}

func (b *blacklist) add(p fixed.Vec, now fixed.Tick) {
	if len(*b) < maxBlacklisted {
		*b = append(*b, failedSite{p, now + blacklistTime})
	}
}

func (b *blacklist) has(p fixed.Vec) bool {
	return slices.ContainsFunc(*b, func(s failedSite) bool { return s.pos.Within(p, cells(2)) })
}

// builderManager takes builders out of danger, and gives jobs to those without.
type builderManager struct {
	*blackboard
	*builderMemory
	commander *commanderManager
	planner   jobPlanner
	sites     siteFinder
}

func (b *builderManager) update() {
	b.blacklist = slices.DeleteFunc(b.blacklist, func(s failedSite) bool { return s.until <= b.now })
	free := filter(b.own.workers, func(u *unit) bool { return !u.pending && !b.flee(u) && b.available(u) })
	if len(free) == 0 {
		return
	}
	for len(free) > assignmentsPerThought {
		i := int(b.random.Below(int32(len(free))))
		free = slices.Delete(free, i, i+1)
	}
	jobs := b.planner.plan()
	b.sites.surveyed = false
	b.assignJobs(free, jobs)
	b.backlog = count(jobs, func(j job) bool {
		return j.openings > 0 && (j.role == extractor || j.order == order.Reclaim && j.priority >= 100)
	})
}

// flee sends a builder home from where the enemy is, or is waiting for it.
func (b *builderManager) flee(u *unit) bool {
	if u.kind.role == commander || u.order.Kind == order.Move && b.now-u.activeAt < stuckAfter {
		return false
	}
	if !b.intel.dangerous(u.Pos) && (u.idle() || u.working() || !b.intel.dangerous(u.order.Pos)) {
		return false
	}
	refuge := b.terrain.fromHome.along(u.Pos, max(b.terrain.travel(u.Pos)-24, 0))
	if b.intel.dangerous(refuge) {
		refuge = b.front.rear
	}
	if u.Pos.Within(refuge, cells(12)) || b.intel.dangerous(refuge) {
		return false
	}
	b.out.send(order.Move, refuge, u)
	return true
}

// available reports whether a builder can take a new job, and blacklists the place of one that failed.
func (b *builderManager) available(u *unit) bool {
	switch inactive := b.now - u.activeAt; {
	case u.kind.role == commander && b.commander.inDanger(u):
		return false
	case u.idle():
		if b.failed(u) {
			b.blacklist.add(u.lastOrder.Pos, b.now)
		}
		u.lastOrder = assignment{}
		return inactive >= b.skill.builderRest || b.now < minute
	case u.blocked():
		if !b.blacklist.has(u.order.Pos) {
			b.blacklist.add(u.order.Pos, b.now)
		}
		return true
	case b.eco.energyStall && b.eco.shortfall > 0 && b.terrain.travel(u.Pos) <= baseRadius+10 && b.wastesEnergy(u):
		return true
	case u.order.Kind == order.Guard || u.order.Kind == order.Patrol:
		return (b.now-u.orderedAt)%assistTime < b.period
	case inactive >= stuckAfter && b.eco.Pace > view.Full/4:
		b.blacklist.add(u.order.Pos, b.now)
		u.activeAt = b.now
		return true
	}
	return u.order.Kind == order.Reclaim && b.eco.Stored.Mass > percent(b.eco.Capacity.Mass, 95)
}

func (b *builderManager) failed(u *unit) bool {
	if u.lastOrder.Kind == order.Build {
		return b.roster[u.lastOrder.Type].IsBuilding() && !b.own.started(u.lastOrder)
	}
	return (u.lastOrder.Kind == order.Repair || u.lastOrder.Kind == order.Reclaim) && u.activeAt == u.orderedAt
}

// wastesEnergy reports whether a builder works on something that brings no income soon.
func (b *builderManager) wastesEnergy(u *unit) bool {
	site := first(b.own.sites, func(site *unit) bool { return site.Pos == u.WorkAt })
	return u.working() && (site == nil || site.kind.Makes == rules.Resources{} || b.eco.tooCostly(site))
}

// assignJobs pairs builders with jobs greedily, the best pair first.
func (b *builderManager) assignJobs(free []*unit, jobs []job) {
	type pair struct {
		builder int
		job     *job
	}
	for range 2 * assignmentsPerThought {
		var pick best[pair]
		for i, u := range free {
			for j := range each(jobs) {
				pick.offer(pair{i, j}, b.score(u, j))
			}
		}
		switch i, j := pick.choice.builder, pick.choice.job; {
		case j == nil:
			return
		case b.start(free[i], j):
			free = slices.Delete(free, i, i+1)
			j.openings--
		default:
			j.openings = 0
		}
	}
}

// score rates a job for a builder; zero if it is not for this one.
func (b *builderManager) score(u *unit, j *job) int64 {
	switch {
	case j.openings <= 0 || j.target == u.ID,
		u.kind.role == commander && b.terrain.travel(j.pos) > b.commander.leash(),
		!u.idle() && b.eco.energyStall && j.role != generator && j.role != extractor && j.priority < urgent,
		u.order.Kind == order.Guard && j.order == order.Guard: // one factory is as good as another
		return 0
	}
	priority := j.priority
	way := max(distance(u.Pos, j.pos), fixed.Abs(b.terrain.travel(u.Pos)-b.terrain.travel(j.pos))-sectorSide)
	if j.order == order.Build {
		k := b.choose(u, j.role)
		if k == nil {
			return 0
		}
		if k.Tier > 1 {
			priority *= 3 // few can build it
		}
		if j.within >= buildRadius {
			way = max(way-baseRadius/2, 4)
		}
	}
	return falloff(priority, way, 16)
}

// choose returns what a builder makes for a role, or nil.
func (b *builderManager) choose(u *unit, r role) *kind {
	switch r {
	case extractor, landFactory, airFactory:
		return b.roster.costliest(u.kind, r, 0) // these grow by upgrades
	case generator:
		return b.chooseGenerator(u)
	}
	return b.roster.costliest(u.kind, r, b.eco.earns(45*second))
}

// chooseGenerator prefers big generators, a few at a time, while there is the energy to build them.
func (b *builderManager) chooseGenerator(u *unit) *kind {
	eco := b.eco
	small := b.roster.costliest(u.kind, generator, 0)
	if small == nil || eco.Stored.Energy < eco.Capacity.Energy/4 && eco.Income.Energy < 25*small.Makes.Energy {
		return small
	}
	limit, big := eco.earns(35*second), small
	for _, other := range b.own.workers {
		if k := b.roster.costliest(other.kind, generator, limit); k != nil && k.mass > big.mass {
			big = k
		}
	}
	coming := b.own.massOf[big.id]/big.mass - count(b.own.ready[generator], func(g *unit) bool { return g.kind == big })
	if big == small && eco.buildingCapped && !eco.energyStall ||
		big != small && (coming > eco.earns(second)/80 || !slices.Contains(u.kind.Builds, big.id)) {
		return nil
	}
	return big
}

// start sends a builder to a job, and reports false if there is no site for it.
func (b *builderManager) start(u *unit, j *job) bool {
	if j.order != order.Build {
		b.out.assign(assignment{Kind: j.order, Pos: j.pos, Target: j.target, Radius: j.radius}, u)
		return true
	}
	k, site := b.choose(u, j.role), j.pos
	if j.role != extractor {
		switch {
		case k.Blast.Radius > cells(b.sites.grid.street) && j.role == generator:
			site = b.front.rear
		case j.within >= buildRadius && b.terrain.travel(u.Pos) < baseRadius:
			site = u.Pos.Add(j.pos.Sub(u.Pos).Scale(1, 3))
		}
		pick := b.sites.find(k, site, j.within)
		if !pick.found() {
			b.blacklist.add(j.pos, b.now)
			return false
		}
		site = pick.choice
		if u.kind.role == commander && b.terrain.travel(site) > b.commander.leash() && len(b.own.ready[builder]) > 0 {
			return false
		}
	}
	b.out.assign(assignment{Kind: order.Build, Type: k.id, Pos: site, Door: b.sites.door(k, site)}, u)
	b.own.addPlan(k, site)
	b.sites.grid.occupy(k, site)
	if j.role == generator && k.Makes.Energy >= b.eco.shortfall {
		j.openings = 0
	}
	return true
}
