package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownLink    = regexp.MustCompile(`\]\(([^)#]*)(?:#([^)]*))?\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.+)$`)
	markdownCode    = regexp.MustCompile("(?s)```.*?```")
	notInAnchors    = regexp.MustCompile(`[^\pL\pN _-]`)
	sourcePath      = regexp.MustCompile("`((?:assets|game|maps|net|render|scenes|sim|tools)/[\\w/.-]*\\w)`")
)

// notInSource are what the manual names like a path of the source: a folder that is built, and a standard package.
var notInSource = []string{"assets/web/dist", "net/http"}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return markdownCode.ReplaceAllString(string(text), "")
}

func anchors(text string) (all []string) {
	for _, heading := range markdownHeading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkAndPathInTheManualResolvesAndTheReadmeListsEveryPage(t *testing.T) {
	manual, _ := filepath.Glob("docs/*.md")
	internals, _ := filepath.Glob("docs/internals/*.md")
	if len(manual) == 0 || len(internals) == 0 {
		t.Fatalf("got the pages %q and %q", manual, internals)
	}
	pages := slices.Concat(manual, internals)
	for _, page := range pages {
		if !strings.Contains(prose(t, "README.md"), "]("+filepath.ToSlash(page)+") |") {
			t.Errorf("the README's tables lack %s", page)
		}
	}
	for _, page := range append(pages, "README.md") {
		for _, path := range sourcePath.FindAllStringSubmatch(prose(t, page), -1) {
			if _, err := os.Stat(path[1]); err != nil && !slices.Contains(notInSource, path[1]) {
				t.Errorf("%s: %v", page, err)
			}
		}
		for _, link := range markdownLink.FindAllStringSubmatch(prose(t, page), -1) {
			target, anchor := page, link[2]
			if strings.Contains(link[1], "://") {
				continue
			} else if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}
