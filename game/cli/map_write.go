package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/platform/wholefile"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

func mapGenerate() command {
	return command{
		name:    "map generate",
		summary: "makes a fair map from a seed",
		details: "Makes a fair map from a seed, and writes it with its tileset, ready for Tiled.\nThe map's name says how it was made: --map takes that name, with no file.",
		example: "ackack map generate --players 3 --size 192 --style canyons --seed 7 --out mine.tmx",
		bind: func(flags *flag.FlagSet) action {
			recipe := maps.Recipe{Seed: rand.Uint64N(maxRandomSeed)}
			players := intFlag(flags, "players", 2, maps.MinPlayers, grid.MaxStarts, "give it `N` starts")
			flags.Func("size", fmt.Sprintf("make it `CELLS` a side, %d to %d (default: to suit the players)", maps.MinSize, maps.MaxSize), func(text string) (err error) {
				recipe.Size, err = number(text, maps.MinSize, maps.MaxSize)
				return err
			})
			styles := strings.Join(maps.Styles(), ", ")
			flags.Func("style", "a `NAME` of "+styles+" (default: by the seed)", func(text string) error {
				if recipe.Style = strings.ToLower(strings.TrimSpace(text)); !slices.Contains(maps.Styles(), recipe.Style) {
					return errors.New("the styles are " + styles)
				}
				return nil
			})
			flags.Func("seed", "make it from `N` (default: a new one)", seedFlag(&recipe.Seed))
			out := outFlag(flags, ".tmx", "the map's name")
			return func(context.Context, *env, []string) (report, error) {
				recipe.Players, recipe.Size = *players, cmp.Or(recipe.Size, maps.SizeFor(*players))
				data, err := maps.GenerateFile(recipe)
				if err != nil {
					return nil, err
				}
				result, err := writeMap(cmp.Or(*out, recipe.String()+".tmx"), data, *out != "")
				if err != nil {
					return nil, err
				}
				return append(result, field{"seed", recipe.Seed}), nil
			}
		},
	}
}

func mapTemplate() command {
	return command{
		name:    "map template",
		summary: "writes a small map to begin your own from",
		details: "Writes a small map with its tileset, to begin your own from in Tiled. It never\nreplaces a file.",
		example: "ackack map template --out mine.tmx",
		bind: func(flags *flag.FlagSet) action {
			out := outFlag(flags, ".tmx", "my-map")
			return func(context.Context, *env, []string) (report, error) {
				return writeMap(cmp.Or(*out, "my-map.tmx"), maps.Template(), false)
			}
		},
	}
}

// outFlag declares --out, for a file whose extension tells other programs what it is.
func outFlag(flags *flag.FlagSet, extension, fallback string) *string {
	var out string
	flags.Func("out", fmt.Sprintf("write to `FILE`%s (default: %s)", extension, fallback), func(text string) error {
		if out = text; !strings.EqualFold(filepath.Ext(text), extension) {
			return errors.New("its name must end in " + extension)
		}
		return nil
	})
	return &out
}

// writeMap writes a map and its tileset, and reports on the map as it reads back.
func writeMap(path string, data []byte, replace bool) (report, error) {
	if err := writeOut(path, data, replace); err != nil {
		return nil, err
	}
	if err := maps.WriteTileset(filepath.Dir(path)); err != nil {
		return nil, fmt.Errorf("cannot write the tileset: %w", err)
	}
	meant, err := maps.Read(data)
	if err != nil {
		return nil, err
	}
	m, err := maps.Open(path)
	if err != nil || maps.Digest(m) != maps.Digest(meant) {
		return nil, fmt.Errorf("%s was written, but the ackack.tsx beside it is not the game's; move that away, or use another folder", path)
	}
	return append(mapReport(m), field{"file", path}), nil
}

// writeOut writes a file whole or not at all, and makes its folder.
func writeOut(path string, data []byte, replace bool) error {
	if _, err := os.Lstat(path); err == nil && !replace {
		return fmt.Errorf("%s exists already; name another file with --out", path)
	}
	err := wholefile.Write(path, data, 0o666)
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func mapPreview() command {
	return command{
		name:    "map preview",
		args:    []string{"MAP"},
		summary: "draws a map as a picture",
		details: "Draws a map from above, with its mass spots in green, its wrecks in black and\nwhite, and its starts in the seats' colours.\n\n" + mapArgument,
		example: "ackack map preview caldera --out caldera.png",
		bind: func(flags *flag.FlagSet) action {
			out := outFlag(flags, ".png", "preview")
			side := intFlag(flags, "pixels", 1024, 64, 4096, "make the longer side `N` pixels")
			return func(_ context.Context, e *env, args []string) (report, error) {
				m, err := e.findMap(args[0])
				if err != nil {
					return nil, err
				}
				var file bytes.Buffer
				if err := png.Encode(&file, markedPicture(m, *side)); err != nil {
					return nil, err
				}
				path := cmp.Or(*out, "preview.png")
				if err := writeOut(path, file.Bytes(), *out != ""); err != nil {
					return nil, err
				}
				return append(mapReport(m), field{"file", path}), nil
			}
		},
	}
}

func markedPicture(m *grid.Map, side int) *image.RGBA {
	picture := terrain.Picture(m, side)
	mark := func(at fixed.Vec, radius int, inside, rim color.RGBA) {
		x, y := int(at.X.Scale(int64(picture.Rect.Dx()), int64(m.Size().X))), int(at.Y.Scale(int64(picture.Rect.Dy()), int64(m.Size().Y)))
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
