//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/record/library"
)

const skirmishScene = `size = [48, 32]
seconds = 12
units = [
  { name = "ours", type = "tank", at = [10, 16] },
  { name = "foe", seat = 1, type = "engineer", at = [18, 16] },
  { seat = 1, type = "generator", at = [44, 4] },
]
orders = [{ second = 0.5, units = "ours", do = "attack", target = "foe" }]
expect = [{ units = "foe", alive = 0 }]
`

func tougherTanks() string {
	return strings.Replace(assets.RulesText(), "health = 300", "health = 301", 1)
}

func sceneFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	putFile(t, path, text)
	return path
}

func TestASceneReportsItsEnd(t *testing.T) {
	got := resultOf(t, "scene", sceneFile(t, "duel.toml", skirmishScene))
	got.expect(t, object{"ticks": 120.0, "failed": []any{}, "unfinished": []any{}})
	generator := map[string]any{"name": "", "seat": 1.0, "type": "generator", "at": []any{44.0, 4.0}, "health": 500.0}
	units := got["units"].([]any)
	if len(units) != 2 || units[0].(map[string]any)["name"] != "ours" || !reflect.DeepEqual(units[1], generator) {
		t.Errorf("got the units %v", units)
	}
}

func TestAFailedExpectationIsNamedAndTheOtherScenesStillPlay(t *testing.T) {
	good := sceneFile(t, "good.toml", skirmishScene)
	bad := sceneFile(t, "bad.toml", strings.Replace(skirmishScene, "alive = 0", "alive = 1", 1))
	broken := sceneFile(t, "broken.toml", strings.Replace(skirmishScene, "engineer", "enginer", 1))
	const failure = `line 9: expected "foe": 1 alive, but found 0 alive`

	execute(t, "scene", bad).expectLine(t, 1, bad+": "+failure)
	execute(t, "scene", broken).expectLine(t, 1, broken+": line 5: units.type")
	execute(t, "scene --json", bad).result(t, 1).expect(t, object{"failed": []any{failure}, "error": "1 failure"})
	all := execute(t, "scene --units", broken, bad, good)
	listing := regexp.MustCompile(`(?s)FAIL .*FAIL .*ok .*generator +\[44.00, 4.00\]`)
	if all.status != 1 || !listing.MatchString(all.stdout) {
		t.Errorf("got %+v", all)
	}
	several := execute(t, "scene --json", broken, bad, good).result(t, 1)
	if len(several["scenes"].([]any)) != 3 || len(several["failed"].([]any)) != 2 {
		t.Errorf("got %v", several)
	}
}

func TestASceneFindsItsFilesBesideItOrInTheWorkingDirectory(t *testing.T) {
	path := sceneFile(t, "try.toml", `map = "own.tmx"
rules = "mine.toml"
seconds = 0.1
units = [{ type = "tank", at = [30, 30] }]
expect = [{ health = 301 }]`)
	t.Chdir(t.TempDir())
	resultOf(t, "map generate --out own.tmx")
	putFile(t, "mine.toml", assets.RulesText())
	execute(t, "scene", path).expectLine(t, 1, "found health 300")
	putFile(t, filepath.Join(filepath.Dir(path), "mine.toml"), tougherTanks())
	resultOf(t, "scene", path)
	execute(t, "scene --rules mine.toml", path).expectLine(t, 1, "found health 300")
}

func TestASceneEndsInTheWindowAsOnTheCommandLineAndItsRecordVerifies(t *testing.T) {
	for name, text := range map[string]string{
		"flat ground": skirmishScene,
		"a painted map": strings.Replace(skirmishScene, "size = [48, 32]",
			"map = 'twin-fords'\nground = [{ from = [0, 0], to = [48, 32] }]\nspots = [[4, 4]]", 1),
		"a resignation": strings.Replace(skirmishScene, "orders = [", "orders = [{ seat = 1, do = 'resign' }, ", 1),
	} {
		t.Run(name, func(t *testing.T) {
			path := sceneFile(t, "duel.toml", text)
			sent := plain.Append(nil, execute(t, "", path).launch.Skirmish) // as a page does to its worker
			config := *plain.MustDecode(sent, new(client.Config))
			config.HurryTo, config.Headless = config.Setup.MaxTicks, true
			recorded := filepath.Join(t.TempDir(), "duel.ackack")
			sink := library.Open(t.TempDir()).Destination(recorded, library.Automatic, func(err error) { t.Error(err) })
			m, err := realtime.Engine{}.Play(config, client.Ports{Record: sink})
			if err != nil {
				t.Fatal(err)
			}
			defer m.Send(client.Leave{})
			result := client.Await(m)
			want := object{"checksum": result.Checksum.String(), "ticks": float64(result.Ticks)}
			resultOf(t, "scene", path).expect(t, want)
			resultOf(t, "replay verify", recorded).expect(t, want)
			if v := m.Status().Verdicts; len(v) != 1 || !v[0].Held {
				t.Errorf("got the verdicts %v", v)
			}
		})
	}
}

func TestTheWindowTellsASceneFromRules(t *testing.T) {
	own := sceneFile(t, "mine.toml", tougherTanks())
	if l := execute(t, "", own).launch; l.Skirmish != nil || l.Rules.Type(l.Rules.Find("tank")).Health != 301 {
		t.Errorf("rules opened %+v", l)
	}
	broken := execute(t, "", sceneFile(t, "broken.toml", strings.Replace(skirmishScene, "[44, 4]", "[10, 16]", 1)))
	broken.expectLine(t, 1, "broken.toml: line 6: units.at: no room for generator")
	if broken.launch.Fault == nil {
		t.Error("the window does not tell of the mistake")
	}
	execute(t, "--seed 3", sceneFile(t, "duel.toml", skirmishScene)).expectLine(t, 2, "--seed does not go with a scene")
}

func TestTheScenesInTheManualPass(t *testing.T) {
	page, err := os.ReadFile("../../docs/scenes.md")
	examples := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if err != nil || len(examples) == 0 {
		t.Fatalf("got %d examples: %v", len(examples), err)
	}
	for _, example := range examples {
		if o := execute(t, "scene", sceneFile(t, "example.toml", example[1])); o.status != 0 || o.stderr != "" {
			t.Errorf("got %+v", o)
		}
	}
}
