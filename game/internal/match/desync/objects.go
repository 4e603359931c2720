package desync

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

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
		switch o, rest = cutObject(rest); {
		case o.prefix == "":
			loose.WriteString(o.lines)
		case strings.HasPrefix(o.prefix, "seats["):
			seats = append(seats, m.named(o))
		default:
			if o = m.named(o); taken[o.key] {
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
