//go:build !js

package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

func listMaps(_ context.Context, e *env) (report, error) {
	folder := store.MapsDir(e.dataDir)
	listed := table{rows: []string{lang.Text("cli.map.list_header")}}
	var broken table
	for _, m := range append(maps.List(), maps.ListFolder(folder)...) {
		if m.Err != nil {
			broken.add(report{{"path", m.Path}, {"error", oneLine(m.Err)}}, oneLine(msg.Wrap(m.Err, "cli.map.broken")))
			continue
		}
		item := report{
			{"name", m.Name}, {"title", m.Title}, {"players", m.Players}, {"width", m.Width}, {"height", m.Height},
		}
		if m.Path != "" {
			item = append(item, field{"path", m.Path})
		}
		listed.add(item, fmt.Sprintf("%s\t%d\t%d×%d\t%s", m.Name, m.Players, m.Width, m.Height, m.Title))
	}
	return report{{"maps", listed}, {"broken", broken}, {"folder", folder}}, nil
}

func mapCheckCommand() command {
	var rulesPath string
	return command{
		use: "check MAP", help: msg.New("cli.command.map_check"),
		flags: []flag{textFlag("rules", "cli.flag.check_rules", &rulesPath)},
		run:   func(_ context.Context, e *env) (report, error) { return checkMap(e, rulesPath) },
	}
}

func checkMap(e *env, rulesPath string) (report, error) {
	m, warnings, err := maps.Find(e.args[0], store.MapsDir(e.dataDir))
	if err != nil {
		return nil, err
	}
	r, err := e.loadRules(rulesPath)
	if err != nil {
		return nil, err
	}
	found := maps.Check(m)
	for _, wreck := range m.Wrecks {
		if r.Find(wreck.Unit) == rules.NoType {
			unknown := msg.New("cli.map.unknown_wreck", typed("Unit", wreck.Unit))
			found.Problems = append(found.Problems, maps.Problem{Cell: grid.CellAt(wreck.Pos), Message: unknown})
		}
	}
	if n := len(found.Problems); n > 0 {
		err = msg.Error("cli.map.problems", msg.Count(n), msg.Part("First", describeProblem(found.Problems[0])))
	}
	starts, problems := startsTable(found.Starts), problemsTable(found.Problems)
	warned := warningsField(sentences(warnings))
	return append(mapReport(m), field{"starts", starts}, field{"problems", problems}, warned), err
}

func startsTable(found []maps.StartReport) table {
	cells := func(d fixed.Dist) int { return int((d + fixed.Cell/2) / fixed.Cell) }
	starts := table{rows: []string{"", lang.Text("cli.map.starts_header")}}
	for i, s := range found {
		toEnemies := []int{}
		for _, d := range s.ToEnemies {
			toEnemies = append(toEnemies, cells(d))
		}
		row := fmt.Sprintf("%d\t(%d, %d)\t%d\t%d\t%d\t%d\t%d\t%s", i+1, s.Cell.X, s.Cell.Y, s.Room,
			s.NearbyMass, s.OwnMass, s.ContestedMass, cells(s.ToMass), strings.Trim(fmt.Sprint(toEnemies), "[]"))
		starts.add(report{
			{"cell", []int32{s.Cell.X, s.Cell.Y}}, {"room", s.Room},
			{"nearby_mass", s.NearbyMass}, {"own_mass", s.OwnMass}, {"contested_mass", s.ContestedMass},
			{"to_mass", cells(s.ToMass)}, {"to_enemies", toEnemies},
		}, row)
	}
	return starts
}

func problemsTable(found []maps.Problem) table {
	problems := table{rows: []string{""}}
	for _, p := range found {
		item := report{{"cell", []int32{p.Cell.X, p.Cell.Y}}, {"text", lang.Message(p.Message)}}
		problems.add(item, lang.Message(describeProblem(p)))
	}
	if len(found) == 0 {
		problems.rows = append(problems.rows, lang.Text("cli.map.no_problems"))
	}
	return problems
}

func describeProblem(p maps.Problem) msg.Message {
	return msg.New("cli.map.problem", msg.Int("X", p.Cell.X), msg.Int("Y", p.Cell.Y), msg.Part("Problem", p.Message))
}

func mapReport(m *grid.Map) report {
	return report{
		{"name", m.Name}, {"width", m.Width}, {"height", m.Height}, {"players", len(m.Starts)},
		{"spots", len(m.Spots)}, {"wrecks", len(m.Wrecks)}, {"digest", maps.Digest(m).String()},
	}
}
