package scene

import (
	"regexp"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
)

// yard has three tanks that stand still, one that drives east, and an engineer that blows itself up at second 5.
const yard = `size = [64, 32]
seconds = 6
units = [
  { name = "tanks", type = "tank", at = [10, 10], count = 3, abreast = 3, health = 100 },
  { name = "driver", seat = 1, type = "tank", at = [40, 28] },
  { name = "lost", type = "engineer", at = [4, 28] },
]
orders = [{ units = "driver", do = "move", at = [62, 28] }, { units = "lost", do = "self_destruct" }]
`

func TestExpectationsHoldOrTellWhatWasFound(t *testing.T) {
	for expectation, failure := range map[string]string{
		`units = "tanks", alive = 3, health = 300, damage = 600, shield = 0, shots = 0, gave_up = 0`: "",

		`alive = 4`:                         "",
		`seat = 0, alive = 3`:               "",
		`type = "tank", alive = 4`:          "",
		`seat = 5, alive = 0, mass = 0`:     "",
		`units = "lost", alive = 0`:         "",
		`units = "tanks", alive = 2`:        `^expected "tanks": 2 alive, but found 3 alive$`,
		`seat = 1, type = "tank", health=1`: `^expected tank of seat 1: health 1, but found health 300$`,
		`alive = { at_least = 4 }`:          "",
		`alive = { at_least = 5 }`:          "all units: at least 5 alive, but found 4 alive",
		`alive = { at_most = 3 }`:           "at most 3 alive, but found 4",

		`units = "tanks", within = 1.5, of = [11.5, 10]`:     "",
		`units = "tanks", within = 1, of = [10, 10]`:         `found one at \[13, 10\], 3 away \(and 1 more\)$`,
		`units = "tanks", beyond = 2, within = 5, of=[8,10]`: "",
		`units = "tanks", beyond = 3, of = [8, 10]`:          `found one at \[10, 10\], 2 away$`,
		`units = "driver", beyond = 30, of = "tanks"`:        "",
		`units = "tanks", within = 99, of = "lost"`:          `found none of "lost" alive`,
		`units = "lost", within = 99, of = [4, 28]`:          "found no such unit",

		`units = "tanks", idle = true, conduct = "obeying"`: "",
		`units = "driver", idle = false`:                    "",
		`type = "tank", idle = true`:                        "all idle, but found one busy at",
		`units = "tanks", conduct = "blocked"`:              "all blocked, but found one obeying at",
		`units = "lost", idle = true`:                       "found no such unit",

		`units = "lost", alive = 1, second = 4.9`:           "",
		`units = "lost", alive = 1, second = 5`:             "1 alive at second 5, but found 0 alive",
		`units = "lost", alive = 1, until = 4.9`:            "",
		`units = "lost", alive = 1, until = 6`:              "from second 0 to 6, but at second 5 found 0 alive",
		`units = "lost", alive = 0, second = 5, until = 6`:  "",
		`units = "lost", alive = 0, by = 4.9`:               "by second 4.9, but at second 4.9 found 1 alive",
		`units = "lost", alive = 1, second = 5, by = 6`:     "found 0 alive",
		`units = "driver", within = 1, of = [44,28], by= 6`: "",
	} {
		v := played(t, yard+"expect = [{ "+expectation+" }]").Verdicts()[0]
		text := lang.Message(v.Text)
		if v.Held != (failure == "") || v.Line != 9 || !regexp.MustCompile(failure).MatchString(text) {
			t.Errorf("%s: held %v on line %d, with %q; want %q", expectation, v.Held, v.Line, text, failure)
		}
	}
}

func TestWhatIsMadeInASceneLivesOnceItIsFinished(t *testing.T) {
	wantAllHeld(t, `size = [32, 32]
seconds = 30
units = [{ name = "chief", type = "commander", at = [10, 10] }]
orders = [{ units = "chief", do = "build", type = "generator", at = [14, 10] }]
expect = [
  { type = "generator", alive = 0, until = 3 },
  { type = "generator", unfinished = true, alive = 1, second = 3 },
  { seat = 0, type = "generator", alive = 1 },
  { unfinished = true, alive = 0 },
]`)
}

func TestTheShotsOfTheDeadStillCount(t *testing.T) {
	wantAllHeld(t, `size = [32, 32]
seconds = 8
units = [
  { name = "gun", type = "tank", at = [10, 10] },
  { name = "quiet", type = "tank", at = [10, 13], hold_fire = true },
  { seat = 1, type = "land_factory", at = [16.5, 10.5] },
]
orders = [{ units = "gun", do = "self_destruct" }]
expect = [
  { units = "gun", alive = 0, shots = { at_least = 3 } },
  { units = "quiet", shots = 0 },
  { seat = 1, shots = 0 },
]`)
}
