package rules

import (
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// MaxFileSize limits a rules file, in bytes.
const MaxFileSize = 1 << 20

// maxEntries limits each of its tables and lists.
const maxEntries = 1000

// fileFormat is the newest version of the rules file.
const fileFormat = 2

// Parse compiles a rules file of any version. Units keep the order of the file.
// An error names the line, the unit and the field of the first mistake.
func Parse(data []byte) (*Rules, error) {
	if len(data) > MaxFileSize {
		return nil, msg.Error("rules.too_large", msg.Int("Limit", MaxFileSize))
	}
	format := datafile.Format{MaxKeys: maxEntries, MaxList: maxEntries, DoubleBrackets: "rules.double_brackets"}
	doc, m := datafile.Read(data, format)
	switch {
	case m != nil:
		return nil, explain(m)
	case len(doc.Root.Children) == 0:
		return nil, msg.Error("rules.empty")
	case len(doc.Root.Children) == 1 && doc.Root.Child("unit") != nil:
		return nil, msg.Error("rules.only_units")
	}
	var c compiler
	r := c.rules(&table{doc.Top(), &c})
	if doc.First != nil {
		return nil, explain(doc.First)
	}
	if m := r.check(); m != nil {
		if c.version == 1 {
			m.field = keyInVersion1(m.field)
		}
		return nil, m.onLine(doc.LineOf(m.path()))
	}
	return r, nil
}

// compiler turns a document into rules.
type compiler struct {
	version int
	keys    []string // of the units, in order
}

func (c *compiler) rules(top *table) *Rules {
	r := &Rules{}
	c.version = top.Version(datafile.MustHave, fileFormat)
	units := top.table("unit", datafile.MustHave)
	if units != nil {
		if len(units.Node.Children) > MaxTypes {
			extra := units.Node.Children[MaxTypes]
			units.Fail(extra, extra.Key, "rules.too_many_units", msg.Int("Limit", MaxTypes))
			return r
		}
		for _, n := range units.Node.Children {
			c.keys = append(c.keys, n.Key)
		}
	}
	commander := top.Take("commander", datafile.MustHave)
	top.numbers(r.numbers())
	top.Close()
	for _, key := range c.keys {
		if t := units.table(key, datafile.MustHave); t != nil {
			units.requireOwner(t.Node)
			r.Units = append(r.Units, t.unit(key))
		}
	}
	r.Commander = top.typeID("commander", commander)
	return r
}

// requireOwner refuses a unit that is nothing but tables such as its weapons:
// their header has misspelt the key of another.
func (t *table) requireOwner(unit *datafile.Node) {
	if !onlyOwnsTables(unit) {
		return
	}
	var others []string
	for _, n := range t.Node.Children {
		if !onlyOwnsTables(n) {
			others = append(others, n.Key)
		}
	}
	t.Fail(unit, unit.Key, "rules.stray_table", datafile.Quoted("Table", unit.Children[0].Key)).Suggest(unit.Key, others)
}

func onlyOwnsTables(n *datafile.Node) bool {
	isValue := func(child *datafile.Node) bool { return child.Kind != datafile.Keys }
	return !n.Defined && len(n.Children) > 0 && !slices.ContainsFunc(n.Children, isValue)
}

func (t *table) unit(key string) Unit {
	u := Unit{Key: key, Art: key}
	t.Text("name", datafile.MustHave, &u.Name)
	t.Text("role", datafile.MayHave, &u.Role)
	t.Text("art", datafile.MayHave, &u.Art)
	u.Beats = t.typeIDs("beats")
	u.OnSpot = t.Flag("on_spot", false)
	if t.version == 1 {
		t.partsOfVersion1(&u)
	} else {
		t.parts(&u)
	}
	t.Close()
	if u.IsBuilding() && u.Radius == 0 {
		u.Radius = u.buildingRadius()
	}
	return u
}

func (t *table) parts(u *Unit) {
	if n := t.Node.Child("class"); n != nil {
		t.Fail(n, n.Key, "rules.of_version_1")
	}
	// The movement comes first, since it decides which other numbers a unit has.
	u.setLocomotion(Static)
	if movement := t.table("movement", datafile.MayHave); movement != nil {
		movement.movement(u)
	}
	if n := t.Take("layer", datafile.MayHave); n != nil {
		u.Layer = t.layer("layer", n)
	}
	t.numbers(u.numbers())
	for _, p := range u.parts()[1:] {
		t.part(p, u)
	}
	if weapons := t.table("weapons", datafile.MayHave); weapons != nil {
		for _, n := range weapons.Node.Children {
			if weapon := weapons.table(n.Key, datafile.MustHave); weapon != nil {
				u.Weapons = append(u.Weapons, weapon.weapon(n.Key))
			}
		}
	}
}

// part reads the table of an ability, if the unit has it.
func (t *table) part(p part, u *Unit) {
	fields := t.table(p.name, datafile.MayHave)
	if fields == nil {
		return
	}
	fields.numbers(p.numbers)
	if p.name == "build" {
		fields.products(u)
	}
	fields.Close()
}

func (t *table) products(u *Unit) {
	u.Builds = t.typeIDs("builds")
	u.Upgrade = t.typeID("upgrade", t.Take("upgrade", datafile.MayHave))
}

func (t *table) movement(u *Unit) {
	u.setLocomotion(Driving + Locomotion(t.Choice("kind", t.Take("kind", datafile.MustHave), "drive", "fly")))
	if t.Node.Child("terrain") != nil {
		u.Terrain = 0
	}
	terrains := [...]grid.Terrain{grid.Ground, grid.Shallows, grid.Water, grid.Cliff, grid.Forest}
	for _, n := range t.List("terrain", datafile.MayHave) {
		u.Terrain |= 1 << terrains[t.Choice("terrain", n, "ground", "shallows", "water", "cliff", "forest")]
	}
	t.numbers(u.Movement.numbers())
	u.Hovers = t.Flag("hovers", false)
	t.Close()
}

func (t *table) layer(key string, n *datafile.Node) Layers {
	return 1 << t.Choice(key, n, "surface", "sky")
}

func (t *table) weapon(key string) Weapon {
	kinds := []string{"bullet", "shell", "artillery", "rocket", "missile", "bomb", "flak", "beam"}
	g := Weapon{Key: key, Kind: Bullet + WeaponKind(t.Choice("kind", t.Take("kind", datafile.MustHave), kinds...))}
	for _, n := range t.List("targets", datafile.MustHave) {
		g.Targets |= t.layer("targets", n)
	}
	t.numbers(g.numbers())
	t.Close()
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
	u.setClass(uint8(t.Choice("class", t.Take("class", datafile.MustHave), "land", "air", "building")))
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
	u.Hovers = t.Flag("hovers", false)
	t.products(u)
	if weapon := t.table("weapon", datafile.MayHave); weapon != nil {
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
