//go:build !js

package cli

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/maps"
)

func TestAGeneratedMapComesWithItsTilesetAndPassesTheCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	made := resultOf(t, "map generate --players 3 --size 100 --seed 7 --out new/mine.tmx")
	for _, name := range []string{"new/mine.tmx", fmt.Sprint(made["name"])} {
		got := resultOf(t, "map check", name)
		got.expect(t, object{"digest": made["digest"], "players": 3.0, "width": 100.0, "height": 100.0})
	}
	files, _ := filepath.Glob("new/*")
	if fmt.Sprint(files) != filepath.FromSlash("[new/ackack.png new/ackack.tsx new/mine.tmx]") {
		t.Errorf("got the files %v", files)
	}
}

func TestTheTemplateReplacesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "mine.tmx", "my work")
	execute(t, "map template --out mine.tmx").expectLine(t, 1, "exists already")
	if kept, _ := os.ReadFile("mine.tmx"); string(kept) != "my work" {
		t.Errorf("the file says %q", kept)
	}
	putFile(t, "ackack.tsx", "<tileset/>")
	execute(t, "map template").expectLine(t, 1, "is not the game's")
}

func TestTheCheckFailsWithEveryProblemAndItsCell(t *testing.T) {
	path := filepath.Join(t.TempDir(), "unfair.tmx")
	spoil := strings.NewReplacer(`gid="10" x="176" y="176"`, `gid="10" x="768" y="400"`, "heavy_tank", "blimp")
	putFile(t, path, spoil.Replace(string(maps.Template())))
	o := execute(t, "map check", path)
	o.expectLine(t, 1, "3 problems")
	const wreck = `cell (68, 28): this wreck is left out: the rules have no unit "blimp"`
	for _, want := range []string{"digest", "cell (18, 18): unequal mass", wreck} {
		if !strings.Contains(o.stdout, want) {
			t.Errorf("got %+v, want %q", o, want)
		}
	}
}

func TestTheOwnFolderIsListedAndPlayed(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "maps/broken.tmx", "<map")
	putFile(t, "maps/Mine.tmx", maps.Template())
	got := resultOf(t, "map list --data-dir .")
	listed, _ := got["maps"].([]any)
	hasMine := len(listed) == len(maps.Names())+1 && strings.Contains(fmt.Sprint(listed), "name:Mine.tmx")
	if !hasMine || !strings.Contains(fmt.Sprint(got["broken"]), "broken XML") {
		t.Errorf("got %v", got)
	}
	resultOf(t, "match --map mine --max-ticks 5 --data-dir .").expect(t, object{"map": "Mine"})
}

func TestAPreviewIsAPictureOfTheSizeAskedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pit.png")
	execute(t, "map preview cinder-pit --pixels 200 --json --out", path).result(t, 0)
	data, _ := os.ReadFile(path)
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width != 200 || size.Height != 200 {
		t.Errorf("got %+v, %v", size, err)
	}
}

func TestMistakenMapCommandsAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"map":                           "needs the name of one of its commands",
		"map check":                     "MAP is missing",
		"map generate --players 9":      "from 2 to 8",
		"map generate --size 600":       "from 96 to 512",
		"map generate --style moon":     "the styles are highlands",
		"map generate --out a.png":      "must end in .tmx",
		"map preview a.tmx --out a.tmx": "must end in .png",
	} {
		execute(t, line).expectLine(t, 2, want)
	}
}
