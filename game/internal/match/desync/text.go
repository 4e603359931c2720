package desync

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// The texts of a file are for people. The program reads only the bytes beside them.

const withheld = "The match was still running, and this text would have shown what the fog hides.\n" +
	"\"ackack desync diff\" does not need it.\n"

func (in *Incident) summaryText() []byte {
	m := in.Match
	text := fmt.Appendf(nil, "AckAck desync report, format %d\n\nmatch    %s\nversion  %s\ntick     %d\n\n", format, m.title(), m.Version, in.Tick)
	for _, r := range in.Reports {
		state := codec.Sum(codec.Encode(nil, r.State.Walk))
		text = fmt.Appendf(text, "seat%d/   %s: state %v; %s\n", r.Seat, m.Name(r.Seat), state, r.Build)
	}
	return append(text, "\n\"ackack desync diff\" names what differs.\n"...)
}

// stateText has each object under its name and checksum.
func (m *Match) stateText(r *Report) []byte {
	objects, err := m.objects(&r.State)
	if err != nil {
		return fmt.Appendln(nil, "The state cannot be read:", err)
	}
	var text []byte
	for _, o := range objects {
		start := len(text)
		for path, value := range o.fields() {
			text = append(append(append(append(append(text, '\t'), path...), " = "...), value...), '\n')
		}
		fields := string(text[start:])
		text = fmt.Appendf(text[:start], "%s: %v\n%s", o.name, codec.Sum(text[start:]), fields)
	}
	return text
}

func (m *Match) traceText(r *Report) (text []byte) {
	for i, turn := range r.Turns {
		text = fmt.Appendf(text, "tick %d\n", r.Tick+fixed.Tick(i))
		for _, c := range turn.Commands {
			text = fmt.Appendf(text, "\tcommand of %s\n", describeCommand(c))
		}
		for _, line := range turn.Flow {
			text = fmt.Appendf(text, "\t%s\n", m.describe(line))
		}
	}
	return text
}

func (r *Report) historyText() (text []byte) {
	for _, sums := range r.History {
		sections := make([]string, len(sums.Sections))
		for i, section := range sums.Sections {
			sections[i] = fmt.Sprintf("%s=%v", section.Name, section.Sum)
		}
		text = fmt.Appendf(text, "tick %d %s\n", sums.Tick, strings.Join(sections, " "))
	}
	return text
}
