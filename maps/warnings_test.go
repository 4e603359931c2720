package maps

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/msg"
)

// withTiles returns the sample with tiles painted on one of its layers, by their cells' indexes.
func withTiles(layer int, tiles map[int]uint32) string {
	return sample(1, func(gids []uint32) string {
		layer--
		if layer == -1 {
			for i, gid := range tiles {
				gids[i] = gid
			}
		}
		return asCSV(gids)
	})
}

func TestWhatIsIgnoredInAFileIsAWarning(t *testing.T) {
	const advice = "; these count only as objects, so place them on an object layer with Insert Tile (T)"
	plain, _ := Read([]byte(sample(1, asCSV)))
	for file, want := range map[string][]string{
		sample(1, asCSV):                 nil,
		edited(`"palette"`, `"Palette"`): nil,
		edited(`"palette"`, `"date"`):    nil,
		edited(`"palette"`, `"pallete"`): {`the map's property "pallete" is ignored; did you mean "palette"?`},
		withTiles(2, map[int]uint32{2: massTile, 21: startTile, 140: massTile}): {
			`layer "ramps" has 2 mass tiles painted on it, from cell (2, 0)` + advice,
			`layer "ramps" has 1 start tile painted on it, from cell (1, 1)` + advice,
		},
	} {
		m, got, err := OpenFS(fstest.MapFS{"a.tmx": {Data: []byte(file)}}, "a.tmx")
		same := slices.EqualFunc(got, want, func(m msg.Message, text string) bool { return lang.Message(m) == text })
		if err != nil || !same || Digest(m) != Digest(plain) {
			t.Errorf("got %v, %v; want %q and the same map", got, err, want)
		}
	}
}

func TestAnErrorNamesThePaintedTileThatCausedIt(t *testing.T) {
	noStarts := strings.ReplaceAll(withTiles(2, map[int]uint32{21: startTile}), `type="start"`, "")
	requireError(t, noStarts, `layer "ramps" has 1 start tile painted on it, from cell (1, 1)`)
	bareCell := withTiles(0, map[int]uint32{22: massTile})
	requireError(t, bareCell, `layer "terrain" has 1 mass tile painted on it, from cell (2, 1)`)
}

func TestTheGamesOwnFilesGiveNoWarning(t *testing.T) {
	for _, name := range append(Names(), "template") {
		if _, warnings, err := OpenFS(builtinFiles, name+".tmx"); err != nil || warnings != nil {
			t.Errorf("%s: got %v, %v", name, warnings, err)
		}
	}
}
