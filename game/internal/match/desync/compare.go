package desync

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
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
			return nil, msg.Wrap(err, "match.report.unreadable_state", msg.Text("Name", f.Names[i]))
		}
	}
	f.compareCommands(a.turn().Commands, b.turn().Commands)
	f.compareObjects(objects, f.compareTraces(m, a, b))
	return f, nil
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
	for i := range max(len(a), len(b)) {
		pair := [2]string{absent, absent}
		for side, commands := range [][]order.Issued{a, b} {
			if i < len(commands) {
				pair[side] = describeCommand(commands[i])
			}
		}
		if pair[0] != pair[1] {
			f.Command = pair
			return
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
	if slices.Equal(flows[0], flows[1]) {
		return ""
	}
	i := 0
	for i < min(len(flows[0]), len(flows[1])) && flows[0][i] == flows[1][i] {
		i++
	}
	if i > 0 {
		f.Before = m.describe(flows[0][i-1])
	}
	for side, lines := range flows {
		if i >= len(lines) {
			f.Trace[side] = "nothing more happened"
			continue
		}
		f.Trace[side] = m.describe(lines[i])
		by, to := lines[i].Units()
		subject = cmp.Or(subject, unitKey(cmp.Or(to, by)))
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
		found := differences(a, unmatched[a.key])
		if a.key == subject {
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
func differences(a, b *object) []Difference {
	switch {
	case a == nil || b == nil:
		for path, value := range cmp.Or(a, b).fields() {
			if a == nil {
				return []Difference{{b.name, path, [2]string{absent, value}}}
			}
			return []Difference{{a.name, path, [2]string{value, absent}}}
		}
	case a.lines != b.lines:
		return differingFields(a, b)
	}
	return nil
}

func differingFields(a, b *object) (found []Difference) {
	sides := [2]fieldSet{newFieldSet(a), newFieldSet(b)}
	for side, o := range []*object{a, b} {
		for path := range o.fields() {
			_, seen := sides[0].values[path]
			values := [2]string{sides[0].get(path), sides[1].get(path)}
			if values[0] != values[1] && (side == 0 || !seen) {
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

// Message says it in a sentence.
func (f *Finding) Message() msg.Message { return f.message(false) }

// message names no object and no value if it is fogged.
func (f *Finding) message(fogged bool) msg.Message {
	a, b := msg.Text("A", f.Names[0]), msg.Text("B", f.Names[1])
	if len(f.Differences) == 0 {
		return msg.New("match.finding.same", a, b, msg.Int("Tick", f.Tick))
	}
	d := f.Differences[0]
	first := msg.New("match.finding.field", a, b, msg.Text("Field", d.Field))
	if !fogged {
		first = msg.New("match.finding.values", a, b, msg.Text("Field", d.Field), msg.Text("Entity", d.Entity),
			msg.Text("ValueA", d.Values[0]), msg.Text("ValueB", d.Values[1]))
	}
	if len(f.Differences) == 1 {
		return first
	}
	return msg.New("match.finding.more", msg.Part("First", first), msg.Count(len(f.Differences)-1))
}

// Cause is the short form of what differs between the incident's two sides.
func (in *Incident) Cause() msg.Message {
	a, b := in.Sides()
	if b == nil {
		return msg.New("match.finding.one_report")
	}
	f, err := Compare(in.Match, a, b)
	if err != nil {
		return msg.Of(err)
	}
	return f.message(in.fogged)
}

// object is one thing in a state. It is cut out of the walker's printout, so a
// new field or list needs no change here.
type object struct {
	// key finds the same thing in another peer's state.
	key string
	// name is what the flow trace calls it.
	name string
	// prefix begins each of its lines, which are "path = value".
	prefix, lines string
}

// fields yields the object's paths, without its prefix, and their values.
func (o *object) fields() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for line := range strings.Lines(o.lines) {
			path, value, _ := strings.Cut(line[len(o.prefix):len(line)-1], " = ")
			if !yield(path, value) {
				return
			}
		}
	}
}

func (o *object) value(path string) string {
	for p, value := range o.fields() {
		if p == path {
			return value
		}
	}
	return ""
}

// maxPrintout is in bytes. A world of 80,000 units prints half as many.
const maxPrintout = 256 << 20

// printout is a text with a limit: a few bytes of a state can print a long line.
type printout struct{ strings.Builder }

func (p *printout) Write(line []byte) (int, error) {
	if p.Len()+len(line) > maxPrintout {
		return 0, fmt.Errorf("it prints more than the limit of %d MB", maxPrintout>>20)
	}
	return p.Builder.Write(line)
}

// objects lists all that a state holds, causes before their effects: the things
// on the field, then the seats and the match, which keep count of them, then the minds.
func (m *Match) objects(s *State) ([]object, error) {
	var text printout
	if err := sim.Print(&text, s.World); err != nil {
		return nil, err
	}
	var things, seats []object
	var loose strings.Builder
	taken := map[string]bool{}
	for rest := text.String(); rest != ""; {
		var o object
		o, rest = cutObject(rest)
		switch {
		case o.prefix == "":
			loose.WriteString(o.lines)
		case strings.HasPrefix(o.prefix, "seats["):
			seats = append(seats, m.named(o))
		default:
			o = m.named(o)
			if taken[o.key] {
				o.key = o.prefix // an id that is there twice
			}
			things, taken[o.key] = append(things, o), true
		}
	}
	all := append(append(things, seats...), object{key: "match", name: "match", lines: loose.String()})

	for seat, mind := range s.Minds {
		if len(mind) == 0 {
			continue
		}
		name := fmt.Sprintf("mind %d (%s)", seat, m.Name(order.Seat(seat)))
		all = append(all, object{key: name, name: name, lines: printMind(mind)})
	}
	return all, nil
}

// printMind gives only the checksum of a mind that it cannot read, such as one of
// another release. The worlds of its report are still worth comparing.
func printMind(mind []byte) string {
	var text printout
	if ai.Print(&text, mind) != nil {
		return fmt.Sprintf("unreadable = %v\n", codec.Sum(mind))
	}
	return text.String()
}

// cutObject takes the lines of one item of a list off the text, or else one line.
func cutObject(text string) (o object, rest string) {
	end := strings.IndexByte(text, '\n') + 1
	if dot := strings.IndexAny(text, ". "); text[dot] == '.' && text[dot-1] == ']' {
		for o.prefix = text[:dot+1]; strings.HasPrefix(text[end:], o.prefix); {
			end += strings.IndexByte(text[end:], '\n') + 1
		}
	}
	o.lines = text[:end]
	return o, text[end:]
}

func (m *Match) named(o object) object {
	list, number, _ := strings.Cut(strings.TrimSuffix(o.prefix, "]."), "[")
	index, _ := strconv.Atoi(number) // the walker printed it
	kind := strings.TrimSuffix(list, "s")
	o.key = o.prefix
	switch list {
	case "units":
		if t, err := strconv.Atoi(o.value("type")); err == nil && m.Rules.Has(rules.TypeID(t)) {
			kind = printable(m.Rules.Type(rules.TypeID(t)).Key)
		}
	case "shots", "wrecks":
		// These lists close up, so one that is missing would shift all after it.
		number = o.value("id")
		o.key = kind + number
	case "routes":
		number = strconv.Itoa(index + 1)
	case "seats":
		number += " (" + m.Name(order.Seat(index)) + ")"
	}
	o.name = kind + " " + number
	return o
}

func unitKey(id order.UnitID) string { return fmt.Sprintf("units[%d].", id.Slot()) }
