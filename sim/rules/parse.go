package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// MaxFileSize limits a rules file, in bytes.
const MaxFileSize = 1 << 20

// fileFormat is the newest version of the rules file.
const fileFormat = 2

// Parse compiles a rules file of any version. Units keep the order of the file.
// An error names the line, the unit and the field of the first mistake.
func Parse(data []byte) (*Rules, error) {
	if len(data) > MaxFileSize {
		return nil, msg.Error("rules.too_large", msg.Int("Limit", MaxFileSize))
	}
	doc, m := readDocument(data)
	switch {
	case m != nil:
		return nil, m.err()
	case len(doc.root.children) == 0:
		return nil, msg.Error("rules.empty")
	case len(doc.root.children) == 1 && doc.root.child("unit") != nil:
		return nil, msg.Error("rules.only_units")
	}
	c := compiler{doc: doc}
	r := c.rules()
	if c.first != nil {
		return nil, c.first.err()
	}
	if m := r.check(); m != nil {
		if c.version == 1 {
			m.field = keyInVersion1(m.field)
		}
		doc.locate(m)
		return nil, m.err()
	}
	return r, nil
}

// compiler turns a document into rules. It keeps the first mistake and goes on,
// so that reading a field takes one line.
type compiler struct {
	doc     *document
	version int
	keys    []string // of the units, in order
	first   *mistake
}

func (c *compiler) rules() *Rules {
	r := &Rules{}
	top := &table{compiler: c, node: c.doc.root}
	if n := top.take("version", mustHave); n != nil {
		c.version, _ = strconv.Atoi(n.text)
		if c.version < 1 || c.version > fileFormat {
			top.fail(n, "version", "rules.other_version", quoted("Value", n.text), msg.Int("Newest", fileFormat))
		}
	}
	units := top.table("unit", mustHave)
	if units != nil {
		if len(units.node.children) > MaxTypes {
			extra := units.node.children[MaxTypes]
			units.fail(extra, extra.key, "rules.too_many_units", msg.Int("Limit", MaxTypes))
			return r
		}
		for _, n := range units.node.children {
			c.keys = append(c.keys, n.key)
		}
	}
	commander := top.take("commander", mustHave)
	top.numbers(r.numbers())
	top.close()
	for _, key := range c.keys {
		if t := units.table(key, mustHave); t != nil {
			units.requireOwner(t.node)
			r.Units = append(r.Units, t.unit(key))
		}
	}
	r.Commander = top.typeID("commander", commander)
	return r
}

// requireOwner refuses a unit that is nothing but tables such as its weapons:
// their header has misspelt the key of another.
func (t *table) requireOwner(unit *node) {
	if !onlyOwnsTables(unit) {
		return
	}
	var others []string
	for _, n := range t.node.children {
		if !onlyOwnsTables(n) {
			others = append(others, n.key)
		}
	}
	t.fail(unit, unit.key, "rules.stray_table", quoted("Table", unit.children[0].key)).suggest(unit.key, others)
}

func onlyOwnsTables(n *node) bool {
	isValue := func(child *node) bool { return child.kind != unstable.Table }
	return !n.defined && len(n.children) > 0 && !slices.ContainsFunc(n.children, isValue)
}

func (t *table) unit(key string) Unit {
	u := Unit{Key: key, Art: key}
	t.text("name", mustHave, &u.Name)
	t.text("role", mayHave, &u.Role)
	t.text("art", mayHave, &u.Art)
	u.Beats = t.typeIDs("beats")
	u.OnSpot = t.flag("on_spot")
	if t.version == 1 {
		t.partsOfVersion1(&u)
	} else {
		t.parts(&u)
	}
	t.close()
	if u.IsBuilding() && u.Radius == 0 {
		u.Radius = u.buildingRadius()
	}
	return u
}

func (t *table) parts(u *Unit) {
	if n := t.node.child("class"); n != nil {
		t.fail(n, n.key, "rules.of_version_1")
	}
	// The movement comes first, since it decides which other numbers a unit has.
	u.setLocomotion(Static)
	if movement := t.table("movement", mayHave); movement != nil {
		movement.movement(u)
	}
	if n := t.take("layer", mayHave); n != nil {
		u.Layer = t.layer("layer", n)
	}
	t.numbers(u.numbers())
	for _, p := range u.parts()[1:] {
		t.part(p, u)
	}
	if weapons := t.table("weapons", mayHave); weapons != nil {
		for _, n := range weapons.node.children {
			if weapon := weapons.table(n.key, mustHave); weapon != nil {
				u.Weapons = append(u.Weapons, weapon.weapon(n.key))
			}
		}
	}
}

// part reads the table of an ability, if the unit has it.
func (t *table) part(p part, u *Unit) {
	fields := t.table(p.name, mayHave)
	if fields == nil {
		return
	}
	fields.numbers(p.numbers)
	if p.name == "build" {
		fields.products(u)
	}
	fields.close()
}

func (t *table) products(u *Unit) {
	u.Builds = t.typeIDs("builds")
	u.Upgrade = t.typeID("upgrade", t.take("upgrade", mayHave))
}

func (t *table) movement(u *Unit) {
	u.setLocomotion(Driving + Locomotion(t.choice("kind", t.take("kind", mustHave), "drive", "fly")))
	if t.node.child("terrain") != nil {
		u.Terrain = 0
	}
	terrains := [...]grid.Terrain{grid.Ground, grid.Shallows, grid.Water, grid.Cliff, grid.Forest}
	for _, n := range t.list("terrain", mayHave) {
		u.Terrain |= 1 << terrains[t.choice("terrain", n, "ground", "shallows", "water", "cliff", "forest")]
	}
	t.numbers(u.Movement.numbers())
	u.Hovers = t.flag("hovers")
	t.close()
}

func (t *table) layer(key string, n *node) Layers { return 1 << t.choice(key, n, "surface", "sky") }

func (t *table) weapon(key string) Weapon {
	kinds := []string{"bullet", "shell", "artillery", "rocket", "missile", "bomb", "flak", "beam"}
	g := Weapon{Key: key, Kind: Bullet + WeaponKind(t.choice("kind", t.take("kind", mustHave), kinds...))}
	for _, n := range t.list("targets", mustHave) {
		g.Targets |= t.layer("targets", n)
	}
	t.numbers(g.numbers())
	t.close()
	return g
}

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
