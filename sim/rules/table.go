package rules

import (
	"strings"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/msg"
)

// table is a table of a rules file.
type table struct {
	*datafile.Table
	*compiler
}

func (t *table) table(key string, need datafile.Need) *table {
	if inner := t.Table.Table(key, need); inner != nil {
		return &table{inner, t.compiler}
	}
	return nil
}

func (t *table) typeID(key string, n *datafile.Node) TypeID {
	return TypeID(t.Unit(key, n, t.keys) + 1)
}

func (t *table) typeIDs(key string) (ids []TypeID) {
	for _, n := range t.List(key, datafile.MayHave) {
		ids = append(ids, t.typeID(key, n))
	}
	return ids
}

func (t *table) numbers(fields []number) {
	for _, f := range fields {
		allowed := datafile.Range{Low: f.low, High: f.high, Step: f.measure.step(), OrZero: f.optional}
		if f.misplaced != "" {
			allowed = datafile.Range{Otherwise: f.misplaced}
		}
		if d, ok := t.Number(f.key, t.Take(f.key, datafile.Need(!f.optional)), allowed); ok {
			f.set(f.measure.compile(d))
		}
	}
}

// mistake is something wrong with compiled rules.
type mistake struct {
	unit  string   // its key, if the mistake is within a unit
	field string   // as in the file: "weapons.main.range"
	code  msg.Code // its sentence may have the placeholder Field
	args  []msg.Arg
}

func wrong(field string, code msg.Code, args ...msg.Arg) *mistake {
	return &mistake{field: field, code: code, args: args}
}

// path returns the keys that lead to the mistake in a file.
func (m *mistake) path() []string {
	path := strings.Split(m.field, ".")
	if m.unit != "" {
		path = append([]string{"unit", m.unit}, path...)
	}
	return path
}

// onLine returns the mistake as one of a file.
func (m *mistake) onLine(line int) error {
	return explain(datafile.Place{Line: line, Path: m.path()}.Mistake(m.code, m.args...))
}

// err returns nil for no mistake.
func (m *mistake) err() error {
	if m == nil {
		return nil
	}
	return m.onLine(0)
}

// explain names the unit that a mistake is in, apart from its field.
func explain(m *datafile.Mistake) error {
	if len(m.Path) < 2 || m.Path[0] != "unit" {
		return m.Err()
	}
	return m.OnLine(msg.Wrap(m.Cause(m.Path[2:]), "rules.in_unit", datafile.Quoted("Unit", m.Path[1])))
}
