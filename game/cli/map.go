//go:build !js

package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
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
	m, warnings, err := maps.Find(maps.Generate, e.args[0], store.MapsDir(e.dataDir))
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
	return append(mapReport(m), field{"starts", starts}, field{"problems", problems}, warningsField(warnings)), err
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

func mapGenerateCommand() command {
	recipe := maps.Recipe{Players: 2, Seed: randomSeed()}
	var path string
	return command{
		use: "generate", help: msg.New("cli.command.map_generate"),
		flags: []flag{
			intFlag("players", "cli.flag.generate_players", &recipe.Players, maps.MinPlayers, grid.MaxStarts),
			intFlag("size", "cli.flag.generate_size", &recipe.Size, maps.MinSize, maps.MaxSize),
			valueFlag("style", "cli.flag.generate_style", &recipe.Style, parseStyle, msg.List("Styles", maps.Styles())),
			valueFlag("seed", "cli.flag.generate_seed", &recipe.Seed, parseSeed),
			outFlag("cli.flag.generate_out", &path, ".tmx"),
		},
		run: func(_ context.Context, e *env) (report, error) {
			recipe.Size = cmp.Or(recipe.Size, maps.SizeFor(recipe.Players))
			data, err := maps.GenerateFile(recipe)
			if err != nil {
				return nil, err
			}
			result, err := writeMap(cmp.Or(path, recipe.String()+".tmx"), data, e.given["out"])
			if err != nil {
				return nil, err
			}
			return append(result, field{"seed", recipe.Seed}), nil
		},
	}
}

func mapTemplateCommand() command {
	path := "my-map.tmx"
	return command{
		use: "template", help: msg.New("cli.command.map_template"),
		flags: []flag{outFlag("cli.flag.out", &path, ".tmx")},
		run:   func(context.Context, *env) (report, error) { return writeMap(path, maps.Template(), false) },
	}
}

func parseStyle(text string) (string, error) {
	style := strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(maps.Styles(), style) {
		return "", msg.Error("cli.value.not_style", msg.List("Styles", maps.Styles()))
	}
	return style, nil
}

// outFlag is --out, for a file whose extension tells other programs what it is.
func outFlag(help msg.Code, path *string, extension string) flag {
	return valueFlag("out", help, path, func(text string) (string, error) {
		if !strings.EqualFold(filepath.Ext(text), extension) {
			return "", msg.Error("cli.value.wrong_extension", msg.Text("Extension", extension))
		}
		return text, nil
	}, msg.Text("Extension", extension), msg.Text("Default", *path))
}

// writeMap writes a map and its tileset, and reports on the map as it reads back.
func writeMap(path string, data []byte, replace bool) (report, error) {
	if err := writeOut(path, data, replace); err != nil {
		return nil, err
	}
	if err := maps.WriteTileset(filepath.Dir(path)); err != nil {
		return nil, msg.Wrap(err, "cli.map.no_tileset")
	}
	meant, err := maps.Read(data)
	if err != nil {
		return nil, err
	}
	m, err := maps.Open(path)
	if err != nil || maps.Digest(m) != maps.Digest(meant) {
		return nil, msg.Error("cli.map.other_tileset", msg.Text("Path", path))
	}
	return append(mapReport(m), field{"file", path}), nil
}

// writeOut writes a file whole or not at all, and makes its folder.
func writeOut(path string, data []byte, replace bool) error {
	if _, err := os.Lstat(path); err == nil && !replace {
		return msg.Error("cli.file.exists", msg.Text("Path", path))
	}
	err := wholefile.Write(path, data, 0o666)
	return msg.Wrap(withoutPath(err), "cli.file.cannot_write", msg.Text("Path", path))
}

// withoutPath returns the cause of a file's error, for a message that names the file itself.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func mapPreviewCommand() command {
	path := "preview.png"
	side := 1024
	return command{
		use: "preview MAP", help: msg.New("cli.command.map_preview"),
		flags: []flag{outFlag("cli.flag.out", &path, ".png"), intFlag("pixels", "cli.flag.pixels", &side, 64, 4096)},
		run: func(ctx context.Context, e *env) (report, error) {
			m, err := e.findMap(ctx, e.args[0])
			if err != nil {
				return nil, err
			}
			var file bytes.Buffer
			if err := png.Encode(&file, markedPicture(m, side)); err != nil {
				return nil, err
			}
			if err := writeOut(path, file.Bytes(), e.given["out"]); err != nil {
				return nil, err
			}
			return append(mapReport(m), field{"file", path}), nil
		},
	}
}

func markedPicture(m *grid.Map, side int) *image.RGBA {
	picture := terrain.Picture(m, side)
	mark := func(at fixed.Vec, radius int, inside, rim color.RGBA) {
		x := int(at.X.Scale(int64(picture.Rect.Dx()), int64(m.Size().X)))
		y := int(at.Y.Scale(int64(picture.Rect.Dy()), int64(m.Size().Y)))
		for dy := -radius; dy <= radius; dy++ {
			for dx := -radius; dx <= radius; dx++ {
				if d := dx*dx + dy*dy; 2*d <= radius*radius {
					picture.SetRGBA(x+dx, y+dy, inside)
				} else if d <= radius*(radius+1) {
					picture.SetRGBA(x+dx, y+dy, rim)
				}
			}
		}
	}
	black, white := color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}
	for _, wreck := range m.Wrecks {
		mark(wreck.Pos, max(1, side/300), black, white)
	}
	for seat, start := range m.Starts {
		mark(start, max(3, side/70), art.Team(seat).Colour(), black)
	}
	return picture
}
