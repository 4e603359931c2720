//go:build !js

package web

import (
	"bytes"
	"cmp"
	_ "embed"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"github.com/ackack-rts/ackack/assets/lang"
)

//go:embed missing.html
var missingSource string

var missingPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(missingSource))
})

// Missing is the page for an address that leads nowhere. It says why, and leads to the site's own page.
type Missing struct {
	Title, Cause string
	// Onward is the text of the link.
	Onward string
	// AsksCode offers a field for a room's code, with Code in it.
	AsksCode bool
	Code     string
}

// ServeHTTP sends it, with the status 404.
func (m Missing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", mediaType(pageFile))
	w.Header().Set("Cache-Control", "no-cache")
	w.WriteHeader(http.StatusNotFound)
	_ = missingPage().Execute(w, struct { // only the client can fail, by leaving
		Missing
		Root string
	}{m, Root(r)})
}

// Root returns the way from a request's address to the site's page.
// It is relative, since a proxy may have taken a prefix off.
func Root(r *http.Request) string {
	depth := max(0, strings.Count(r.URL.EscapedPath(), "/")-1)
	return cmp.Or(strings.Repeat("../", depth), "./")
}

// OfferRooms has the page tell the game that it comes from a room server. Call it before serving.
func (s *Site) OfferRooms() { s.mark("ackack-rooms") }

// OfferGame has the page tell the game that it comes from a player, whose game it can join. Call it before serving.
func (s *Site) OfferGame() {
	s.mark("ackack-game")
	s.missing = Missing{
		Title:  lang.Text("web.mistyped_title"),
		Cause:  lang.Text("web.mistyped_cause"),
		Onward: lang.Text("web.mistyped_onward"),
	}
}

// mark sets the page apart from a static host's, which has no such meta element.
func (s *Site) mark(name string) {
	s.page = sync.OnceValue(func() map[string]file {
		files := pageFiles()
		files[pageFile] = bytes.Replace(files[pageFile], []byte("<title>"), []byte(`<meta name="`+name+`">`+"\n<title>"), 1)
		return stamped(files)
	})
}
