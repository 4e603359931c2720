//go:build !js

package server

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxQuoted is how many characters of a mistyped link are shown back.
const maxQuoted = 24

// serveMistyped answers an address that is neither a file's nor exactly a room's.
// It goes by the text alone, never by which rooms exist.
func serveMistyped(w http.ResponseWriter, r *http.Request) {
	// A link that is copied from a sentence brings its punctuation along.
	name := strings.TrimFunc(path.Base(r.URL.Path), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd) })
	if code, ok := signaling.ParseCode(name); ok { // the page must be at the root, since its files are beside it
		w.Header().Set("Location", (&url.URL{Path: web.Root(r) + code, RawQuery: r.URL.RawQuery}).String())
		w.WriteHeader(http.StatusFound)
		return
	}
	page := web.Missing{AsksCode: true, Code: name}
	if letters := []rune(name); len(letters) > maxQuoted {
		name = string(letters[:maxQuoted]) + "…"
		page.Code = ""
	}
	page.Title, page.Onward = lang.Text("server.mistyped_title"), lang.Text("server.mistyped_onward")
	page.Cause = codeFault(name)
	page.ServeHTTP(w, r)
}

// codeFault says why a text is no room's code.
func codeFault(text string) string {
	if text == "" {
		return lang.Text("server.mistyped_empty")
	}
	letters := 0
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			continue
		}
		if _, ok := signaling.ParseCode(strings.Repeat(string(r), 6)); !ok {
			return lang.Text("server.mistyped_letter", msg.Text("Text", text), msg.Text("Letter", string(r)))
		}
		letters++
	}
	return lang.Text("server.mistyped_length", msg.Text("Text", text), msg.Int("Length", letters))
}
