package cli

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// mapArgument explains MAP, in the help of each command that takes one.
const mapArgument = "MAP is a name from \"ackack map list\", the name of a generated map such as\nrivers-4-256-7, or a .tmx or .tmj file."

// mapCommands are the group and its members.
func mapCommands() []command {
	return []command{
		{name: "map", summary: "Lists, checks and makes maps.", example: "ackack map generate --players 3 --out mine.tmx\nackack map check mine.tmx"},
		mapList(), mapCheck(), mapGenerate(), mapTemplate(), mapPreview(),
	}
}

// findMap opens a map by its name or path, looking among the player's own too, and tells its warnings.
func (e *env) findMap(name string) (*grid.Map, error) {
	m, warnings, err := maps.Find(name, store.MapsDir(e.dataDir))
	e.warnOf(name, warnings)
	return m, err
}

type listedMap struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Players int    `json:"players"`
	Width   int32  `json:"width"`
	Height  int32  `json:"height"`
	Path    string `json:"path,omitempty"`
}

type listedMaps []listedMap

func (l listedMaps) text() string {
	rows := []string{"name\tplayers\tcells\ttitle"}
	for _, m := range l {
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d×%d\t%s", m.Name, m.Players, m.Width, m.Height, m.Title))
	}
	return columns(rows)
}

type brokenMaps []brokenMap

type brokenMap struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

func (l brokenMaps) text() (text string) {
	for _, m := range l {
		text += "broken: " + m.Error + "\n"
	}
	return text
}

func mapList() command {
	return command{
		name:    "map list",
		summary: "lists the built-in maps, and those in your folder",
		details: "Lists the built-in maps, and those under \"maps\" in the data folder.",
		example: "ackack map list --json",
		bind: func(*flag.FlagSet) action {
			return func(_ context.Context, e *env, _ []string) (report, error) {
				folder, listed, broken := store.MapsDir(e.dataDir), listedMaps{}, brokenMaps{}
				for _, m := range append(maps.List(), maps.ListFolder(folder)...) {
					if m.Err != nil {
						broken = append(broken, brokenMap{m.Path, oneLine(m.Err)})
					} else {
						listed = append(listed, listedMap{m.Name, m.Title, m.Players, m.Width, m.Height, m.Path})
					}
				}
				return report{{"maps", listed}, {"broken", broken}, {"folder", folder}}, nil
			}
		},
	}
}

type checkedStart struct {
	Cell          [2]int32 `json:"cell"`
	Room          int      `json:"room"`
	NearbyMass    int      `json:"nearby_mass"`
	OwnMass       int      `json:"own_mass"`
	ContestedMass int      `json:"contested_mass"`
	ToMass        int      `json:"to_mass"`
	ToEnemies     []int    `json:"to_enemies"`
}

type checkedStarts []checkedStart

func (l checkedStarts) text() string {
	rows := []string{"start\tcell\troom\tnearby mass\town\tcontested\tto mass\tto enemies"}
	for i, s := range l {
		rows = append(rows, fmt.Sprintf("%d\t(%d, %d)\t%d\t%d\t%d\t%d\t%d\t%s",
			i+1, s.Cell[0], s.Cell[1], s.Room, s.NearbyMass, s.OwnMass, s.ContestedMass, s.ToMass, strings.Trim(fmt.Sprint(s.ToEnemies), "[]")))
	}
	return "\n" + columns(rows)
}

type mapProblems []mapProblem

type mapProblem struct {
	Cell [2]int32 `json:"cell"`
	Text string   `json:"text"`
}

func (l mapProblems) text() string {
	if len(l) == 0 {
		return "\nNo problems.\n"
	}
	text := "\n"
	for _, p := range l {
		text += fmt.Sprintf("cell (%d, %d): %s\n", p.Cell[0], p.Cell[1], p.Text)
	}
	return text
}

func mapCheck() command {
	return command{
		name:    "map check",
		args:    []string{"MAP"},
		summary: "tells whether a map is playable and fair",
		details: "Measures each start of a map, and fails if starts cannot reach each other, a spot\nis blocked, a base has no room, or mass or distances are unequal. It warns of a\nmisspelt property, and of starts, mass or wrecks painted on a tile layer.\n\n" + mapArgument,
		example: "ackack map check mine.tmx",
		bind: func(flags *flag.FlagSet) action {
			rulesPath := flags.String("rules", "", "look the wrecks' units up in `FILE`, begun with \"ackack rules export\"")
			return func(_ context.Context, e *env, args []string) (report, error) {
				m, warnings, err := maps.Find(args[0], store.MapsDir(e.dataDir))
				if err != nil {
					return nil, err
				}
				r, err := e.loadRules(*rulesPath)
				if err != nil {
					return nil, err
				}
				result, err := checkReport(m, r)
				return append(result, warningsField(warnings)), err
			}
		},
	}
}

func checkReport(m *grid.Map, r *rules.Rules) (report, error) {
	found := maps.Check(m)
	for _, w := range m.Wrecks {
		if r.Find(w.Unit) == rules.NoType {
			found.Problems = append(found.Problems, maps.Problem{Cell: grid.CellAt(w.Pos), Text: fmt.Sprintf("this wreck is left out: the rules have no unit %q", w.Unit)})
		}
	}
	cells := func(d fixed.Dist) int { return int((d + fixed.Cell/2) / fixed.Cell) }
	starts, problems := checkedStarts{}, mapProblems{}
	for _, s := range found.Starts {
		start := checkedStart{[2]int32{s.Cell.X, s.Cell.Y}, s.Room, s.NearbyMass, s.OwnMass, s.ContestedMass, cells(s.ToMass), []int{}}
		for _, d := range s.ToEnemies {
			start.ToEnemies = append(start.ToEnemies, cells(d))
		}
		starts = append(starts, start)
	}
	for _, p := range found.Problems {
		problems = append(problems, mapProblem{[2]int32{p.Cell.X, p.Cell.Y}, p.Text})
	}
	result := append(mapReport(m), field{"starts", starts}, field{"problems", problems})
	switch len(problems) {
	case 0:
		return result, nil
	case 1:
		return result, fmt.Errorf("the map has a problem at %s", found.Problems[0])
	}
	return result, fmt.Errorf("the map has %d problems, the first at %s", len(problems), found.Problems[0])
}

func mapReport(m *grid.Map) report {
	return report{
		{"name", m.Name}, {"width", m.Width}, {"height", m.Height}, {"players", len(m.Starts)},
		{"spots", len(m.Spots)}, {"wrecks", len(m.Wrecks)}, {"digest", maps.Digest(m).String()},
	}
}
