package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Validate reports the first thing that the simulation could not rely on: a
// number out of range, a type that does not exist, or fields that contradict
// each other. Rules from [Parse] have passed it.
func (r *Rules) Validate() error { return r.check().err() }

func (r *Rules) check() *mistake {
	if len(r.Units) == 0 || len(r.Units) > MaxTypes {
		return wrong("", "rules.unit_count", msg.Int("Units", len(r.Units)), msg.Int("Limit", MaxTypes))
	}
	if m := checkNumbers("", r.numbers()); m != nil {
		return m
	}
	// A unit's own mistakes come first, because they may be the cause of others' bad links.
	checks := []func(*Unit) *mistake{
		(*Unit).checkTexts, (*Unit).checkParts, (*Unit).checkBody, (*Unit).checkWeapons, r.checkLinks, r.checkUpgrade,
	}
	for _, check := range checks {
		for i := range r.Units {
			if m := check(&r.Units[i]); m != nil {
				m.unit = r.Units[i].Key
				return m
			}
		}
	}
	if !r.Has(r.Commander) || !r.Type(r.Commander).Drives() {
		return wrong("commander", "rules.not_land_unit")
	}
	return nil
}

func checkNumbers(prefix string, numbers []number) *mistake {
	for _, n := range numbers {
		if !n.allows(n.get(), n.measure.compile(n.low), n.measure.compile(n.high)) {
			return wrong(prefix+n.key, "rules.out_of_range", n.limits()...)
		}
	}
	return nil
}

func (u *Unit) checkTexts() *mistake {
	switch {
	case !isKey(u.Key):
		return wrong("", "rules.bad_unit_key", msg.Int("Limit", maxKey))
	case !isKey(u.Art):
		return wrong("art", "rules.bad_key", msg.Int("Limit", maxKey))
	case strings.TrimSpace(u.Name) == "" || !isLine(u.Name, maxName):
		return wrong("name", "rules.bad_name", msg.Int("Limit", maxName))
	case !isLine(u.Role, maxRole):
		return wrong("role", "rules.bad_line", msg.Int("Limit", maxRole))
	}
	return nil
}

func isKey(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && len(s) <= maxKey && strings.Trim(s, allowed) == ""
}

func isLine(s string, limit int) bool {
	return len(s) <= limit && utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl)
}

func (u *Unit) checkParts() *mistake {
	if u.Locomotion >= Locomotions {
		return wrong("movement.kind", "rules.unknown")
	}
	for _, p := range u.parts() {
		if m := checkNumbers(p.name+".", p.numbers); p.present && m != nil {
			return m
		}
	}
	switch {
	case u.Hovers && !u.Flies():
		return wrong("movement.hovers", "rules.for_aircraft")
	case u.Terrain != 0 && !u.Drives():
		return wrong("movement.terrain", "rules.for_drivers")
	case u.Terrain == 0 && u.Drives() || u.Terrain&^grid.Crossable != 0:
		return wrong("movement.terrain", "rules.no_terrain")
	case u.IsBuilder() && u.BuildRange == 0:
		return wrong("build.range", "rules.builder_needs")
	}
	return checkNumbers("", u.numbers())
}

// buildingRadius returns half the side of a building.
func (u *Unit) buildingRadius() fixed.Dist { return fixed.Dist(u.Size) * fixed.Cell / 2 }

func (u *Unit) checkBody() *mistake {
	switch {
	case u.Layer&AllLayers == 0 || u.Layer&(u.Layer-1) != 0:
		return wrong("layer", "rules.unknown")
	case u.Drives() && u.Size != 1 && u.Size != 2 && u.Size != 4:
		return wrong("size", "rules.bad_width")
	case u.IsBuilding() && u.Radius != u.buildingRadius():
		return wrong("radius", "rules.building_radius")
	case u.OnSpot && (!u.IsBuilding() || u.Size != grid.SpotSize):
		return wrong("on_spot", "rules.for_spot_size")
	}
	return nil
}

func (u *Unit) checkWeapons() *mistake {
	if len(u.Weapons) > MaxWeapons {
		return wrong("weapons", "rules.too_many_weapons", msg.Int("Limit", MaxWeapons))
	}
	for i := range u.Weapons {
		weapon := &u.Weapons[i]
		if !isKey(weapon.Key) {
			return wrong("weapons", "rules.bad_weapon_key", msg.Int("Limit", maxKey))
		}
		if m := u.checkWeapon(weapon); m != nil {
			m.field = "weapons." + weapon.Key + "." + m.field
			return m
		}
	}
	return nil
}

func (u *Unit) checkWeapon(g *Weapon) *mistake {
	switch {
	case g.Kind < Bullet || g.Kind > Beam:
		return wrong("kind", "rules.unknown")
	case g.Kind == Bomb && !u.Flies():
		return wrong("kind", "rules.bomb_for_aircraft")
	case g.Targets == 0 || g.Targets > AllLayers:
		return wrong("targets", "rules.no_targets")
	}
	if m := checkNumbers("", g.numbers()); m != nil {
		return m
	}
	switch {
	case g.MinRange >= g.Range:
		return wrong("min_range", "rules.beyond_range")
	case u.IsBuilding() && g.Turn == 0:
		return wrong("turn", "rules.building_needs")
	}
	return nil
}

func (r *Rules) checkLinks(u *Unit) *mistake {
	if r.Type(r.Find(u.Key)) != u {
		return wrong("", "rules.shared_key")
	}
	if m := r.checkList("beats", u.Beats); m != nil {
		return m
	}
	if m := r.checkList("build.builds", u.Builds); m != nil {
		return m
	}
	if len(u.Builds) > 0 && u.BuildPower == 0 {
		return wrong("build.builds", "rules.needs_power")
	}
	for _, id := range u.Builds {
		switch made := r.Type(id); {
		case u.IsBuilder() && made.Flies():
			return wrong("build.builds", "rules.aircraft_in_field", datafile.Quoted("Key", made.Key))
		case u.IsBuilder() && made.Drives() && !made.Terrain.Has(grid.Ground):
			return wrong("build.builds", "rules.stranded_in_field", datafile.Quoted("Key", made.Key))
		case u.IsBuilding() && made.IsBuilding():
			return wrong("build.builds", "rules.building_in_factory", datafile.Quoted("Key", made.Key))
		}
	}
	return nil
}

func (r *Rules) checkList(field string, ids []TypeID) *mistake {
	for i, id := range ids {
		if !r.Has(id) {
			return wrong(field, "rules.no_such_type")
		}
		if slices.Contains(ids[:i], id) {
			return wrong(field, "rules.named_twice", datafile.Quoted("Key", r.Type(id).Key))
		}
	}
	return nil
}

func (r *Rules) checkUpgrade(u *Unit) *mistake {
	const field = "build.upgrade"
	switch {
	case u.Upgrade == NoType:
		return nil
	case !r.Has(u.Upgrade):
		return wrong(field, "rules.no_such_type")
	case !u.IsBuilding():
		return wrong(field, "rules.for_buildings")
	case u.BuildPower == 0:
		return wrong(field, "rules.needs_power")
	}
	next := r.Type(u.Upgrade)
	if !next.IsBuilding() || next.Size != u.Size || next.OnSpot != u.OnSpot {
		return wrong(field, "rules.upgrade_differs", datafile.Quoted("Key", next.Key))
	}
	for steps := 0; steps < len(r.Units) && next != u && r.Has(next.Upgrade); steps++ {
		next = r.Type(next.Upgrade)
	}
	if next == u {
		return wrong(field, "rules.upgrade_cycle")
	}
	return nil
}
