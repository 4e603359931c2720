//go:build !js

package server

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Health is what the route /health tells.
type Health struct {
	Status      string `json:"status"`
	Rooms       int    `json:"rooms"`
	Peers       int    `json:"peers"` // WebSockets
	Connections int    `json:"connections"`
	Allocations int    `json:"allocations"`
	// RelayedBytes are all since the start.
	RelayedBytes int64 `json:"relayed_bytes"`
}

// Health returns how busy the server is.
func (s *Server) Health() Health {
	h := Health{Status: "ok"}
	h.Rooms, h.Peers = s.rooms.Count()
	h.Allocations, h.RelayedBytes = s.relay.Count()
	for _, l := range s.listeners {
		h.Connections += l.Count()
	}
	return h
}

func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET "+signaling.Path, s.rooms)
	routes.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(s.Health()) // only the client can fail, by leaving
	})
	routes.HandleFunc("GET /", s.servePage)
	return routes
}

// servePage gives every code the page, which reads it from its own address. To
// say here which rooms exist would let them be guessed without limit.
func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	if _, isRoom := signaling.ParseCode(strings.TrimPrefix(r.URL.Path, "/")); isRoom {
		r = r.Clone(r.Context())
		r.URL.Path = "/"
	}
	if s.site.Has(r) {
		s.site.ServeHTTP(w, r)
	} else {
		serveMistyped(w, r)
	}
}

func (c *Config) isProxy(ip netip.Addr) bool {
	return slices.ContainsFunc(c.Proxies, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// origin returns the address that a request is from. Each proxy appends whom it heard
// it from, so the last that is no proxy's is the first that a client cannot forge.
func (c *Config) origin(r *http.Request) netip.Addr {
	ip := netlimit.Origin(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		next, err := netip.ParseAddr(strings.TrimSpace(hop))
		if withPort, fault := netip.ParseAddrPort(strings.TrimSpace(hop)); fault == nil {
			next, err = withPort.Addr(), nil
		}
		if err != nil || !c.isProxy(ip) {
			break
		}
		ip = next.Unmap()
	}
	return ip
}

// trusts reports whether a request's page is let in though the Host header is not its own.
func (c *Config) trusts(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	_, site, _ := strings.Cut(origin, "://")
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	ownBehindProxy := site != "" && c.isProxy(netlimit.Origin(r)) && strings.EqualFold(site, forwarded)
	return ownBehindProxy || slices.Contains(c.Origins, origin)
}

// ParseOrigin returns the site of a page's address, as a browser names it.
func ParseOrigin(text string) (string, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || u.Host == "" || strings.Contains(u.Host, "*") || u.Scheme != "http" && u.Scheme != "https" {
		return "", msg.Error("server.bad_origin", msg.Text("Text", strconv.Quote(text)))
	}
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme]), nil
}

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
