//go:build !js

package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ackack-rts/ackack/assets/lang"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
}

func dirWith(t *testing.T, settings string) string {
	dir := t.TempDir()
	put(t, dir, settingsName, settings)
	return dir
}

func contentOf(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	check(t, err)
	return string(data)
}

func says(err error, text string) bool {
	return strings.Contains(lang.Error(err), text)
}

func TestSettingsComeBackAsSaved(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	s, got, err := Open(dir)
	if err != nil || !reflect.DeepEqual(got, Defaults()) {
		t.Fatalf("a first start gave %+v, %v", got, err)
	}
	want := Settings{
		Name: "Zoë \"戦\" = [x]", Volume: 5, Music: 100, FullScreen: true, Scale: 150, Address: "[::1]:80",
		Graphics: Low, ScrollSpeed: 50, ZoomSpeed: 200, Keys: map[string]string{"stop": "O"},
		Skirmish: Skirmish{Map: "red-mesa", NoFog: true, Rows: []seatRow{{Team: 1}, {Team: 2, Level: "hard", Bonus: 50}}},
	}
	check(t, s.Save(want))
	if _, got, err = Open(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if text := contentOf(t, dir, settingsName); !strings.Contains(text, "version = 1") {
		t.Errorf("no version in\n%s", text)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("saving left %v", files)
	}
}

func TestFilesFromAnyEditorReadAlike(t *testing.T) {
	const clean = "name = 'Zoë'\nmusic = 10\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := Defaults()
	want.Name, want.Music = "Zoë", 10
	for name, content := range map[string]string{
		"BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": utf16,
		"capitals": "Name = 'Zoë'\nMUSIC = 10",
	} {
		if _, got, err := Open(dirWith(t, content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestValuesOutOfRangeAreBroughtIn(t *testing.T) {
	_, got, err := Open(dirWith(t, "volume = 900\nmusic = -1\ninterface_scale = 0"))
	if err != nil || got.Volume != 100 || got.Music != 0 || got.Scale != MinScale {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWhatANewerVersionStoredSurvivesASave(t *testing.T) {
	dir := dirWith(t, "version = 7\nMusic = 10\nvsync = false\n[keys]\nstop = 'X'\n")
	s, settings, _ := Open(dir)
	settings.Music = 20
	check(t, s.Save(settings))
	text := contentOf(t, dir, settingsName)
	for _, want := range []string{"version = 7", "vsync = false", "stop = 'X'", "music = 20"} {
		if !strings.Contains(text, want) || strings.Contains(text, "Music") {
			t.Errorf("want %q, and one music, in\n%s", want, text)
		}
	}
}

func TestANewerFileThatCannotBeUnderstoodIsLeftAlone(t *testing.T) {
	const newer = "version = 2\nvolume = 'loud'\n"
	dir := dirWith(t, newer)
	s, settings, err := Open(dir)
	if !says(err, "newer version") || s.Save(settings) == nil || contentOf(t, dir, settingsName) != newer {
		t.Errorf("got %v, and the file is now %q", err, contentOf(t, dir, settingsName))
	}
}

func TestABrokenFileIsKeptAsideAndReported(t *testing.T) {
	dir := t.TempDir()
	for i, c := range []struct{ content, cause string }{
		{"name = 'Ann'\nvolume = = 3", "line 2"},
		{"\n\nvolume = 'loud'", "line 3"},
		{strings.Repeat("#", maxSize+1), "larger than 64 kB"},
	} {
		put(t, dir, settingsName, c.content)
		s, got, err := Open(dir)
		kept := asideName(settingsName, i+1)
		if !says(err, c.cause) || !says(err, kept) || !reflect.DeepEqual(got, Defaults()) {
			t.Errorf("got %+v, %v; want the defaults, %q and %q", got, err, c.cause, kept)
		}
		if err := s.Save(got); err != nil || contentOf(t, dir, kept) != c.content {
			t.Errorf("after saving (%v), %s is not what was broken", err, kept)
		}
	}
}

func TestWhatCannotBeReadIsNotReplaced(t *testing.T) {
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, settingsName), 0o750))
	s, settings, err := Open(dir)
	if err == nil || !reflect.DeepEqual(settings, Defaults()) {
		t.Fatalf("got %+v, %v", settings, err)
	}
	if err := s.Save(settings); !says(err, "will not be kept") {
		t.Errorf("Save gave %v", err)
	}
}

func TestUnknownKeysInTablesSurviveASave(t *testing.T) {
	dir := dirWith(t, "[Skirmish]\nMAP = 'old'\nweather = 'rain'\n[[Skirmish.Seats]]\nteam = 2\nfaction = 'moles'")
	s, settings, err := Open(dir)
	if err != nil || settings.Skirmish.Map != "old" || len(settings.Skirmish.Seats()) != 1 {
		t.Fatalf("got %+v, %v", settings, err)
	}
	settings.Skirmish.Map = "new"
	check(t, s.Save(settings))
	text := contentOf(t, dir, settingsName)
	if !strings.Contains(text, "rain") || !strings.Contains(text, "moles") || strings.Contains(text, "old") {
		t.Errorf("the file is\n%s", text)
	}
}

func TestANoBreakSpaceIsASpaceExceptWithinQuotes(t *testing.T) {
	const text = "# Ann's\n\u00a0music\u00a0=\u202f10\u00a0# it's low\n" +
		"name\u3000= \"A\\\"\u00a0b\"\n[skirmish]\nmap =\u00a0'c\u00a0d.tmx'"
	_, got, err := Open(dirWith(t, text))
	if err != nil || got.Music != 10 || got.Name != "A\"\u00a0b" || got.Skirmish.Map != "c\u00a0d.tmx" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAFaultIsNamedWithItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"\nname = “Ann”":       "line 2: U+201C '“' may stand only within plain quotes",
		"größe = 1":            "line 1: U+00F6 'ö' may stand",
		"name = 'Zo\xeb'":      "line 1: it is not in UTF-8",
		"volume = '80'":        "line 1: volume has a wrong kind of value",
		"music = 1\nmusic = 2": "music is already defined",
	} {
		if _, _, err := Open(dirWith(t, content)); !says(err, want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	later := dirWith(t, "music = 10\n[keys]\nping = 'P'")
	for name, dir := range map[string]string{"a first start": t.TempDir(), "a later one": later} {
		a, ann, _ := Open(dir)
		b, bo, _ := Open(dir)
		with := func(keys map[string]string, action, key string) map[string]string {
			changed := map[string]string{action: key}
			maps.Copy(changed, keys)
			return changed
		}
		ann.Volume = 5
		ann.Keys = with(ann.Keys, "stop", "O")
		ann.Skirmish = Skirmish{Map: "red-mesa", Rows: []seatRow{{Team: 1}}}
		bo.Name = "Bo"
		bo.Keys = with(bo.Keys, "pause", "K")
		err := errors.Join(a.Save(ann), b.Save(bo))
		ann.Hints = false
		err = errors.Join(err, a.Save(ann))

		want := ann
		want.Name = "Bo"
		want.Keys = with(ann.Keys, "pause", "K")
		if _, got, _ := Open(dir); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestWindowsThatSaveAtOnceLoseNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no lock for a folder")
	}
	const windows = 8
	dir := t.TempDir()
	var saving sync.WaitGroup
	for i := range windows {
		s, settings, _ := Open(dir)
		settings.Keys = map[string]string{fmt.Sprint("build_tile_", i): "O"}
		saving.Go(func() {
			if err := s.Save(settings); err != nil {
				t.Error(err)
			}
		})
	}
	saving.Wait()
	if _, got, _ := Open(dir); len(got.Keys) != windows {
		t.Errorf("the keys are %v", got.Keys)
	}
}

func TestAFileThatBreaksWhileTheGameRunsIsKeptAside(t *testing.T) {
	dir := dirWith(t, "music = 10")
	s, settings, _ := Open(dir)
	const broken = "music = = 20"
	put(t, dir, settingsName, broken)
	settings.Volume = 5
	err := s.Save(settings)
	_, got, _ := Open(dir)
	if err == nil || contentOf(t, dir, asideName(settingsName, 1)) != broken || got.Volume != 5 || got.Music != 10 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAPlacementIsKeptAndAUselessOneIgnored(t *testing.T) {
	dir := t.TempDir()
	s, _, _ := Open(dir)
	want := Placement{Monitor: "DP-2", Nth: 1, X: -3, Y: 40, Width: 1200, Height: 700, Maximised: true}
	if err := s.KeepPlacement(want); err != nil || s.Placement() != want {
		t.Errorf("got %+v, %v, want %+v", s.Placement(), err, want)
	}
	for _, text := range []string{
		"", "\x00\xff", "version = 1\nwidth = -5\nheight = 600", "version = 2\nwidth = 800\nheight = 600",
		"version = 1\nwidth = 'wide'",
	} {
		put(t, dir, placementName, text)
		if got := s.Placement(); got != (Placement{}) {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}
