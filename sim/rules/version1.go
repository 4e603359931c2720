package rules

import (
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
)

// This file reads version 1 of the rules file, and the compiled rules that came from it (formats 1 and 2).
// There a unit has a class in place of a movement and a layer, one weapon at most, and no tables for most abilities.

// onlyWeapon is the key that a unit's one weapon gets.
const onlyWeapon = "main"

func (u *Unit) setClass(class uint8) {
	locomotions := [...]Locomotion{Driving, Flying, Static, Locomotions} // Validate refuses the last
	u.setLocomotion(locomotions[min(int(class), len(locomotions)-1)])
}

// keyInVersion1 translates the name of a unit's field.
func keyInVersion1(field string) string {
	return strings.NewReplacer(
		"movement.", "",
		"weapons."+onlyWeapon+".", "weapon.",
		"build.builds", "builds",
		"build.upgrade", "upgrade",
		"build.", "build_",
		"income.", "makes_",
		"storage.", "stores_",
		"radar.range", "radar",
	).Replace(field)
}

func (t *table) partsOfVersion1(u *Unit) {
	u.setClass(uint8(t.choice("class", t.take("class", mustHave), "land", "air", "building")))
	t.numbers(u.numbers())
	for _, p := range u.parts() {
		if p.name == "shield" || p.name == "blast" {
			t.part(p, u)
			continue
		}
		for i := range p.numbers {
			n := &p.numbers[i]
			n.key = keyInVersion1(p.name + "." + n.key)
			n.optional = n.optional || p.name != "movement"
		}
		t.numbers(p.numbers)
	}
	u.Hovers = t.flag("hovers")
	t.products(u)
	if weapon := t.table("weapon", mayHave); weapon != nil {
		u.Weapons = []Weapon{weapon.weapon(onlyWeapon)}
	}
}

func (u *Unit) readClass(w *codec.Walker) {
	var class uint8
	codec.Int(w, "class", &class)
	u.setClass(class)
}

func (u *Unit) readOnlyWeapon(w *codec.Walker) {
	var weapon Weapon
	weapon.walk(w)
	if weapon != (Weapon{}) {
		weapon.Key = onlyWeapon
		u.Weapons = []Weapon{weapon}
	}
}
