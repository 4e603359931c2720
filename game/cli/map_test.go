//go:build !js

package cli

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/maps"
)

func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := writeOut(path, []byte(text), true); err != nil {
		t.Fatal(err)
	}
}

func TestAGeneratedMapComesWithItsTilesetAndPassesTheCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	made := execute(t, "map generate --players 3 --size 100 --seed 7 --out new/mine.tmx --json").result(t, 0)
	for _, name := range []string{"new/mine.tmx", fmt.Sprint(made["name"])} {
		got := execute(t, "map check --json", name).result(t, 0)
		if got["digest"] != made["digest"] || got["players"] != 3.0 || got["width"] != 100.0 || got["height"] != 100.0 {
			t.Errorf("made %v, and checked %v", made, got)
		}
	}
	if files, _ := filepath.Glob("new/*"); fmt.Sprint(files) != filepath.FromSlash("[new/ackack.png new/ackack.tsx new/mine.tmx]") {
		t.Errorf("got the files %v", files)
	}
}

func TestTheTemplateReplacesNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "mine.tmx", "my work")
	o := execute(t, "map template --out mine.tmx")
	if kept, _ := os.ReadFile("mine.tmx"); o.status != 1 || string(kept) != "my work" || !strings.Contains(o.stderr, "exists already") {
		t.Errorf("got %+v, and the file says %q", o, kept)
	}
	putFile(t, "ackack.tsx", "<tileset/>")
	if o := execute(t, "map template"); o.status != 1 || !strings.Contains(o.stderr, "is not the game's") {
		t.Errorf("beside another tileset: got %+v", o)
	}
}

func TestTheCheckFailsWithEveryProblemAndItsCell(t *testing.T) {
	path := filepath.Join(t.TempDir(), "unfair.tmx")
	putFile(t, path, strings.NewReplacer(`gid="10" x="176" y="176"`, `gid="10" x="768" y="400"`, "heavy_tank", "blimp").Replace(string(maps.Template())))
	o := execute(t, "map check", path)
	for _, want := range []string{"digest", "cell (18, 18): unequal mass", `cell (68, 28): this wreck is left out: the rules have no unit "blimp"`} {
		if o.status != 1 || !strings.Contains(o.stdout, want) || !strings.Contains(o.stderr, "3 problems") {
			t.Errorf("got %+v, want %q", o, want)
		}
	}
}

func TestTheOwnFolderIsListedAndPlayed(t *testing.T) {
	dir := t.TempDir()
	putFile(t, filepath.Join(dir, "maps", "broken.tmx"), "<map")
	putFile(t, filepath.Join(dir, "maps", "Mine.tmx"), string(maps.Template()))
	got := execute(t, "map list --json --data-dir", dir).result(t, 0)
	listed, _ := got["maps"].([]any)
	if len(listed) != len(maps.Names())+1 || !strings.Contains(fmt.Sprint(listed), "name:Mine.tmx") || !strings.Contains(fmt.Sprint(got["broken"]), "broken XML") {
		t.Errorf("got %v", got)
	}
	if got := execute(t, "match --map mine --max-ticks 5 --json --data-dir", dir).result(t, 0); got["map"] != "Mine" {
		t.Errorf("got %v", got)
	}
}

func TestAPreviewIsAPictureOfTheSizeAskedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pit.png")
	execute(t, "map preview cinder-pit --pixels 200 --json --out", path).result(t, 0)
	data, _ := os.ReadFile(path)
	if size, err := png.DecodeConfig(strings.NewReader(string(data))); err != nil || size.Width != 200 || size.Height != 200 {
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
		if o := execute(t, line); o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, o, want)
		}
	}
}
