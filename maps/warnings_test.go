package maps

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// withTiles returns the sample with tiles painted on one of its layers, by their cells' indexes.
func withTiles(layer int, tiles map[int]uint32) string {
	return sample(1, func(gids []uint32) string {
		if layer--; layer == -1 {
			for i, gid := range tiles {
				gids[i] = gid
			}
		}
		return asCSV(gids)
	})
}

func TestWhatAFileHasInVainIsAWarning(t *testing.T) {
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
		if err != nil || !slices.Equal(got, want) || Digest(m) != Digest(plain) {
			t.Errorf("got %q, %v; want %q and the same map", got, err, want)
		}
	}
}

func TestAnErrorNamesThePaintedTileThatCausedIt(t *testing.T) {
	for want, file := range map[string]string{
		`layer "terrain" has 1 mass tile painted on it, from cell (2, 1)`: withTiles(0, map[int]uint32{22: massTile}),
		`layer "ramps" has 1 start tile painted on it, from cell (1, 1)`:  strings.ReplaceAll(withTiles(2, map[int]uint32{21: startTile}), `type="start"`, ""),
	} {
		if _, err := Read([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheGamesOwnFilesGiveNoWarning(t *testing.T) {
	for _, name := range append(Names(), "template") {
		if _, warnings, err := OpenFS(builtinFiles, name+".tmx"); err != nil || warnings != nil {
			t.Errorf("%s: got %q, %v", name, warnings, err)
		}
	}
}
