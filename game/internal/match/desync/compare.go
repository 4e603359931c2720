package desync

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// absent stands for the value of something that only the other side has.
const absent = "none"

// Difference is one field with two values.
type Difference struct {
	Entity, Field string
	Values        [2]string
}

// Finding is how two reports differ. Pairs are in the order of the reports.
type Finding struct {
	Tick  fixed.Tick
	Names [2]string
	// Differences has the likeliest cause first. It is empty if the states are equal.
	Differences []Difference
	// Sections are those whose checksums differ.
	Sections []string
	// Trace is the first line in which the tick's flow traces differ, or empty.
	// Before is the last line that they share.
	Trace  [2]string
	Before string
	// Command is the first in which the tick's commands differ, or empty.
	Command [2]string
}

// Compare finds what differs between two reports of a match.
func Compare(m *Match, a, b *Report) (*Finding, error) {
	f := &Finding{Tick: a.Tick, Names: [2]string{m.Name(a.Seat), m.Name(b.Seat)}, Sections: differingSections(a, b)}
	var objects [2][]object
	for i, r := range []*Report{a, b} {
		var err error
		if objects[i], err = m.objects(&r.State); err != nil {
			return nil, fmt.Errorf("the state in the report of %s cannot be read: %w", f.Names[i], err)
		}
	}
	f.compareCommands(a.turn().Commands, b.turn().Commands)
	f.compareObjects(objects, f.compareTraces(m, a, b))
	return f, nil
}

// firstApart is the first index at which two lists differ, or -1.
func firstApart[T any](a, b []T, equal func(T, T) bool) int {
	for i := range max(len(a), len(b)) {
		if i >= min(len(a), len(b)) || !equal(a[i], b[i]) {
			return i
		}
	}
	return -1
}

func differingSections(a, b *Report) (names []string) {
	at := func(r *Report) []codec.Section {
		// After a recovery a tick may be there twice.
		for _, sums := range slices.Backward(r.History) {
			if sums.Tick == r.Tick {
				return sums.Sections
			}
		}
		return nil
	}
	for _, section := range at(a) {
		if !slices.Contains(at(b), section) {
			names = append(names, section.Name)
		}
	}
	return names
}

func (f *Finding) compareCommands(a, b []order.Issued) {
	i := firstApart(a, b, func(x, y order.Issued) bool { return describeCommand(x) == describeCommand(y) })
	if i < 0 {
		return
	}
	for side, commands := range [][]order.Issued{a, b} {
		if f.Command[side] = absent; i < len(commands) {
			f.Command[side] = describeCommand(commands[i])
		}
	}
}

// describeCommand lists the fields that are not zero.
func describeCommand(c order.Issued) string {
	var fields strings.Builder
	_ = codec.Print(&fields, c.Command.Walk) // a builder takes everything
	parts := []string{fmt.Sprint("seat ", c.Seat)}
	for path, value := range (&object{lines: fields.String()}).fields() {
		if value != "0" {
			parts = append(parts, path+"="+value)
		}
	}
	return strings.Join(parts, " ")
}

// compareTraces returns the key of the unit that the first differing line is about.
func (f *Finding) compareTraces(m *Match, a, b *Report) (subject string) {
	flows := [2][]sim.Flow{a.turn().Flow, b.turn().Flow}
	i := firstApart(flows[0], flows[1], func(x, y sim.Flow) bool { return x == y })
	if i < 0 {
		return ""
	}
	if i > 0 {
		f.Before = m.describe(flows[0][i-1])
	}
	for side, lines := range flows {
		if f.Trace[side] = "nothing more happened"; i >= len(lines) {
			continue
		}
		f.Trace[side] = m.describe(lines[i])
		by, to := lines[i].Units()
		if to == 0 {
			to = by
		}
		if subject == "" {
			subject = unitKey(to)
		}
	}
	return subject
}

func (m *Match) describe(line sim.Flow) string { return printable(line.Describe(m.Rules)) }

func (f *Finding) compareObjects(sides [2][]object, subject string) {
	unmatched := make(map[string]*object, len(sides[1]))
	for i := range sides[1] {
		unmatched[sides[1][i].key] = &sides[1][i]
	}
	for i := range sides[0] {
		a := &sides[0][i]
		if found := differences(a, unmatched[a.key]); a.key == subject {
			f.Differences = append(found, f.Differences...)
		} else {
			f.Differences = append(f.Differences, found...)
		}
		delete(unmatched, a.key)
	}
	for i := range sides[1] {
		if b := &sides[1][i]; unmatched[b.key] != nil {
			f.Differences = append(f.Differences, differences(nil, b)...)
		}
	}
}

// differences compares two versions of an object. One that is nil is missing,
// which counts as a difference in the first field alone.
func differences(a, b *object) (found []Difference) {
	if a != nil && b != nil {
		if a.lines == b.lines {
			return nil
		}
		return differingFields(a, b)
	}
	for side, o := range []*object{a, b} {
		if o == nil {
			continue
		}
		for path, value := range o.fields() {
			found = append(found, Difference{o.name, path, [2]string{absent, absent}})
			found[0].Values[side] = value
			break
		}
	}
	return found
}

func differingFields(a, b *object) (found []Difference) {
	sides := [2]fieldSet{newFieldSet(a), newFieldSet(b)}
	for side, o := range []*object{a, b} {
		for path := range o.fields() {
			_, seen := sides[0].values[path]
			if values := [2]string{sides[0].get(path), sides[1].get(path)}; values[0] != values[1] && (side == 0 || !seen) {
				found = append(found, Difference{a.name, path, values})
			}
		}
	}
	return found
}

// fieldSet is an object's fields, and the items of its lists.
type fieldSet struct {
	values map[string]string
	items  map[string]bool
}

func newFieldSet(o *object) fieldSet {
	s := fieldSet{map[string]string{}, map[string]bool{"": true}}
	for path, value := range o.fields() {
		s.values[path], s.items[itemOf(path)] = value, true
	}
	return s
}

// itemOf is "queue[2]" for "queue[2].pos.x", and empty outside lists.
func itemOf(path string) string { return path[:strings.LastIndexByte(path, ']')+1] }

// get knows that the walker leaves out a group of fields that are all zero.
func (s fieldSet) get(path string) string {
	if value, there := s.values[path]; there {
		return value
	}
	if s.items[itemOf(path)] {
		return "0"
	}
	return absent
}

// Short says it in a sentence.
func (f *Finding) Short() string {
	if len(f.Differences) == 0 {
		return fmt.Sprintf("%s and %s have the same state at tick %d", f.Names[0], f.Names[1], f.Tick)
	}
	d := f.Differences[0]
	return fmt.Sprintf("%s of %s is %s for %s, and %s for %s", d.Field, d.Entity, d.Values[0], f.Names[0], d.Values[1], f.Names[1]) + f.more()
}

func (f *Finding) more() string {
	switch more := len(f.Differences) - 1; more {
	case 0:
		return ""
	case 1:
		return "; 1 more field differs"
	default:
		return fmt.Sprintf("; %d more fields differ", more)
	}
}

// Cause is the short form of what differs between the incident's two sides.
func (in *Incident) Cause() string {
	a, b := in.Sides()
	if b == nil {
		return "no other player's report has come"
	}
	f, err := Compare(in.Match, a, b)
	if err != nil {
		return err.Error()
	}
	if in.fogged && len(f.Differences) > 0 {
		return fmt.Sprintf("a field called %s, between %s and %s", f.Differences[0].Field, f.Names[0], f.Names[1]) + f.more()
	}
	return f.Short()
}
