package menus

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
)

const briefScene = `size = [32, 32]
rules = "mods/mine.toml"
seconds = 0.5
units = [{ name = "ours", type = "tank", at = [10, 16] }]
expect = [{ units = "ours", health = 301 }, { units = "ours", alive = 2 }]
`

func dropped(scene string) fstest.MapFS {
	own := strings.Replace(assets.RulesText(), "health = 300", "health = 301", 1)
	return fstest.MapFS{"mine.toml": {Data: []byte(own)}, "trial.toml": {Data: []byte(scene)}}
}

func TestADroppedSceneTellsWhichExpectationsHeldAndCanBeDroppedAgain(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Drop(dropped(briefScene))
	b := u.battle()
	u.Read("trial.toml: 1 of 2 expectations held")
	u.Read(`expected "ours": 2 alive, but found 1 alive`)
	u.Read(`"ours": health 301`)
	u.CheckLayout("a scene's result")
	if b.Hint.Title != "" || u.AtStake() || !u.Settings.Newcomer {
		t.Errorf("the hint is %q; at stake: %v", b.Hint.Title, u.AtStake())
	}

	u.Drop(dropped(strings.Replace(briefScene, "alive = 2", "alive = 1", 1)))
	u.Read("2 of 2 expectations held")
	u.Click("Play again")
	u.Read("2 of 2 expectations held")
	u.Click("Main menu")
	u.Control("Skirmish")
}

func TestASceneWithAMistakeOrDroppedOnAMatchIsRefused(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Drop(dropped(strings.Replace(briefScene, "tank", "tnak", 1)))
	u.Read("line 4: units.type")
	u.Click("OK")

	u.Play(apptest.Duel())
	b := u.battle()
	u.Drop(dropped(briefScene))
	u.Read("only before a match")
	if u.Scene() != b {
		t.Error("the scene ended the match")
	}
}
