package landscape

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Style is a kind of map.
type Style struct {
	Name     string
	Palettes []grid.Palette // that suit it; one that is listed twice suits it better
	Barriers int32          // the percentage of cliffs and water below which it does not show
}

// Styles returns all styles.
func Styles() []Style {
	const temperate, desert, ice, volcanic = grid.Temperate, grid.Desert, grid.Ice, grid.Volcanic
	return []Style{
		{"highlands", []grid.Palette{temperate, temperate, desert, ice}, 4},
		{"rivers", []grid.Palette{temperate, temperate, desert, ice, volcanic}, 4},
		{"islands", []grid.Palette{temperate, temperate, desert, ice}, 24},
		{"crater", []grid.Palette{volcanic, volcanic, desert, ice}, 4},
		{"canyons", []grid.Palette{desert, desert, volcanic, ice}, 6},
		{"lakes", []grid.Palette{temperate, temperate, ice}, 8},
	}
}

// draw is no field of the style, or a page that only lists the styles would link all their code.
func (s Style) draw(d *draft) sketch {
	return map[string]func(*draft) sketch{
		"highlands": highlands, "rivers": rivers, "islands": islands, "crater": crater, "canyons": canyons, "lakes": lakes,
	}[s.Name](d)
}

// highlands has a rich plateau in the middle, and smaller ones between the bases.
func highlands(d *draft) sketch {
	if d.chance(70) {
		d.raiseBases()
	}
	radius := max(d.ofRadius(17, 25), fixed.Dist(9+d.seats*3/2)*cell)
	spur := disc{d.at(d.roll(15, 28), d.roll(25, 75)), min(radius, d.room) / 2}
	d.plateaus = append(d.plateaus, stroke{{radius: radius}, spur})
	hub := d.at(100, d.roll(-20, 20)).WithLen(radius / 2)
	d.sites = append(d.sites, contestedSite{hub, 2})
	side := d.roll(38, 62)
	if d.room > 42*cell {
		d.plateaus = append(d.plateaus, stroke{d.discAt(86, side, 22, 30), d.discAt(110, 100-side, 25, 35)})
		d.sites = append(d.sites, contestedSite{d.at(86, side), 3})
	}
	d.mesas, d.knolls = amount(d.roll(35, 55)), 50
	d.connect(hub, d.at(d.roll(58, 68), 50))
	return d.sketch
}

// rivers parts the seats with water, which they cross at fords.
func rivers(d *draft) sketch {
	if d.chance(50) {
		d.raiseBases()
	}
	width := fixed.Clamp(d.room/10, 5*cell/2, 7*cell)
	mouth := disc{d.at(150, 50+d.roll(-8, 8)), width * 2}
	hub := d.at(100, 0).WithLen(d.radius / 10)
	inner := disc{radius: width}
	lake := d.ofRadius(13, 19)
	switch {
	case d.seats == 2:
	case d.radius >= 80*cell && d.chance(50):
		// They flow around an island.
		d.water = append(d.water, stroke{{radius: lake*3/2 + 2*width}})
		d.land = append(d.land, stroke{{radius: lake * 3 / 2}})
		hub = hub.WithLen(lake * 3 / 4)
	default:
		d.water = append(d.water, stroke{{radius: lake}})
		inner.radius, mouth.radius = width*5/4, width*3/4
		hub = hub.WithLen(lake + max(8*cell, d.radius/8))
	}
	river := d.meander(inner, mouth, d.ofRoom(14, 24))
	d.water = append(d.water, river)
	if d.room > 55*cell {
		fork := disc{river[len(river)/4].pos, width * 3 / 4}
		source := disc{d.at(d.roll(70, 100), 50+20*(2*d.roll(0, 1)-1)), 2 * cell}
		d.water = append(d.water, d.meander(fork, source, d.room/10))
	}
	d.sites = append(d.sites, contestedSite{hub, 1}, contestedSite{d.at(75, 35), 2})
	d.mesas = amount(d.roll(20, 45))
	out := d.roll(72, 84)
	d.connect(hub, d.at(out, 50))
	// With a stop on each bank, the outer road cannot turn back to the middle ford.
	d.roads[1] = []fixed.Vec{d.start, d.at(out, 32), d.at(out, 68), d.next(d.start)}
	return d.sketch
}

// islands gives each seat its own, with a neck of land to the middle and sandbanks to the next.
func islands(d *draft) sketch {
	d.water = []stroke{{{radius: 2 * d.radius}}}
	home := max(d.ofRoom(52, 64), d.baseRadius+4*cell)
	neck := max(d.ofRoom(14, 22), 7*cell)
	heart := d.ofRadius(20, 28)
	d.land = append(d.land, stroke{{d.start, home}, {d.at(92, d.roll(-14, 14)), home * 5 / 6}}, stroke{{radius: heart}},
		d.meander(disc{d.start, neck * 3 / 2}, disc{d.at(12, d.roll(-50, 50)), neck}, d.room/5))
	hub, flank := d.at(100, 0).WithLen(heart/2), d.at(d.roll(64, 76), d.roll(44, 56))
	if d.roomy() {
		d.land = append(d.land, stroke{{flank, d.ofRoom(24, 32)}, d.discAt(d.roll(50, 95), d.roll(40, 60), 18, 28)})
		d.sites = append(d.sites, contestedSite{flank, 2})
	}
	d.sites = append(d.sites, contestedSite{hub, 2})
	d.ponds, d.islets = 0, 54
	d.knolls, d.woods = 45, d.woods*2/3
	d.twoRoads(hub, flank)
	return d.sketch
}

// crater walls the best mass in with a ring, whose top commands both sides.
func crater(d *draft) sketch {
	outer := min(d.ofRadius(46, 54), d.start.Len()-d.baseRadius-7*cell)
	floor := outer - fixed.Clamp(outer*2/5, 11*cell, 36*cell)
	if floor < 13*cell {
		// Without room for a ring, it is a pit in high land.
		floor, outer = outer+2*cell, 2*d.radius
		d.raisedBases = true
		d.hollows = 50
	}
	d.plateaus, d.valleys = []stroke{{{radius: outer}}}, []stroke{{{radius: floor}}}
	hub := d.at(100, d.roll(-25, 25)).WithLen(floor * 6 / 10)
	if floor > 20*cell {
		d.water = append(d.water, stroke{{radius: floor * 3 / 10}})
	}
	side := d.roll(40, 60)
	if d.roomy() && !d.raisedBases {
		root := disc{d.at(100, side).WithLen(outer), d.ofRoom(14, 20)}
		d.plateaus = append(d.plateaus, d.meander(root, disc{d.at(66, side), 4 * cell}, d.room/10))
		d.water = append(d.water, d.meander(d.discAt(88, 100-side, 8, 12), d.discAt(135, side, 15, 30), d.room/6))
	}
	d.sites = append(d.sites, contestedSite{hub, 2}, contestedSite{d.at(100, 30).WithLen((outer + floor) / 2), 1})
	d.knolls, d.ponds = 42, 30
	d.peaks = 90
	d.twoRoads(hub, d.at(76, 50))
	if d.room > 42*cell && !d.raisedBases {
		d.roadVia(d.at(100, 50).WithLen((outer + floor) / 2)) // along the rim
	}
	return d.sketch
}

// canyons sinks the bases and their ways into a tableland, which has mass and a view.
func canyons(d *draft) sketch {
	d.plateaus = []stroke{{{radius: 2 * d.radius}}}
	width := fixed.Clamp(d.room/7, 6*cell, 13*cell)
	heart := max(d.ofRadius(12, 18), 11*cell)
	hub, flank := d.at(100, 0).WithLen(heart/2), d.at(d.roll(66, 80), d.roll(42, 58))
	from := disc{d.start, width * 5 / 4}
	d.valleys = append(d.valleys, stroke{{d.start, d.baseRadius + d.ofRoom(10, 22)}}, stroke{{radius: heart}},
		d.meander(from, disc{radius: width}, d.room/4),
		d.meander(from, disc{flank, width * 5 / 4}, d.room/6),
		d.meander(disc{flank, width * 5 / 4}, disc{d.next(d.start), width}, d.room/6))
	d.sites = append(d.sites, contestedSite{d.at(45, 50), 3}, contestedSite{hub, 1}, contestedSite{flank, 1})
	d.gorges = min(width/2, d.form/9)
	d.hollows, d.knolls = 45, 20
	d.peaks = 62
	d.twoRoads(hub, flank)
	if d.roomy() {
		d.roadVia(d.at(45, 50))
	}
	return d.sketch
}

// lakes is open country with water and woods to go round, and few places to hold.
func lakes(d *draft) sketch {
	hub := d.at(d.roll(12, 20), d.roll(-30, 30))
	if d.chance(50) {
		lake := d.ofRadius(14, 22)
		d.water = append(d.water, stroke{{radius: lake}, {d.at(d.roll(15, 30), 50), min(lake, d.room) / 2}})
		hub = hub.WithLen(lake + 10*cell)
	}
	if d.roomy() {
		inner := d.discAt(d.roll(72, 85), d.roll(40, 60), 12, 20)
		d.water = append(d.water, d.meander(inner, d.discAt(115, 50, 18, 32), d.room/6))
	}
	wood := d.meander(d.discAt(35, d.roll(30, 70), 8, 14), d.discAt(65, d.roll(35, 65), 10, 20), d.room/8)
	d.forests = append(d.forests, wood)
	d.sites = append(d.sites, contestedSite{hub, 2})
	d.lakes, d.ponds = amount(d.roll(45, 60)), 60
	d.knolls, d.woods = 22, d.woods+14
	d.connect(hub, d.at(d.roll(58, 68), 50))
	return d.sketch
}
