package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ackack-rts/ackack/sim/phrase"
)

// MaxFileSize limits a rules file, in bytes.
const MaxFileSize = 1 << 20

// fileFormat is the version of the rules file.
const fileFormat = 1

// Parse compiles a rules file. Units keep the order of the file. An error names
// the line, the unit and the field of the first mistake.
func Parse(data []byte) (*Rules, error) {
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("a rules file may have at most %d bytes", MaxFileSize)
	}
	doc, m := readDocument(data)
	if m != nil {
		return nil, m
	}
	if len(doc.root.children) == 0 {
		return nil, errors.New("the rules file is empty")
	}
	if len(doc.root.children) == 1 && doc.root.child("unit") != nil {
		return nil, errors.New("the file has only units, but it replaces all the rules; add them to the file that \"ackack rules export\" writes")
	}
	c := compiler{doc: doc}
	r := c.rules()
	if c.first != nil {
		return nil, c.first
	}
	if m := r.check(); m != nil {
		doc.locate(m)
		return nil, m
	}
	return r, nil
}

// compiler turns a document into rules. It keeps the first mistake and goes on,
// so that reading a field takes one line.
type compiler struct {
	doc   *document
	keys  []string // of the units, in order
	first *mistake
}

func (c *compiler) rules() *Rules {
	r := &Rules{}
	top := &table{compiler: c, node: c.doc.root}
	if version := top.take("version", mustHave); version != nil && version.text != fmt.Sprint(fileFormat) {
		top.fail(version, "version", "is %s, but this game reads version %d", quote(version.text), fileFormat)
	}
	units := top.table("unit", mustHave)
	if units != nil {
		if len(units.node.children) > MaxTypes {
			extra := units.node.children[MaxTypes]
			units.fail(extra, extra.key, "goes past the limit of %d units", MaxTypes)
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

// requireOwner refuses a unit that is nothing but tables such as its weapon:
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
	t.fail(unit, unit.key, "has the table %s, but there is no such unit%s", quote(unit.children[0].key), phrase.Suggestion(unit.key, others))
}

func onlyOwnsTables(n *node) bool {
	return !n.defined && len(n.children) > 0 && !slices.ContainsFunc(n.children, func(c *node) bool { return c.kind != unstable.Table })
}

func (t *table) unit(key string) Unit {
	u := Unit{Key: key, Art: key}
	t.text("name", mustHave, &u.Name)
	t.text("role", mayHave, &u.Role)
	t.text("art", mayHave, &u.Art)
	u.Class = Class(t.choice("class", t.take("class", mustHave), []string{"land", "air", "building"}))
	t.numbers(u.numbers())
	if u.Class == Building && u.Radius == 0 {
		u.Radius = u.buildingRadius()
	}
	u.Hovers = t.flag("hovers")
	u.OnSpot = t.flag("on_spot")
	u.Beats = t.typeIDs("beats")
	u.Builds = t.typeIDs("builds")
	u.Upgrade = t.typeID("upgrade", t.take("upgrade", mayHave))
	weapon, shield, blast := t.table("weapon", mayHave), t.table("shield", mayHave), t.table("blast", mayHave)
	t.close()
	if weapon != nil {
		u.Weapon = weapon.weapon()
	}
	if shield != nil {
		shield.numbers(u.Shield.numbers())
		shield.close()
	}
	if blast != nil {
		blast.numbers(u.Blast.numbers())
		blast.close()
	}
	return u
}

func (t *table) weapon() Weapon {
	kinds := []string{"bullet", "shell", "artillery", "rocket", "missile", "bomb", "flak", "beam"}
	g := Weapon{Kind: Bullet + WeaponKind(t.choice("kind", t.take("kind", mustHave), kinds))}
	for _, n := range t.list("targets", mustHave) {
		g.Targets |= Surface << t.choice("targets", n, []string{"surface", "sky"})
	}
	t.numbers(g.numbers())
	t.close()
	return g
}

// table reads the fields of one TOML table, and notes which keys it was asked for.
type table struct {
	*compiler
	node    *node
	path    []string
	known   []string
	missing string // the first required key that it lacks
}

// need tells whether a key may be left out.
type need bool

const (
	mayHave  need = false
	mustHave need = true
)

func (t *table) pathTo(key string) []string { return append(slices.Clip(t.path), key) }

func (t *table) fail(at *node, key, format string, args ...any) {
	// After a missing class or kind, other complaints would mislead.
	if t.first == nil && t.missing == "" {
		t.first = t.doc.mistakeAt(at.offset, t.pathTo(key), format, args...)
	}
}

// take returns the value of a key, or nil.
func (t *table) take(key string, need need) *node {
	t.known = append(t.known, key)
	n := t.node.child(key)
	if n == nil && need == mustHave && t.missing == "" {
		t.missing = key
	}
	return n
}

// close reports unknown keys before missing ones: a misspelt key is both.
func (t *table) close() {
	missing := t.missing
	t.missing = ""
	for _, n := range t.node.children {
		if !slices.Contains(t.known, n.key) {
			t.fail(n, n.key, "is not a known field%s", phrase.Suggestion(n.key, t.known))
		}
	}
	if missing != "" {
		t.fail(t.node, missing, "is missing")
	}
}

// is reports whether n is there and of one of the kinds.
func (t *table) is(key string, n *node, what string, kinds ...unstable.Kind) bool {
	if n != nil && !slices.Contains(kinds, n.kind) {
		t.fail(n, key, "must be %s", what)
		return false
	}
	return n != nil
}

func (t *table) table(key string, need need) *table {
	if n := t.take(key, need); t.is(key, n, "a table, with a [header] of its own", unstable.Table) {
		return &table{compiler: t.compiler, node: n, path: t.pathTo(key)}
	}
	return nil
}

func (t *table) text(key string, need need, field *string) {
	if n := t.take(key, need); t.is(key, n, "text in quotes", unstable.String) {
		*field = n.text
	}
}

func (t *table) flag(key string) bool {
	n := t.take(key, mayHave)
	return t.is(key, n, "true or false, without quotes", unstable.Bool) && n.text == "true"
}

// list also takes a single name for a list of one.
func (t *table) list(key string, need need) []*node {
	n := t.take(key, need)
	switch {
	case !t.is(key, n, `a list, like ["a", "b"]`, unstable.Array, unstable.String):
		return nil
	case n.kind == unstable.String:
		return []*node{n}
	}
	return n.children
}

// choice returns the place of n's text among the names, or 0.
func (t *table) choice(key string, n *node, names []string) int {
	if !t.is(key, n, "a name in quotes", unstable.String) {
		return 0
	}
	i := slices.Index(names, n.text)
	if i < 0 {
		t.fail(n, key, "cannot be %s; the choices are %s", quote(n.text), strings.Join(names, ", "))
	}
	return max(i, 0)
}

func (t *table) typeID(key string, n *node) TypeID {
	if !t.is(key, n, "a unit's key in quotes", unstable.String) {
		return NoType
	}
	i := slices.Index(t.keys, n.text)
	if i < 0 && t.first == nil {
		t.fail(n, key, "names %s, which is not a unit%s", quote(n.text), phrase.Suggestion(n.text, t.keys))
	}
	return TypeID(i + 1)
}

func (t *table) typeIDs(key string) []TypeID {
	var ids []TypeID
	for _, n := range t.list(key, mayHave) {
		ids = append(ids, t.typeID(key, n))
	}
	return ids
}

func (t *table) numbers(fields []number) {
	for _, f := range fields {
		n := t.take(f.key, need(!f.optional))
		if !t.is(f.key, n, "a number, without quotes", unstable.Integer, unstable.Float) {
			continue
		}
		d, finite := parseDecimal(n.text)
		if !finite {
			d = huge
		}
		if text := f.complaint(int64(d), int64(f.low), int64(f.high)); text != "" {
			t.fail(n, f.key, "is %.30s, but %s", n.text, text)
		} else if step := f.measure.step(); step == one && d%one != 0 {
			t.fail(n, f.key, "is %.30s, but must be a whole number", n.text)
		} else if d%step != 0 {
			t.fail(n, f.key, "is %.30s, but must be a multiple of %v", n.text, step)
		} else {
			f.set(f.measure.compile(d))
		}
	}
}
