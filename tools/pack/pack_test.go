//go:build !js

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/ackack-rts/ackack/game/cli"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// listing has a line for each entry of an archive.
func listing(f format, archive []byte) (lines []string) {
	add := func(name string, info fs.FileInfo, content io.Reader) {
		date := info.ModTime().UTC().Format(time.DateTime)
		lines = append(lines, fmt.Sprintf("%v %s %s %s", info.Mode(), date, name, must(io.ReadAll(content))))
	}
	if f.extension == ".zip" {
		for _, entry := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
			add(entry.Name, entry.FileInfo(), must(entry.Open()))
		}
		return lines
	}
	r := tar.NewReader(must(gzip.NewReader(bytes.NewReader(archive))))
	for entry, err := r.Next(); err == nil; entry, err = r.Next() {
		add(entry.Name, entry.FileInfo(), r)
	}
	return lines
}

func TestAnArchiveKeepsModesAndDependsOnNothingButItsFiles(t *testing.T) {
	date := time.Date(2030, time.May, 6, 7, 8, 10, 0, time.UTC)
	files := under("top", []file{{"é.txt", []byte("text"), false}, {"bin/run", []byte("code"), true}})
	want := []string{
		"drwxr-xr-x 2030-05-06 07:08:10 top/ ",
		"drwxr-xr-x 2030-05-06 07:08:10 top/bin/ ",
		"-rwxr-xr-x 2030-05-06 07:08:10 top/bin/run code",
		"-rw-r--r-- 2030-05-06 07:08:10 top/é.txt text",
	}
	for _, f := range []format{zipFormat, tarFormat} {
		archive := must(f.pack(files, date))
		if got := listing(f, archive); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", f.extension, got, want)
		}
		other := must(f.pack([]file{files[1], files[0]}, date.In(time.FixedZone("", 20700))))
		if !bytes.Equal(archive, other) {
			t.Errorf("%s depends on the files' order or the time zone", f.extension)
		}
	}
}

func TestChecksumsCoverThePackagesThatAreThere(t *testing.T) {
	dir, web := t.TempDir(), must(choose([]string{"web"}))[0].archive()
	for _, name := range []string{web, "other.zip"} {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte("abc"), 0o600))
	}
	must(0, writeChecksums(dir))
	want := "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  " + web + "\n"
	if got := string(must(os.ReadFile(filepath.Join(dir, "SHA256SUMS")))); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if _, err := choose([]string{"amiga"}); err == nil || !strings.Contains(err.Error(), "linux-arm64") {
		t.Errorf("an unknown target gave %v", err)
	}
}

func TestAUniversalProgramHoldsEachUnchangedOnAPageOfItsOwn(t *testing.T) {
	var programs [][]byte
	for _, cpu := range []macho.Cpu{macho.CpuAmd64, macho.CpuArm64} {
		fields := macho.FileHeader{Magic: macho.Magic64, Cpu: cpu, SubCpu: 3, Type: macho.TypeExec}
		header := must(binary.Append(nil, binary.LittleEndian, fields))
		programs = append(programs, append(header, strings.Repeat(cpu.String(), 5000)...))
	}
	joined := must(universal(programs))
	parts := must(macho.NewFatFile(bytes.NewReader(joined))).Arches
	if len(parts) != 2 {
		t.Fatalf("got %d parts", len(parts))
	}
	for i, part := range parts {
		content := joined[part.Offset:][:part.Size]
		if part.Offset%(16<<10) != 0 || part.Cpu != part.File.Cpu || !bytes.Equal(content, programs[i]) {
			t.Errorf("part %d is wrong: %+v", i, part.FatArchHeader)
		}
	}
}

func TestTheBundleHasWhatItsPropertyListNames(t *testing.T) {
	files := map[string]file{}
	for _, f := range must(bundle(nil, nil)) {
		files[strings.TrimPrefix(f.name, "AckAck.app/Contents/")] = f
	}
	keys := parsePlist(files["Info.plist"].content)
	program := files["MacOS/"+keys["CFBundleExecutable"].Text]
	if !program.executable || keys["CFBundleShortVersionString"].Text != cli.Version {
		t.Errorf("got %q", keys)
	}

	icon := files["Resources/"+keys["CFBundleIconFile"].Text].content
	if string(icon[:4]) != "icns" || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Fatalf("the icon begins with %q", icon[:8])
	}
	var sizes []string
	for rest := icon[8:]; len(rest) > 0; rest = rest[binary.BigEndian.Uint32(rest[4:]):] {
		picture := must(png.Decode(bytes.NewReader(rest[8:])))
		side := picture.Bounds().Dx()
		sizes = append(sizes, fmt.Sprintf("%s:%d", rest[:4], side))
		_, _, _, edge := picture.At(1, side/2).RGBA()
		if _, _, _, middle := picture.At(side/2, side/2).RGBA(); edge != 0 || middle != 0xffff {
			t.Errorf("%s is not solid within a clear margin", rest[:4])
		}
	}
	const want = "ic11:32 ic12:64 ic07:128 ic08:256 ic13:256 ic09:512 ic14:512 ic10:1024"
	if got := strings.Join(sizes, " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWindowsIsGivenTheIconAndTheVersion(t *testing.T) {
	resources, icons := must(windowsResources()), 0
	resources.WalkType(winres.RT_ICON, func(winres.Identifier, uint16, []byte) bool { icons++; return true })
	info := must(version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault)))
	if n := info.FileVersion; icons != 8 || fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]) != cli.Version {
		t.Errorf("got %d icons and the version %v", icons, n)
	}
}

func TestNoticesHoldTheTermsOfWhatIsLinkedAndNoOthers(t *testing.T) {
	root := t.TempDir()
	const names = "LICENSE NOTICE.md LICENSES/MIT.txt used/COPYING used/deep/license.go unused/LICENSE README.md"
	for name := range strings.FieldsSeq(names) {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o750))
		must(0, os.WriteFile(filepath.Join(root, name), []byte("<"+name+">"), 0o600))
	}
	m := module{Path: "example.com/m", Version: "v1.2.3", Dir: root}
	linked := []linkedPackage{{Dir: filepath.Join(root, "used", "deep"), Module: m}, {Dir: root, Module: m}}
	notices := string(must(gatherNotices("", linked)))
	for text, want := range map[string]int{
		"example.com/m v1.2.3: LICENSE\n": 1, "<LICENSE>": 1, "<NOTICE.md>": 1, "<LICENSES/MIT.txt>": 1,
		"<used/COPYING>": 1, "license.go": 0, "unused": 0, "README": 0, root: 0,
	} {
		if got := strings.Count(notices, text); got != want {
			t.Errorf("%q stands %d times, want %d", text, got, want)
		}
	}

	linked = []linkedPackage{{Dir: root, Standard: true}, {Dir: filepath.Join(root, "used"), Standard: true}}
	standard := string(must(gatherNotices(root, linked)))
	if strings.Count(standard, "<LICENSE>") != 1 || !strings.Contains(standard, ": used/COPYING\n") {
		t.Errorf("the standard library's notices are %q", standard)
	}

	m.Dir = t.TempDir()
	_, err := gatherNotices("", []linkedPackage{{Dir: m.Dir, Module: m}})
	if err == nil || !strings.Contains(err.Error(), m.Path) {
		t.Errorf("a module without a licence gave %v", err)
	}
}
