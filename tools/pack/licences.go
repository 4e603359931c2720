//go:build !js

package main

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/cli"
)

//go:embed files
var texts embed.FS

// text returns a file of the folder "files", with the game's version filled in.
func text(name string) []byte {
	content, err := texts.ReadFile("files/" + name)
	if err != nil {
		panic(err)
	}
	return bytes.ReplaceAll(content, []byte("@VERSION@"), []byte(cli.Version))
}

// licences returns the game's licence, and the notices of all that is linked for those platforms and the browser.
func (b *builder) licences(platforms ...platform) ([]file, error) {
	var linked []linkedPackage
	for _, p := range append(platforms, browser) {
		// The page's file of glyphs comes from a font that the browser build does not link.
		args := []string{"-deps", "-json=ImportPath,Dir,Standard,Module", ".", bitmapFont}
		if p == browser {
			args = append(args, "./game/webworker")
		}
		out, err := b.goTool(p, "list", args...)
		if err != nil {
			return nil, err
		}
		for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
			var pkg linkedPackage
			if err := decoder.Decode(&pkg); err != nil {
				return nil, err
			}
			linked = append(linked, pkg)
		}
	}
	notices, err := gatherNotices(b.tool.Root, linked)
	if err != nil {
		return nil, err
	}
	licence, err := os.ReadFile(filepath.Join(b.source, "docs", "LICENSE.txt"))
	return []file{{name: "LICENSE.txt", content: licence}, {name: "NOTICES.txt", content: notices}}, err
}

// linkedPackage is what "go list" tells of one.
type linkedPackage struct {
	ImportPath, Dir string
	Standard        bool
	Module          module
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

var legalName = regexp.MustCompile(`^(?i:licen[cs]es?|copying|notice|patents)([-.].*)?$`)

// fontTerms are the files, within their modules, that hold the terms of fonts under a name that does not say so.
var fontTerms = map[string]string{
	"golang.org/x/image/font/gofont/goregular": "font/gofont/ttfs/README",
	bitmapFont: "README.md",
}

// bitmapFont has glyphs under the Open Font License, whose text its module lacks.
const bitmapFont = "github.com/hajimehoshi/bitmapfont/v4"

// gatherNotices reprints the terms that stand beside each package, or above it in its module.
// A module without any is an error.
func gatherNotices(goRoot string, linked []linkedPackage) ([]byte, error) {
	terms := map[module][]string{}
	for _, pkg := range linked {
		m := pkg.Module
		if pkg.Standard { // "go list" gives another root for those that Go vendors
			m = module{Path: "Go", Version: runtime.Version(), Dir: goRoot}
		}
		if m.Main {
			continue
		}
		found := termsAbove(pkg.Dir, m.Dir)
		if name, ok := fontTerms[pkg.ImportPath]; ok {
			found = append(found, name)
		}
		terms[m] = append(terms[m], found...)
	}

	out := text("notices.txt")
	section := func(title string, content []byte) {
		rule := strings.Repeat("=", 78)
		out = fmt.Appendf(out, "\n%s\n%s\n%s\n\n%s\n", rule, title, rule, bytes.Trim(content, "\n"))
	}
	for _, m := range slices.SortedFunc(maps.Keys(terms), func(a, b module) int { return cmp.Compare(a.Path, b.Path) }) {
		if len(terms[m]) == 0 {
			return nil, fmt.Errorf("%s is linked, but has no licence in %s", m.Path, m.Dir)
		}
		slices.Sort(terms[m])
		for _, name := range slices.Compact(terms[m]) {
			content, err := os.ReadFile(filepath.Join(m.Dir, name))
			if err != nil {
				return nil, err
			}
			section(fmt.Sprintf("%s %s: %s", m.Path, m.Version, name), content)
		}
		if m.Path == bitmapFont {
			section(m.Path+": its glyphs under the SIL Open Font License", text("open-font-license.txt"))
		}
	}
	return out, nil
}

// termsAbove lists the legal files from dir up to root, by their paths within that. A folder of them counts too.
func termsAbove(dir, root string) (names []string) {
	for at, _ := filepath.Rel(root, dir); ; at = filepath.Dir(at) {
		entries, _ := os.ReadDir(filepath.Join(root, at)) // the compiler has just read it
		for _, entry := range entries {
			name := filepath.ToSlash(filepath.Join(at, entry.Name()))
			if !legalName.MatchString(entry.Name()) || strings.HasSuffix(name, ".go") {
				continue
			}
			if !entry.IsDir() {
				names = append(names, name)
				continue
			}
			inner, _ := os.ReadDir(filepath.Join(root, name))
			for _, each := range inner {
				names = append(names, name+"/"+each.Name())
			}
		}
		if at == "." {
			return names
		}
	}
}
