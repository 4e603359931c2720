package keymap

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A sentence must get a key's name from [Keyboard.Name], or it is wrong for a player who has changed that key.
func TestNoSentenceNamesAKeyThatCanBeChanged(t *testing.T) {
	named := regexp.MustCompile(`\b(F[2-9]|Backspace|Space|[Pp]ress (Home|Delete|[A-Z]))\b`)
	paths, err := filepath.Glob("../../ui/*/*.go")
	if err != nil || len(paths) == 0 {
		t.Fatal("no sources: ", err)
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			if kind == token.STRING && strings.Contains(text, " ") && named.MatchString(text) {
				t.Errorf("%s: %s", path, text)
			}
		}
	}
}
