//go:build !js

package cli

import (
	"context"
	"os"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxListed is how many of the other differences are printed.
const maxListed = 12

func readIncident(path string) (*desync.Incident, error) {
	tooLarge := msg.Wrap(desync.ErrNotReport, "cli.desync.too_large", msg.Int("Megabytes", desync.MaxFileSize>>20))
	if info, err := os.Stat(path); err == nil && info.Size() > desync.MaxFileSize {
		return nil, cannotOpen(path, tooLarge)
	}
	data, err := scenes.ReadAtMost(maps.Disk{}, path, desync.MaxFileSize+1) // a pipe has no size
	if len(data) > desync.MaxFileSize {
		err = tooLarge
	}
	if err != nil {
		return nil, cannotOpen(path, withoutPath(err))
	}
	incident, err := desync.Read(data)
	return incident, cannotOpen(path, err)
}

// readSides picks the two reports to compare: two that differ, if the files have any.
func readSides(paths []string) (m *desync.Match, a, b *desync.Report, err error) {
	first, err := readIncident(paths[0])
	if err != nil {
		return nil, nil, nil, err
	}
	if len(paths) == 1 {
		a, b = first.Sides()
		if b == nil {
			err = msg.Error("cli.desync.one_report", msg.Text("Path", paths[0]), msg.Text("Name", first.Match.Name(a.Seat)))
		}
		return first.Match, a, b, err
	}
	second, err := readIncident(paths[1])
	if err == nil {
		err = desync.Belong(first, second)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	for _, a = range first.Reports {
		for _, b = range second.Reports {
			if !a.State.Equal(&b.State) {
				return first.Match, a, b, nil
			}
		}
	}
	return first.Match, first.Reports[0], b, nil
}

func diffDesync(_ context.Context, e *env) (report, error) {
	m, a, b, err := readSides(e.args)
	if err != nil {
		return nil, err
	}
	f, err := desync.Compare(m, a, b)
	if err != nil {
		return nil, err
	}
	var first desync.Difference
	var others lines
	for i, d := range f.Differences {
		switch {
		case i == 0:
			first = d
		case i <= maxListed:
			others = append(others, lang.Text("cli.desync.difference", msg.Text("Entity", d.Entity),
				msg.Text("Field", d.Field), msg.Text("A", d.Values[0]), msg.Text("B", d.Values[1])))
		}
	}
	side := func(r *desync.Report) string {
		name := m.Name(r.Seat)
		return lang.Text("cli.desync.side", msg.Text("Name", name), msg.Int("Seat", r.Seat), msg.Text("Build", r.Build))
	}
	result := report{{"a", side(a)}, {"b", side(b)}, {"tick", f.Tick}, {"entity", first.Entity}, {"field", first.Field}}
	result = append(result, slices.DeleteFunc(report{
		{"value_a", first.Values[0]}, {"value_b", first.Values[1]}, {"command_a", f.Command[0]}, {"command_b", f.Command[1]},
		{"trace_before", f.Before}, {"trace_a", f.Trace[0]}, {"trace_b", f.Trace[1]},
	}, func(optional field) bool { return optional.value == "" })...)
	result = append(result, field{"sections", append([]string{}, f.Sections...)}, field{"differences", len(f.Differences)})
	if len(others) > 0 {
		result = append(result, field{"others", others})
	}
	agrees, sentence := resimulate(m, a, b, f)
	return append(result, field{"agrees_with", agrees}, field{"verdict", verdict(m, f, sentence)}), nil
}

// resimulate runs the tick again, and says which side this build agrees with: in a word for scripts, and in a sentence.
func resimulate(m *desync.Match, a, b *desync.Report, f *desync.Finding) (word, sentence string) {
	withA, errA := m.Agrees(a)
	withB, errB := m.Agrees(b)
	from := msg.Int("Tick", f.Tick-1)
	switch {
	case errA != nil && errB != nil:
		return "unknown", lang.Error(msg.Wrap(errA, "cli.desync.cannot_simulate"))
	case withA && withB:
		return "both", lang.Text("cli.desync.agrees_with_both", from)
	case withA:
		return "a", lang.Text("cli.desync.agrees_with", from, msg.Text("Name", f.Names[0]))
	case withB:
		return "b", lang.Text("cli.desync.agrees_with", from, msg.Text("Name", f.Names[1]))
	}
	return "neither", lang.Text("cli.desync.agrees_with_neither", from)
}

func verdict(m *desync.Match, f *desync.Finding, agreement string) (text lines) {
	if len(f.Differences) == 0 {
		text = append(text, lang.Text("cli.desync.finding", msg.Part("Finding", f.Message())))
	} else if f.Trace[0] == "" && f.Command[0] == "" {
		text = append(text, lang.Text("cli.desync.same_traces"))
	}
	text = append(text, agreement)
	if ours := setup.Version(); m.Version != ours {
		text = append(text, lang.Text("cli.desync.other_version", msg.Text("Theirs", m.Version), msg.Text("Ours", ours)))
	}
	return text
}
