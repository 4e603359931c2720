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
	resultOf(t, "rules export")
	if written, _ := os.ReadFile("my-units.toml"); string(written) != assets.RulesText() {
		t.Error("the file is not the built-in rules")
	}
	want := fmt.Sprintf(`{"units":%d,"warnings":[]}`+"\n", len(assets.Rules().Units))
	if o := execute(t, "rules check my-units.toml --json"); o.status != 0 || o.stdout != want {
		t.Errorf("got %+v, want %s", o, want)
	}
	putFile(t, "mine.toml", "my work")
	execute(t, "rules export --out mine.toml").expectLine(t, 1, "exists already")
	if kept, _ := os.ReadFile("mine.toml"); string(kept) != "my work" {
		t.Errorf("the file says %q", kept)
	}
	execute(t, "rules check mine.toml").expectLine(t, 1, "mine.toml: line 1")
}

func TestWarningsAreToldAndFailNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "mine.toml", strings.Replace(assets.RulesText(), "[unit.tank]", "[unit.tank]\nart = 'lancr'", 1))
	putFile(t, "maps/mine.tmx", strings.Replace(string(maps.Template()), `"palette"`, `"pallete"`, 1))
	const ofRules, ofMap = `did you mean "lancer"?`, `did you mean "palette"?`
	for line, want := range map[string]string{
		"rules check mine.toml": ofRules, "map check maps/mine.tmx": ofMap, "map check mine --data-dir .": ofMap,
	} {
		o := execute(t, line)
		warned := strings.Contains(o.stdout, "\nwarning: ") && strings.Contains(o.stdout, want)
		if o.status != 0 || !warned || o.stderr != "" {
			t.Errorf("%s: got %+v, want %s", line, o, want)
		}
	}
	for _, line := range []string{"match --max-ticks 1", "--skirmish", ""} {
		o := execute(t, line+" --rules mine.toml --map maps/mine.tmx")
		both := strings.Contains(o.stderr, ofRules) && strings.Contains(o.stderr, ofMap)
		if o.status != 0 || strings.Count(o.stderr, "warning: ") != 2 || !both {
			t.Errorf("%s: got %+v", line, o)
		}
	}
}

func TestAMapForOneHasRoomForOnePlayer(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "alone.tmx", strings.Replace(string(maps.Template()), `gid="9"`, `gid="1"`, 1))
	execute(t, "match --map alone.tmx").expectLine(t, 1, "has room for 1 player, not 2")
}
