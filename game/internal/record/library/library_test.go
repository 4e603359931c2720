//go:build !js

package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
)

func TestAnyNameWorksAndStaysInTheFolder(t *testing.T) {
	dir := t.TempDir()
	l := Open(filepath.Join(dir, "data"))
	names := map[string]string{
		"": "Unnamed", " \t\n": "Unnamed", "a\x00b\x1b\nc": "ab c", "\u202egpj.exe": "gpj.exe",
		"bad \xff byte":          "bad \ufffd byte",
		strings.Repeat("𠮷", 500): strings.Repeat("𠮷", MaxName),
		strings.Repeat("/", 500): strings.Repeat("/", MaxName),
	}
	for _, name := range []string{
		"../../up", `..\..\up`, "/etc/passwd", `C:\x`, ".", "..", ".hidden", "ends.", "CON", "nul.txt", "COM1",
		"100%", "%2F", `*?"<>|`, "-rf", "最後の戦い", "معركة", "Битва 🔥", "x.ackack", draftPrefix + "1",
	} {
		names[name] = name
	}
	for name, want := range names {
		e, err := l.Save(name, content(name))
		check(t, err)
		listed := list(t, l)
		i := slices.IndexFunc(listed, func(other Entry) bool { return other.Key() == e.Key() })
		if i < 0 || listed[i].Name != e.Name || strings.TrimSuffix(e.Name, " (2)") != want {
			t.Fatalf("%q is saved as %q, want %q", name, e.Name, want)
		}
		requireContent(t, l, listed[i], name)
		if stem, _, _ := strings.Cut(e.file, "."); strings.ContainsAny(e.file, `/\:*?"<>|`) || namesDevice(stem) {
			t.Errorf("Windows would refuse %q", e.file)
		}
	}
	check(t, filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if !d.IsDir() && filepath.Dir(path) != filepath.Join(dir, "data", "records", "saves") {
			t.Errorf("%s is outside the folder", path)
		}
		return err
	}))
}

func TestSavesUnderOneNameFromManyCopiesAllSurvive(t *testing.T) {
	dir := t.TempDir()
	var saved [12]Entry
	var errs [len(saved)]error
	var copies sync.WaitGroup
	for i := range saved {
		copies.Go(func() { saved[i], errs[i] = Open(dir).Save("Same", content(fmt.Sprint(i))) })
	}
	copies.Wait()
	check(t, errors.Join(errs[:]...))
	for i, e := range saved {
		requireContent(t, Open(dir), e, fmt.Sprint(i))
	}
	if files, _ := os.ReadDir(filepath.Join(dir, "records", "saves")); len(files) != len(saved) {
		t.Errorf("the folder holds %v", files)
	}
}

func TestRenamingKeepsARecordAndReplacesNone(t *testing.T) {
	l := Open(t.TempDir())
	check(t, begin(t, l, "", Automatic, "new").Close())
	automatic := list(t, l)[0]
	old, err := l.Save("Best", content("old"))
	check(t, err)
	renamed, err := l.Rename(automatic, "Best")
	check(t, err)
	same, err := l.Rename(old, "Best")
	check(t, err)
	if renamed.Name != "Best (2)" || renamed.Kind != Named || same.Name != "Best" || len(list(t, l)) != 2 {
		t.Errorf("got %+v", list(t, l))
	}
	requireContent(t, l, old, "old")
	requireContent(t, l, renamed, "new")
	check(t, l.Delete(old))
	if len(list(t, l)) != 1 {
		t.Errorf("after deleting one: %+v", list(t, l))
	}
}

func TestOnlyOldAutomaticRecordsOfTheSameKindArePruned(t *testing.T) {
	l := Open(t.TempDir())
	l.budget = int64(3 * len(content("0")))
	_, err := l.Save("Named", content("n"))
	check(t, err)
	check(t, begin(t, l, "", Bots, "b").Close())
	running := begin(t, l, "", Automatic, "r")
	defer running.Close()
	for i := range 8 {
		// Files made within one tick of the system's clock would be of one age.
		for _, e := range list(t, l) {
			check(t, os.Chtimes(l.backend.path(e), time.Time{}, e.Modified.Add(-time.Hour)))
		}
		check(t, begin(t, l, "", Automatic, fmt.Sprint(i)).Close())
	}
	var kept []string
	for _, text := range strings.Fields("n b r 0 1 2 3 4 5 6 7") {
		for _, e := range list(t, l) {
			if data, _ := l.Read(e); slices.Equal(data, content(text)) {
				kept = append(kept, text)
			}
		}
	}
	if strings.Join(kept, "") != "nbr567" || len(list(t, l)) != len(kept) {
		t.Errorf("kept %v", kept)
	}
}

func TestARecordThatAnotherCopyWritesIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	file, other := begin(t, Open(dir), "", Automatic, "live"), Open(dir)
	e := list(t, other)[0]
	_, renaming := other.Rename(e, "Mine")
	_, recording := other.Destination(other.backend.path(e), Bots, nil).Begin("", content("over it"))
	if !e.Busy || !errors.Is(renaming, errBusy) || !errors.Is(other.Delete(e), errBusy) || !errors.Is(recording, errBusy) {
		t.Errorf("got %+v, %v and %v", e, renaming, recording)
	}
	requireContent(t, other, e, "live")
	check(t, file.Close())
	if list(t, other)[0].Busy {
		t.Error("it is still busy once closed")
	}
}

func TestRecordingOverAFileKeepsThatFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "duel.rec")
	for i := range 3 {
		check(t, begin(t, Open(t.TempDir()), path, Bots, fmt.Sprint(i)).Close())
	}
	for suffix, want := range map[string]string{".1": "0", ".2": "1", "": "2"} {
		if data, err := ReadFile(path + suffix); err != nil || !slices.Equal(data, content(want)) {
			t.Errorf("duel.rec%s holds %q (%v)", suffix, data, err)
		}
	}
}

func TestAFolderThatCannotBeMadeIsNamed(t *testing.T) {
	blocker := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(blocker, nil, 0o600))
	_, saving := Open(blocker).Save("Any", content(""))
	_, recording := Open(blocker).Destination("", Automatic, nil).Begin("", content(""))
	for _, err := range []error{saving, recording} {
		if !strings.Contains(lang.Error(err), blocker) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFilesPutIntoTheFolderAreListedAndOldDraftsGo(t *testing.T) {
	dir := t.TempDir()
	saves := filepath.Join(dir, "records", "saves")
	check(t, os.MkdirAll(filepath.Join(saves, "folder.ackack"), 0o750))
	for _, name := range []string{"50% off.ACKACK", "notes.txt", draftPrefix + "old", draftPrefix + "new"} {
		check(t, os.WriteFile(filepath.Join(saves, name), content(name), 0o600))
	}
	check(t, os.Chtimes(filepath.Join(saves, draftPrefix+"old"), time.Time{}, time.Now().Add(-2*draftLife)))
	entries := list(t, Open(dir))
	if files, _ := os.ReadDir(saves); len(entries) != 1 || entries[0].Name != "50% off" || len(files) != 4 {
		t.Fatalf("got %+v, and the files %v", entries, files)
	}
	requireContent(t, Open(dir), entries[0], "50% off.ACKACK")
}

func TestPruningSparesWhatThePlayerPutIntoTheFolder(t *testing.T) {
	l, friends := Open(t.TempDir()), Open(t.TempDir())
	l.budget = 1
	put := func(e Entry, text string) {
		check(t, makeFolder(filepath.Dir(l.backend.path(e))))
		check(t, os.WriteFile(l.backend.path(e), content(text), 0o600))
		check(t, os.Chtimes(l.backend.path(e), time.Time{}, time.Now().Add(-time.Hour)))
	}
	play := func(l *Library, kind Kind, title string) Entry {
		file, err := l.Destination("", kind, nil).Begin(title, content(title))
		check(t, err)
		check(t, file.Close())
		entries := list(t, l)
		isNew := func(e Entry) bool { return e.Kind == kind && strings.HasSuffix(e.Name, title) }
		return entries[slices.IndexFunc(entries, isNew)]
	}
	for _, kind := range []Kind{Automatic, Bots} {
		copied, overwritten := play(friends, kind, "named as the game does"), play(l, kind, "own")
		put(copied, "copied")
		put(overwritten, "overwritten")
		restored := play(l, kind, "restored")
		check(t, l.Delete(restored))
		put(restored, "restored")
		pruned := play(l, kind, "old")
		put(pruned, "old")
		play(l, kind, "new")

		requireContent(t, l, copied, "copied")
		requireContent(t, l, overwritten, "overwritten")
		requireContent(t, l, restored, "restored")
		if _, err := l.Read(pruned); !errors.Is(err, fs.ErrNotExist) || !pruned.Prunable {
			t.Errorf("the game's own %+v stays: %v", pruned, err)
		}
	}
}

func TestAnOpenedFileIsAdoptedOnce(t *testing.T) {
	l := Open(t.TempDir())
	live := begin(t, l, "", Automatic, "live")
	defer live.Close()
	_, err := live.Write([]byte("and more"))
	check(t, err)
	for _, file := range [][2]string{
		{"Final.ACKACK", "a"}, {"again.ackack", "a"}, {"Final.ackack", "b"}, {"../x.bin", "c"}, {"copy.ackack", "live"},
	} {
		check(t, l.Import(file[0], content(file[1])))
	}
	var names []string
	for _, e := range list(t, l) {
		if e.Kind == Opened && !e.Prunable {
			names = append(names, e.Name)
		}
	}
	slices.Sort(names)
	if !slices.Equal(names, []string{"../x.bin", "Final", "Final (2)"}) {
		t.Errorf("got %q", names)
	}
}
