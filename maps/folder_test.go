package maps

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

// templated is the sample with its tileset in another folder, and its objects from templates.
var templated = edited(
	"ackack.tsx", `..\TILES\Mine.tsx`,
	`type="mass"`, `template="../templates/mass.tj"`,
	`type="wreck" x="96" y="64" rotation="-90"><properties><property name="unit" value="tank"/></properties>`, `template="C:\far\away\wreck.tx" x="96" y="64">`,
	`type="start" x="24" y="24"`, `template="../templates/start.tx" x="16" y="16" height="16"`,
)

func project() fstest.MapFS {
	tileset, _ := builtinFiles.ReadFile(builtinTileset)
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"maps/mine.tmx":      templated,
		"maps/wreck.tx":      `<template><tileset firstgid="5" source="../tiles/mine.tsx"/><object gid="15" width="24" height="24" rotation="-90"/></template>`,
		"tiles/mine.tsx":     string(tileset),
		"tiles/marks.tsj":    `{"type":"tileset", "objectalignment":"center", "tiles":[{"id":3, "type":"Mass"}]}`,
		"templates/mass.tj":  `{"type":"template", "tileset":{"firstgid":1, "source":"../tiles/marks.tsj"}, "object":{"gid":4, "width":32, "height":32}}`,
		"templates/start.tx": `<template><object type="start" width="16" height="99"><properties><property name="seat" value="7"/></properties></object></template>`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func onDisk(t *testing.T, files fs.FS) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTemplatesAndTilesetsAreFoundHoweverTheyAreSpelled(t *testing.T) {
	want := mustRead(t, edited())
	if got, _, err := OpenFS(project(), "maps/mine.tmx"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("among dropped files: got %+v, %v", got, err)
	}
	t.Chdir(filepath.Join(onDisk(t, project()), "maps"))
	for _, path := range []string{"mine.tmx", `..\Maps\MINE.TMX`} {
		if got, err := Open(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("as %s: got %+v, %v", path, got, err)
		}
	}
}

func TestAMapWithoutAFolderOpensNoFile(t *testing.T) {
	dir := onDisk(t, project())
	t.Chdir(dir)
	for _, source := range []string{"tiles/mine.tsx", filepath.Join(dir, "tiles", "mine.tsx")} {
		file := []byte(edited("ackack.tsx", source))
		if _, err := Read(file); err == nil || !strings.Contains(err.Error(), "the file is missing") {
			t.Errorf("read with %s: got %v", source, err)
		}
		if _, _, err := OpenFS(fstest.MapFS{"a.tmx": {Data: file}}, "a.tmx"); err == nil || !strings.Contains(err.Error(), "the file is missing") {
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
		if got = append(got, e.Name+":"+e.Title); (e.Err == nil) != (e.Players == 2) {
			t.Errorf("got %+v", e)
		}
	}
	if want := []string{"B side.TMX:Höhe", "a.tmx:", "c.json:Höhe", "d.tmx:"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, name := range []string{"b-side", "c.json", "HÖHE"} {
		if m, _, err := Find(name, dir); err != nil || m.Name != "Höhe" {
			t.Errorf("finding %s: %v", name, err)
		}
	}
	if list := ListFolder(filepath.Join(dir, "absent")); list != nil {
		t.Errorf("a folder that is not there has %v", list)
	}
}
