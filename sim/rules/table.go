package rules

import (
	"fmt"
	"slices"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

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

// fail returns a mistake, which is kept if it is the first.
func (t *table) fail(at *node, key string, code msg.Code, args ...msg.Arg) *mistake {
	// After a missing kind, other complaints would mislead.
	if t.first != nil || t.missing != "" {
		return &mistake{}
	}
	t.first = t.doc.mistakeAt(at.offset, t.pathTo(key), code, args...)
	return t.first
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
			t.fail(n, n.key, "rules.unknown_field").suggest(n.key, t.known)
		}
	}
	if missing != "" {
		t.fail(t.node, missing, "rules.missing")
	}
}

// is reports whether n is there and of one of the kinds.
func (t *table) is(key string, n *node, otherwise msg.Code, kinds ...unstable.Kind) bool {
	if n != nil && !slices.Contains(kinds, n.kind) {
		t.fail(n, key, otherwise)
		return false
	}
	return n != nil
}

func (t *table) table(key string, need need) *table {
	if n := t.take(key, need); t.is(key, n, "rules.not_table", unstable.Table) {
		return &table{compiler: t.compiler, node: n, path: t.pathTo(key)}
	}
	return nil
}

func (t *table) text(key string, need need, field *string) {
	if n := t.take(key, need); t.is(key, n, "rules.not_text", unstable.String) {
		*field = n.text
	}
}

func (t *table) flag(key string) bool {
	n := t.take(key, mayHave)
	return t.is(key, n, "rules.not_flag", unstable.Bool) && n.text == "true"
}

// list also takes a single name for a list of one.
func (t *table) list(key string, need need) []*node {
	n := t.take(key, need)
	switch {
	case !t.is(key, n, "rules.not_list", unstable.Array, unstable.String):
		return nil
	case n.kind == unstable.String:
		return []*node{n}
	}
	return n.children
}

// choice returns the place of n's text among the names, or 0.
func (t *table) choice(key string, n *node, names ...string) int {
	if !t.is(key, n, "rules.not_name", unstable.String) {
		return 0
	}
	i := slices.Index(names, n.text)
	if i < 0 {
		t.fail(n, key, "rules.no_choice", quoted("Value", n.text), msg.List("Names", names))
	}
	return max(i, 0)
}

func (t *table) typeID(key string, n *node) TypeID {
	if !t.is(key, n, "rules.not_unit_key", unstable.String) {
		return NoType
	}
	i := slices.Index(t.keys, n.text)
	if i < 0 {
		t.fail(n, key, "rules.no_such_unit", quoted("Key", n.text)).suggest(n.text, t.keys)
	}
	return TypeID(i + 1)
}

func (t *table) typeIDs(key string) (ids []TypeID) {
	for _, n := range t.list(key, mayHave) {
		ids = append(ids, t.typeID(key, n))
	}
	return ids
}

func (t *table) numbers(fields []number) {
	for _, f := range fields {
		if n := t.take(f.key, need(!f.optional)); t.is(f.key, n, "rules.not_number", unstable.Integer, unstable.Float) {
			t.number(f, n)
		}
	}
}

func (t *table) number(f number, n *node) {
	d, finite := parseDecimal(n.text)
	if !finite {
		d = huge
	}
	var code msg.Code
	allowed := f.allows(int64(d), int64(f.low), int64(f.high))
	step := f.measure.step()
	switch {
	case allowed && d%step == 0:
		f.set(f.measure.compile(d))
		return
	case allowed && step == one:
		code = "rules.value_not_whole"
	case allowed:
		code = "rules.value_not_multiple"
	case f.misplaced != "":
		code = f.misplaced
	case f.optional && f.low > 0:
		code = "rules.value_not_zero_or_in_range"
	default:
		code = "rules.value_not_in_range"
	}
	value := msg.Text("Value", fmt.Sprintf("%.30s", n.text))
	t.fail(n, f.key, code, append(f.limits(), value, msg.Text("Step", step.String()))...)
}

// mistake is something wrong with the rules, and where.
type mistake struct {
	line  int      // in the file; 0 for compiled rules
	unit  string   // its key, if the mistake is within a unit
	field string   // as in the file: "weapons.main.range"
	code  msg.Code // its sentence may have the placeholder Field
	args  []msg.Arg

	typed string // a name that may be a slip for one of those known
	known []string
}

func wrong(field string, code msg.Code, args ...msg.Arg) *mistake {
	return &mistake{field: field, code: code, args: args}
}

// suggest has the mistake offer the known name that is nearest to a typed one.
func (m *mistake) suggest(typed string, known []string) {
	m.typed, m.known = typed, known
}

// err returns nil for no mistake.
func (m *mistake) err() error {
	if m == nil {
		return nil
	}
	err := msg.Error(m.code, append(m.args, msg.Text("Field", m.field))...)
	err = phrase.Suggest(err, m.typed, m.known)
	if m.unit != "" {
		err = msg.Wrap(err, "rules.in_unit", quoted("Unit", m.unit))
	}
	if m.line > 0 {
		err = msg.Wrap(err, "rules.on_line", msg.Int("Line", m.line))
	}
	return err
}

// quoted is an argument for text from a file.
func quoted(name, text string) msg.Arg { return phrase.Quoted(name, text, 60) }
