//go:build !js

package server

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/net/signaling"
)

// maxQuoted is how many characters of a mistyped link are shown back.
const maxQuoted = 24

// serveMistyped answers an address that is neither a file's nor exactly a room's. It goes by the text alone, never by which rooms exist.
func serveMistyped(w http.ResponseWriter, r *http.Request) {
	// A link that is copied from a sentence brings its punctuation along.
	name := strings.TrimFunc(path.Base(r.URL.Path), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if code, ok := signaling.ParseCode(name); ok { // the page must be at the root, since its files are beside it
		w.Header().Set("Location", (&url.URL{Path: web.Root(r) + code, RawQuery: r.URL.RawQuery}).String())
		w.WriteHeader(http.StatusFound)
		return
	}
	page := web.Missing{Title: "This link is mistyped", Onward: "Open the game without a room", AsksCode: true, Code: name}
	if letters := []rune(name); len(letters) > maxQuoted {
		name, page.Code = string(letters[:maxQuoted])+"…", ""
	}
	page.Cause = fmt.Sprintf("It ends in “%s”, where a room's link has a code of six consonants. %s", name, codeFault(name))
	if name == "" {
		page.Cause = "It has no code. A room's link ends in one of six consonants."
	}
	page.ServeHTTP(w, r)
}

// codeFault says why a text is no room's code.
func codeFault(text string) string {
	letters := 0
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			continue
		}
		if _, ok := signaling.ParseCode(strings.Repeat(string(r), 6)); !ok {
			return fmt.Sprintf("No code has “%c” in it.", r)
		}
		letters++
	}
	return fmt.Sprintf("This one has %d.", letters)
}
