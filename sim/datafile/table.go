package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/msg"
)

// Table reads the fields of one TOML table, and notes which keys it was asked for.
// Its methods take a nil node for a key that was left out, and then do nothing.
type Table struct {
	Node *Node

	doc     *Document
	path    []string
	known   []string
	missing string // the first required key that it lacks
}

// Need tells whether a key may be left out.
type Need bool

// The needs.
const (
	MayHave  Need = false
	MustHave Need = true
)

// Top returns the table of the keys before any header.
func (d *Document) Top() *Table { return &Table{doc: d, Node: d.Root} }

func (t *Table) pathTo(key string) []string { return append(slices.Clip(t.path), key) }

// Place returns where a key stands, or the table if it lacks the key.
func (t *Table) Place(key string) Place {
	return Place{Line: t.doc.line(cmp.Or(t.Node.Child(key), t.Node).offset), Path: t.pathTo(key)}
}

// Fail returns a mistake, which is kept if it is the document's first. Without a node it is on the line of the key.
func (t *Table) Fail(at *Node, key string, code msg.Code, args ...msg.Arg) *Mistake {
	// After a missing kind, other complaints would mislead.
	if t.doc.First != nil || t.missing != "" {
		return &Mistake{}
	}
	t.doc.First = t.doc.mistakeAt(cmp.Or(at, t.Node.Child(key), t.Node).offset, t.pathTo(key), code, args...)
	return t.doc.First
}

// Take returns the value of a key, or nil.
func (t *Table) Take(key string, need Need) *Node {
	t.known = append(t.known, key)
	n := t.Node.Child(key)
	if n == nil && need == MustHave && t.missing == "" {
		t.missing = key
	}
	return n
}

// Close reports unknown keys before missing ones: a misspelt key is both.
func (t *Table) Close() {
	missing := t.missing
	t.missing = ""
	for _, n := range t.Node.Children {
		if !slices.Contains(t.known, n.Key) {
			t.Fail(n, n.Key, "datafile.unknown_field").Suggest(n.Key, t.known)
		}
	}
	if missing != "" {
		t.Fail(t.Node, missing, "datafile.missing")
	}
}

// Is reports whether n is there and of one of the kinds.
func (t *Table) Is(key string, n *Node, otherwise msg.Code, kinds ...Kind) bool {
	if n != nil && !slices.Contains(kinds, n.Kind) {
		t.Fail(n, key, otherwise)
		return false
	}
	return n != nil
}

// Open returns the table that n is, under a key or in the key's list.
func (t *Table) Open(key string, n *Node) *Table {
	return &Table{doc: t.doc, Node: n, path: t.pathTo(key)}
}

// Table returns the table under a key, or nil.
func (t *Table) Table(key string, need Need) *Table {
	if n := t.Take(key, need); t.Is(key, n, "datafile.not_table", Keys) {
		return t.Open(key, n)
	}
	return nil
}

// Text sets a field to the text under a key, if there is one.
func (t *Table) Text(key string, need Need, field *string) {
	if n := t.Take(key, need); t.Is(key, n, "datafile.not_text", String) {
		*field = n.Text
	}
}

// Flag returns what a key says, or else the usual value.
func (t *Table) Flag(key string, usual bool) bool {
	if n := t.Take(key, MayHave); t.Is(key, n, "datafile.not_flag", Bool) {
		return n.Text == "true"
	}
	return usual
}

// List also takes a single name for a list of one.
func (t *Table) List(key string, need Need) []*Node {
	n := t.Take(key, need)
	switch {
	case !t.Is(key, n, "datafile.not_list", List, String):
		return nil
	case n.Kind == String:
		return []*Node{n}
	}
	return n.Children
}

// Choice returns the place of n's text among the names, or 0.
func (t *Table) Choice(key string, n *Node, names ...string) int {
	if !t.Is(key, n, "datafile.not_name", String) {
		return 0
	}
	i := slices.Index(names, n.Text)
	if i < 0 {
		t.Fail(n, key, "datafile.no_choice", Quoted("Value", n.Text), msg.List("Names", names)).Suggest(n.Text, names)
	}
	return max(i, 0)
}

// Unit returns the place of n's text among the keys of the unit types, or -1.
func (t *Table) Unit(key string, n *Node, keys []string) int {
	if !t.Is(key, n, "datafile.not_unit_key", String) {
		return -1
	}
	i := slices.Index(keys, n.Text)
	if i < 0 {
		t.Fail(n, key, "datafile.no_such_unit", Quoted("Key", n.Text)).Suggest(n.Text, keys)
	}
	return i
}

// Version returns the file's key "version", which must be from 1 to the newest, and is 1 if left out.
func (t *Table) Version(need Need, newest int) int {
	n := t.Take("version", need)
	if n == nil {
		return 1
	}
	version, _ := strconv.Atoi(n.Text)
	if d, _ := ParseDecimal(n.Text); n.Kind == Float && d%One == 0 {
		version = int(d / One)
	}
	if version < 1 || version > newest {
		t.Fail(n, "version", "datafile.other_version", Quoted("Value", n.Text), msg.Int("Newest", newest))
	}
	return version
}

// Range is what a number may be.
type Range struct {
	Low, High Decimal
	Step      Decimal  // what it must be a multiple of, if anything
	OrZero    bool     // it may also be 0
	Otherwise msg.Code // if set, what to say of a number outside the range
}

// Number returns the value of n, if it is a number in the range.
func (t *Table) Number(key string, n *Node, r Range) (_ Decimal, ok bool) {
	if !t.Is(key, n, "datafile.not_number", Integer, Float) {
		return 0, false
	}
	d, finite := ParseDecimal(n.Text)
	allowed := finite && (d == 0 && r.OrZero || d >= r.Low && d <= r.High)
	var code msg.Code
	switch {
	case allowed && d%max(r.Step, 1) == 0:
		return d, true
	case allowed && r.Step == One:
		code = "datafile.value_not_whole"
	case allowed:
		code = "datafile.value_not_multiple"
	case r.Otherwise != "":
		code = r.Otherwise
	case r.OrZero && r.Low > 0:
		code = "datafile.value_not_zero_or_in_range"
	default:
		code = "datafile.value_not_in_range"
	}
	t.Fail(n, key, code, msg.Text("Value", fmt.Sprintf("%.30s", n.Text)),
		msg.Text("Low", r.Low.String()), msg.Text("High", r.High.String()), msg.Text("Step", r.Step.String()))
	return 0, false
}
