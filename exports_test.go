package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// promising are the packages whose exported names later releases must keep.
const promising = "sim/... net/... render/... assets/... maps game/cli"

// calledByLibraries are methods that satisfy the standard library's interfaces.
const calledByLibraries = "String Error ServeHTTP"

// An export is a promise, so it needs a user. Types and their constants are left
// out, since they come with the functions that take them. Names are matched as
// text, which needs no build and covers every platform's files.
func TestWhatIsExportedIsUsedByAnotherPackage(t *testing.T) {
	exports, users := map[string][]string{}, map[string][]string{} // names by folder, and folders by name
	err := filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".go" {
			return err
		}
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		dir := path.Dir(filepath.ToSlash(file))
		for _, name := range mentionedIn(source) {
			users[name] = append(users[name], dir)
		}
		if matches(promising, dir) && !strings.Contains(dir, "internal") && !strings.HasSuffix(file, "_test.go") {
			exports[dir] = append(exports[dir], exportedBy(source)...)
		}
		return nil
	})
	if err != nil || len(exports["net/lockstep"]) == 0 {
		t.Fatalf("found no exports (%v)", err)
	}
	for dir, names := range exports {
		for _, name := range names {
			if !matches(calledByLibraries, name) && !slices.ContainsFunc(users[name], func(user string) bool { return user != dir }) {
				t.Errorf("%s exports %s, which no other package uses", dir, name)
			}
		}
	}
}

// mentionedIn lists what follows a dot, or is a key in a literal.
func mentionedIn(source *ast.File) (names []string) {
	for node := range ast.Preorder(source) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			names = append(names, n.Sel.Name)
		case *ast.KeyValueExpr:
			if key, ok := n.Key.(*ast.Ident); ok {
				names = append(names, key.Name)
			}
		}
	}
	return names
}

// exportedBy lists the functions, variables and plain constants, and the methods and fields of exported types.
func exportedBy(source *ast.File) (names []string) {
	add := func(idents ...*ast.Ident) {
		for _, ident := range idents {
			if ident.IsExported() {
				names = append(names, ident.Name)
			}
		}
	}
	ast.Inspect(source, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil || ast.IsExported(receiverOf(n)) {
				add(n.Name)
			}
			return false
		case *ast.GenDecl:
			return n.Tok != token.CONST || n.Specs[0].(*ast.ValueSpec).Type == nil
		case *ast.ValueSpec:
			add(n.Names...)
			return false
		case *ast.TypeSpec:
			return n.Name.IsExported()
		case *ast.Field:
			if n.Tag == nil { // or an encoder uses it
				add(n.Names...)
			}
		}
		return true
	})
	return names
}

func receiverOf(method *ast.FuncDecl) string {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}
