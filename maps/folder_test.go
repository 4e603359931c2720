package maps

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/ackack-rts/ackack/sim/msg"
)

// templated is the sample with its tileset in another folder, and its objects from templates.
var templated = edited(
	"ackack.tsx", `..\TILES\Mine.tsx`,
	`type="mass"`, `template="../templates/mass.tj"`,
	`type="wreck" x="96" y="64" rotation="-90"><properties><property name="unit" value="tank"/></properties>`,
	`template="C:\far\away\wreck.tx" x="96" y="64">`,
	`type="start" x="24" y="24"`, `template="../templates/start.tx" x="16" y="16" height="16"`,
)

// project returns a folder with that map and the files that it needs.
func project(t testing.TB) string {
	tileset, _ := builtinFiles.ReadFile(builtinTileset)
	dir := onDisk(t, os.DirFS("testdata/project"))
	put(t, dir, "maps/mine.tmx", templated)
	put(t, dir, "tiles/mine.tsx", string(tileset))
	return dir
}

func put(t testing.TB, dir, name, text string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func onDisk(t testing.TB, files fs.FS) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTemplatesAndTilesetsAreFoundHoweverTheyAreSpelled(t *testing.T) {
	want := mustRead(t, edited())
	dir := project(t)
	if got, _, err := OpenFS(os.DirFS(dir), "maps/mine.tmx"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("among dropped files: got %+v, %v", got, err)
	}
	t.Chdir(filepath.Join(dir, "maps"))
	for _, path := range []string{"mine.tmx", `..\Maps\MINE.TMX`} {
		if got, err := Open(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("as %s: got %+v, %v", path, got, err)
		}
	}
}

func TestAMapWithoutAFolderOpensNoFile(t *testing.T) {
	dir := project(t)
	t.Chdir(dir)
	for _, source := range []string{"tiles/mine.tsx", filepath.Join(dir, "tiles", "mine.tsx")} {
		file := edited("ackack.tsx", source)
		requireError(t, file, "the file is missing")
		_, _, err := OpenFS(fstest.MapFS{"a.tmx": {Data: []byte(file)}}, "a.tmx")
		if !msg.Of(err).Has("maps.tileset.missing") {
			t.Errorf("dropped with %s: got %v", source, err)
		}
	}
}

func TestOneBrokenMapDoesNotEmptyTheList(t *testing.T) {
	dir := onDisk(t, fstest.MapFS{
		"a.tmx": {Data: []byte("<map>")}, "B side.TMX": {Data: []byte(edited())}, "c.json": {Data: []byte(sampleJSON())},
		"d.tmx/within": {}, "tiles.json": {Data: []byte(`{"type":"tileset"}`)}, "._a.tmx": {}, "notes.txt": {},
	})
	var got []string
	for _, e := range ListFolder(dir) {
		got = append(got, e.Name+":"+e.Title)
		if (e.Err == nil) != (e.Players == 2) {
			t.Errorf("got %+v", e)
		}
	}
	if want := []string{"B side.TMX:Höhe", "a.tmx:", "c.json:Höhe", "d.tmx:"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, name := range []string{"b-side", "c.json", "HÖHE"} {
		if m, _, err := Find(Generate, name, dir); err != nil || m.Name != "Höhe" {
			t.Errorf("finding %s: %v", name, err)
		}
	}
	if list := ListFolder(filepath.Join(dir, "absent")); list != nil {
		t.Errorf("a folder that is not there has %v", list)
	}
}
