package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	module = "github.com/ackack-rts/ackack"
	ebiten = "github.com/hajimehoshi/ebiten/..."
	pion   = "github.com/pion/..."
	data   = "sim/fixed sim/codec sim/rules sim/grid sim/order sim/orderqueue sim/formation " +
		"sim/view sim/msg sim/phrase sim/datafile "
)

// layer is a row of the import table. In patterns, "x/..." is x and all below it.
type layer struct {
	packages string
	mayUse   string // of this module, directly
	mayNot   string // of this module, directly
	never    string // of any module, however indirectly
}

// importTable is the architecture. A package follows every row that names it.
func importTable() []layer {
	const (
		headless = ebiten + " "
		offline  = headless + pion + " net/http "
	)
	return []layer{
		{packages: "sim/...", mayUse: "sim/...", never: offline},
		{packages: "sim/ai/...", mayUse: data + "sim/nav sim/ai/..."},
		{packages: "maps/...", mayUse: data + "sim/nav maps/...", never: offline},
		{packages: "game/scenes", mayUse: data + "sim/scene assets maps", never: offline + "sim/play"},
		{packages: "assets/...", mayUse: data + "assets/...", never: headless + pion},
		{packages: "render/...", mayUse: data + "assets/... render/...", never: pion},
		{packages: "net/...", mayUse: "net/... sim/codec sim/msg sim/phrase", never: headless},
		{packages: passive + " game/internal/match/... game/internal/client/...", never: offline},
		{packages: "game/cli game/webworker game/internal/online game/internal/server/...", never: headless},
		{packages: "game/internal/ui/... game/internal/input/...", mayNot: "game/internal/match/... sim/play game/cli"},
	}
}

// pkg is what go list tells of a package.
type pkg struct {
	ImportPath, Dir, Export string
	GoFiles, Imports, Deps  []string
}

func local(path string) string {
	if path == module {
		return "."
	}
	return strings.TrimPrefix(path, module+"/")
}

func matches(patterns, path string) bool {
	return slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
		root, below := strings.CutSuffix(pattern, "/...")
		return local(path) == root || below && strings.HasPrefix(local(path), root+"/")
	})
}

func list(t *testing.T, env []string, args ...string) (packages []pkg) {
	t.Helper()
	cmd := exec.CommandContext(
		t.Context(),
		"go",
		append([]string{"list", "-json=ImportPath,Dir,Export,GoFiles,Imports,Deps"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p pkg
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

func TestTheArchitectureHolds(t *testing.T) {
	for name, env := range map[string][]string{"native": nil, "js": {"GOOS=js", "GOARCH=wasm"}} {
		t.Run(name, func(t *testing.T) {
			for _, p := range list(t, env, "./...") {
				checkImports(t, p)
			}
			checkPurity(
				t,
				list(
					t,
					env,
					"-export",
					"-deps",
					"./sim/...",
					"./net/lockstep",
					"./net/relay",
					"./net/transfer",
					"./game/internal/online/lobby",
					"./game/internal/match",
				),
			)
		})
	}
}

func checkImports(t *testing.T, p pkg) {
	name := local(p.ImportPath)
	for _, row := range importTable() {
		if !matches(row.packages, p.ImportPath) {
			continue
		}
		for _, imported := range p.Imports {
			listed := row.mayUse == "" || !strings.HasPrefix(imported, module) || matches(row.mayUse, imported)
			if !listed || matches(row.mayNot, imported) {
				t.Errorf("%s may not import %s", name, local(imported))
			}
		}
		if i := slices.IndexFunc(p.Deps, func(dep string) bool { return matches(row.never, dep) }); i >= 0 {
			t.Errorf("%s may not depend on %s", name, p.Deps[i])
		}
	}
}

// passive are the packages that are given the time and the packets.
const passive = "net/lockstep net/relay net/transfer game/internal/online/lobby " +
	"game/internal/match game/internal/match/recovery game/internal/match/audience game/internal/match/history " +
	"net/tokenbucket"

// purePackages are the simulation, and what it may use of this module.
const purePackages = "sim/... sim/phrase"

// pureImports are the libraries that the simulation may use. None reads a clock, a file or chance.
const pureImports = "bytes cmp encoding/binary errors fmt io iter math math/bits slices strconv strings unicode/... " +
	"github.com/zeebo/xxh3 github.com/pelletier/go-toml/v2/unstable golang.org/x/text/... " + purePackages

func checkPurity(t *testing.T, packages []pkg) {
	exports := map[string]string{}
	for _, p := range packages {
		exports[p.ImportPath] = p.Export
	}
	files := token.NewFileSet()
	imports := importer.ForCompiler(
		files,
		"gc",
		func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) },
	)
	for _, p := range packages {
		pure := matches(purePackages, p.ImportPath)
		if !pure && !matches(passive, p.ImportPath) {
			continue
		}
		var sources []*ast.File
		for _, name := range p.GoFiles {
			source, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			sources = append(sources, source)
		}
		for _, fault := range inspect(t, files, imports, sources, pure) {
			t.Error(fault)
		}
	}
}

// inspect lists where a package is not passive or, if it must be pure too, not pure.
func inspect(
	t *testing.T,
	files *token.FileSet,
	imports types.Importer,
	sources []*ast.File,
	pure bool,
) (faults []string) {
	t.Helper()
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}
	if _, err := (&types.Config{Importer: imports}).Check("checked", files, sources, info); err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		ast.Inspect(source, func(node ast.Node) bool {
			fault := activity(info, node)
			if fault == "" && pure {
				fault = impurity(info, sources, node)
			}
			if fault != "" {
				faults = append(faults, fmt.Sprintf("%s: %s", files.Position(node.Pos()), fault))
			}
			return fault == ""
		})
	}
	return faults
}

func activity(info *types.Info, node ast.Node) string {
	switch n := node.(type) {
	case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
		return "goroutine or channel"
	case *ast.ImportSpec:
		if matches("os/... net sync/... math/rand/... crypto/rand syscall/... unsafe", strings.Trim(n.Path.Value, `"`)) {
			return "import of " + n.Path.Value
		}
	case *ast.RangeStmt:
		if _, isMap := info.TypeOf(n.X).Underlying().(*types.Map); isMap {
			return "map iteration"
		}
	case *ast.Ident:
		if f, ok := info.Uses[n].(*types.Func); ok && f.Signature().Recv() == nil && f.Pkg() != nil {
			if f.Pkg().Path() == "time" || f.Pkg().Path() == "fmt" && strings.HasPrefix(f.Name(), "Print") {
				return "clock or output"
			}
		}
	}
	return ""
}

func impurity(info *types.Info, sources []*ast.File, node ast.Node) string {
	switch n := node.(type) {
	case *ast.ImportSpec:
		if !matches(pureImports, strings.Trim(n.Path.Value, `"`)) {
			return "import of " + n.Path.Value
		}
	case *ast.Ident:
		if v, ok := info.Defs[n].(*types.Var); ok && v.Parent() == v.Pkg().Scope() && v.Type().String() != "error" {
			return "global variable"
		}
	case *ast.CallExpr:
		if types.ExprString(n.Fun) == "slices.SortFunc" && !breaksTies(sources, n.Args[1]) {
			return "sort that may leave ties: make it stable, or end a cmp.Or with what is unique"
		}
	}
	if expr, ok := node.(ast.Expr); ok && info.Types[expr].Type != nil {
		if basic, ok := info.Types[expr].Type.Underlying().(*types.Basic); ok &&
			basic.Info()&(types.IsFloat|types.IsComplex) != 0 {
			return "floating point"
		}
	}
	return ""
}

// breaksTies reports whether a comparison, written out or named, has more than one key.
func breaksTies(sources []*ast.File, comparison ast.Expr) (found bool) {
	var body ast.Node = comparison
	for _, source := range sources {
		for _, decl := range source.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Name == types.ExprString(comparison) {
				body = f
			}
		}
	}
	ast.Inspect(body, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		found = found || ok && types.ExprString(call.Fun) == "cmp.Or"
		return !found
	})
	return found
}

func TestEachKindOfImpurityIsNoticed(t *testing.T) {
	for want, code := range map[string]string{
		"floating point":  "func f(n int) int { return int(float64(n) * 0.5) }",
		"map iteration":   "func f(m map[int]int) { for range m {} }",
		"goroutine":       "func f() { go f() }",
		"global variable": "var count int",
		"import of":       `import _ "os"`,
		"leave ties":      `import "slices"; func f(s []int) { slices.SortFunc(s, func(a, b int) int { return a/2 - b/2 }) }`,
	} {
		files := token.NewFileSet()
		source, err := parser.ParseFile(files, "sample.go", "package sample; "+code, 0)
		if err != nil {
			t.Fatal(err)
		}
		faults := inspect(t, files, importer.Default(), []*ast.File{source}, true)
		if len(faults) != 1 || !strings.Contains(faults[0], want) {
			t.Errorf("%s: got %q", code, faults)
		}
	}
}

func TestThePageLeavesOutTheMatchAndWhatOnlyTheDesktopNeeds(t *testing.T) {
	const heavy = pion + " net/http crypto/tls github.com/spf13/cobra sim/play"
	deps := list(t, []string{"GOOS=js", "GOARCH=wasm"}, ".")[0].Deps
	if i := slices.IndexFunc(deps, func(dep string) bool { return matches(heavy, dep) }); i >= 0 {
		t.Errorf("%s would add much to the page's download", deps[i])
	}
}
