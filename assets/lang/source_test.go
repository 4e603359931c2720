package lang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
)

var (
	placeholder = regexp.MustCompile(`\{\{[^}]*?\.(\w+)[^}]*\}\}`)
	codeLike    = regexp.MustCompile(`^([a-z_]+)(\.[a-z0-9_]+)+$`)
	fileName    = regexp.MustCompile(`\.(toml|bin|json|log|txt|go|js|html|wasm|gz|lock|tmx|tmj|png|ackack|pem|exe|zip)$`)
)

// placeholders returns the sorted names that each entry of the catalogue uses.
func placeholders(t *testing.T) map[string][]string {
	entries := map[string][]string{}
	file, err := i18n.ParseMessageFileBytes(catalogue, "en.toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range file.Messages {
		used := map[string]bool{}
		if entry.One != "" {
			used["Count"] = true
		}
		for _, found := range placeholder.FindAllStringSubmatch(entry.One+entry.Other, -1) {
			used[found[1]] = true
		}
		if used["Count"] && entry.One == "" {
			t.Errorf("%s counts, and has no form for one", entry.ID)
		}
		entries[entry.ID] = slices.Sorted(maps.Keys(used))
	}
	return entries
}

func literal(node ast.Node) string {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, _ := strconv.Unquote(lit.Value)
		return text
	}
	return ""
}

// arguments returns the sorted names that a call gives to the code at index i,
// or false if the source does not show them all.
func arguments(call *ast.CallExpr, i int) (names []string, ok bool) {
	switch types.ExprString(call.Fun) {
	case "msg.Wrap":
		names = append(names, "Cause")
	case "msg.New", "msg.Error", "lang.Text", "widget.Say":
	default:
		return nil, false
	}
	for _, arg := range call.Args[i+1:] {
		maker, isCall := arg.(*ast.CallExpr)
		switch {
		case isCall && types.ExprString(maker.Fun) == "msg.Count":
			names = append(names, "Count")
		case isCall && len(maker.Args) > 0 && literal(maker.Args[0]) != "":
			names = append(names, literal(maker.Args[0]))
		default:
			return nil, false
		}
	}
	slices.Sort(names)
	return names, true
}

// eachNode visits the program's source as text, which covers every platform's files.
func eachNode(t *testing.T, visit func(where token.Position, node ast.Node)) {
	positions := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		for node := range ast.Preorder(source) {
			visit(positions.Position(node.Pos()), node)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheSourceAndTheCatalogueAgree(t *testing.T) {
	entries := placeholders(t)
	unused := maps.Clone(entries)
	sections := map[string]bool{}
	for code := range entries {
		sections[codeLike.ReplaceAllString(code, "$1")] = true
	}
	eachNode(t, func(where token.Position, node ast.Node) {
		text := literal(node)
		delete(unused, text)
		_, known := entries[text]
		if !known && codeLike.MatchString(text) && sections[codeLike.ReplaceAllString(text, "$1")] &&
			!fileName.MatchString(text) {
			t.Errorf("%s: the catalogue lacks %s", where, text)
		}
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return
		}
		i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return codeLike.MatchString(literal(arg)) })
		if i < 0 {
			return
		}
		want, known := entries[literal(call.Args[i])]
		if got, ok := arguments(call, i); ok && (!known || !slices.Equal(got, want)) {
			t.Errorf("%s: %s is given %q; it is in the catalogue: %v, with %q", where, literal(call.Args[i]), got, known, want)
		}
	})
	for code := range unused {
		t.Errorf("nothing says %s", code)
	}
}
