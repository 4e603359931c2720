//go:build !js

package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
)

func TestExportedRulesPassTheCheckAndReplaceNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	execute(t, "rules export --json").result(t, 0)
	if written, _ := os.ReadFile("my-units.toml"); string(written) != assets.RulesText() {
		t.Error("the file is not the built-in rules")
	}
	want := fmt.Sprintf(`{"units":%d,"warnings":[]}`+"\n", len(assets.Rules().Units))
	if o := execute(t, "rules check my-units.toml --json"); o.status != 0 || o.stdout != want {
		t.Errorf("got %+v, want %s", o, want)
	}
	putFile(t, "mine.toml", "my work")
	o := execute(t, "rules export --out mine.toml")
	if kept, _ := os.ReadFile("mine.toml"); o.status != 1 || string(kept) != "my work" || !strings.Contains(o.stderr, "exists already") {
		t.Errorf("got %+v, and the file says %q", o, kept)
	}
	if o := execute(t, "rules check mine.toml"); o.status != 1 || !strings.Contains(o.stderr, "mine.toml: line 1") {
		t.Errorf("a broken file: got %+v", o)
	}
}

func TestWarningsAreToldAndFailNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "mine.toml", strings.Replace(assets.RulesText(), "[unit.tank]", "[unit.tank]\nart = 'lancr'", 1))
	putFile(t, "maps/mine.tmx", strings.Replace(string(maps.Template()), `"palette"`, `"pallete"`, 1))
	const ofRules, ofMap = `did you mean "lancer"?`, `did you mean "palette"?`
	for line, want := range map[string]string{"rules check mine.toml": ofRules, "map check maps/mine.tmx": ofMap, "map check mine --data-dir .": ofMap} {
		if o := execute(t, line); o.status != 0 || !strings.Contains(o.stdout, "\nwarning: ") || !strings.Contains(o.stdout, want) || o.stderr != "" {
			t.Errorf("%s: got %+v, want %s", line, o, want)
		}
	}
	for _, line := range []string{"match --max-ticks 1", "--skirmish", ""} {
		o := execute(t, line+" --rules mine.toml --map maps/mine.tmx")
		if o.status != 0 || strings.Count(o.stderr, "warning: ") != 2 || !strings.Contains(o.stderr, ofRules) || !strings.Contains(o.stderr, ofMap) {
			t.Errorf("%s: got %+v", line, o)
		}
	}
}

func TestAMapForOneHasRoomForOnePlayer(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "alone.tmx", strings.Replace(string(maps.Template()), `gid="9"`, `gid="1"`, 1))
	if o := execute(t, "match --map alone.tmx"); o.status != 1 || !strings.Contains(o.stderr, "has room for 1 player, not 2") {
		t.Errorf("got %+v", o)
	}
}
