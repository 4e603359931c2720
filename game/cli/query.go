package cli

import (
	"net/url"
	"slices"
	"strings"
)

// queryArgs turns a page's query string into a command line. "skirmish" takes
// the match flags. "join", or any peer flag, joins the host that served the page.
// "host" takes both, and opens a room on the server that did.
// Other parameters are ignored, since chat programs add their own to links.
func queryArgs(query, host, server string) []string {
	values, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // what it could read is enough
	peerFlags := []string{"name", "bot", "inject-desync", "rejoin", "password"}
	matchFlags := []string{"map", "ai", "teams", "seed", "max-ticks", "speed"}
	lobbyFlags := []string{"players", "spectators", "spectator-delay"}
	var args, names []string
	switch {
	case values.Has("bench"):
		args, names = []string{"bench", "battle", "--json"}, []string{"units"}
	case values.Has("skirmish"):
		args, names = []string{"--skirmish"}, matchFlags
	case values.Has("host") && server != "":
		args, names = []string{"host", "--server=" + server}, slices.Concat(matchFlags, peerFlags, lobbyFlags)
		if values.Has("no-spectators") {
			args = append(args, "--no-spectators")
		}
	case values.Has("join") || values.Has("spectate") || slices.ContainsFunc(peerFlags, values.Has):
		args, names = []string{"join", host}, peerFlags
		if values.Has("spectate") {
			args = append(args, "--spectate")
		}
	}
	for _, name := range names {
		if values.Has(name) {
			args = append(args, "--"+name+"="+values.Get(name))
		}
	}
	if values.Has("bot") {
		args = append(args, "--json")
	}
	return args
}
