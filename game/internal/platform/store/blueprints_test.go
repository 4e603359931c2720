//go:build !js

package store

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
)

const oneRadar = "version = 1\nbuildings = [{ unit = 'radar', at = [0, 0], size = 2 }]\n"

func radarCalled(name string) *blueprint.Blueprint {
	radar := []blueprint.Building{{Unit: "radar", Size: 2}}
	return &blueprint.Blueprint{ID: NewBlueprintID(name), Name: name, Buildings: radar}
}

func namesIn(l BlueprintList) (names []string) {
	for _, b := range l.Blueprints {
		names = append(names, b.Name)
	}
	return names
}

func blueprintsWith(t *testing.T, files map[string]string) (s *Blueprints, folder string) {
	dir := t.TempDir()
	folder = filepath.Join(dir, blueprintFolder)
	check(t, os.Mkdir(folder, 0o700))
	for name, content := range files {
		put(t, folder, name, content)
	}
	return OpenBlueprints(dir), folder
}

func TestTwoGamesKeepEachOthersBlueprints(t *testing.T) {
	dir := t.TempDir()
	var games sync.WaitGroup
	for range 8 {
		games.Go(func() {
			if err := OpenBlueprints(dir).Keep(radarCalled("Same")); err != nil {
				t.Error(err)
			}
		})
	}
	games.Wait()
	one, other := OpenBlueprints(dir), OpenBlueprints(dir)
	all := one.List().Blueprints
	check(t, one.Rename(all[0].ID, "Renamed"))
	check(t, other.Delete(all[1].ID))
	check(t, one.Delete(all[1].ID))
	if err := one.Rename(all[1].ID, "Back"); !says(err, "has deleted") {
		t.Errorf("renaming a deleted one: %v", err)
	}
	if got := namesIn(other.List()); len(got) != 7 || got[0] != "Renamed" {
		t.Errorf("got %q", got)
	}
}

func TestANameIsNeverAPathOrMarkup(t *testing.T) {
	s, folder := blueprintsWith(t, nil)
	names := []string{"'\"\\ = [x]", "../../up", "CON", "{{.Name}} <b>", "基地"}
	for _, name := range names {
		check(t, s.Keep(radarCalled(name)))
	}
	files, err := os.ReadDir(folder)
	check(t, err)
	if got := namesIn(s.List()); !slices.Equal(got, names) || len(files) != len(names) {
		t.Errorf("got %q in %v", got, files)
	}
}

func TestABrokenBlueprintIsKeptAsideAndCostsNoOther(t *testing.T) {
	broken := strings.Replace(oneRadar, "2 }", "two }", 1)
	s, folder := blueprintsWith(t, map[string]string{
		"bad.toml": broken, "bad.toml.broken-1": "older", "My wall.TOML": oneRadar, "notes.txt": "", "._bad.toml": "",
	})
	l := s.List()
	if len(l.Broken) != 1 || !says(l.Broken[0], "line 2: cannot read") || !says(l.Broken[0], "bad.toml.broken-2") {
		t.Errorf("it is reported as %v", l.Broken)
	}
	if contentOf(t, folder, "bad.toml.broken-2") != broken || contentOf(t, folder, "bad.toml.broken-1") != "older" {
		t.Error("a file was changed")
	}
	l = s.List()
	if !slices.Equal(namesIn(l), []string{"My wall"}) || len(l.Broken)+len(l.Unread) > 0 {
		t.Errorf("afterwards there is %+v", l)
	}
}

func TestANewerGamesBlueprintIsLeftAlone(t *testing.T) {
	const newer = "version = 2\nwalls = []\n"
	s, folder := blueprintsWith(t, map[string]string{"new.toml": newer})
	l := s.List()
	if len(l.Unread) != 1 || !says(l.Unread[0], "format 2; this one reads 1") || !says(l.Unread[0], "new.toml") {
		t.Errorf("got %+v", l)
	}
	err := s.Rename("new.toml", "Mine")
	if err == nil || contentOf(t, folder, "new.toml") != newer {
		t.Errorf("it was renamed: %v", err)
	}
}

func TestFilesBeyondTheLimitAreLeftUnreadWithAWord(t *testing.T) {
	files := map[string]string{}
	for i := range maxBlueprintFiles + 1 {
		files[fmt.Sprint(i, blueprintSuffix)] = oneRadar
	}
	s, _ := blueprintsWith(t, files)
	l := s.List()
	if len(l.Blueprints) != maxBlueprintFiles || len(l.Unread) != 1 {
		t.Errorf("%d were read, and it says %v", len(l.Blueprints), l.Unread)
	}
}

func TestABlueprintThatCannotBeStoredSaysSo(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "blueprints", "a file in the folder's place")
	if got := lang.Error(OpenBlueprints(dir).Keep(radarCalled("A"))); !strings.Contains(got, "could not be saved") {
		t.Errorf("got %q", got)
	}
}
