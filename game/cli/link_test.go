package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
)

func pageEnv(query string) (*env, url.Values) {
	e := newEnv(nil, io.Discard, io.Discard)
	e.page = page{host: "den:1", server: "https://hall/"}
	values, _ := url.ParseQuery(query)
	return e, values
}

func TestALinkChoosesACommandAndSetsOnlyItsOwnFlags(t *testing.T) {
	for query, want := range map[string]string{
		"":                         "ackack [] [] false",
		"utm_source=chat&rules=x":  "ackack [] [] false",
		"&password=a%26b":          "ackack join [den:1] [password] false",
		"join&server=x&record=x":   "ackack join [den:1] [] false",
		"spectate":                 "ackack join [den:1] [spectate] false",
		"bot=hard&name=A%20--json": "ackack join [den:1] [bot name] true",
		"host&no-spectators":       "ackack host [] [no-spectators server] false",
		"host&players=3&map=x":     "ackack host [] [map players server] false",
		"host&server=a:b:c&from=x": "ackack host [] [server] false",
		"skirmish&ai=easy&rules=x": "ackack [] [ai] false",
		"bench=battle&units=2000":  "ackack bench battle [] [units] true",
	} {
		e, values := pageEnv(query)
		l := e.chooseLink(values)
		err := e.setFromQuery(l.flags, values)
		got := fmt.Sprintf("%s %v %v %v", l.command, e.args, slices.Sorted(maps.Keys(e.given)), e.json)
		if got != want || err != nil {
			t.Errorf("%q: got %q (%v), want %q", query, got, err, want)
		}
	}
}

func TestALinkSetsTheTermsForSpectators(t *testing.T) {
	for query, want := range map[string]string{
		"":                                    "latecomers watch if a player lets them in, 2 minutes behind",
		"spectator-delay=45":                  "latecomers watch if a player lets them in, 45 seconds behind",
		"spectators=anyone&spectator-delay=0": "any latecomer may watch, live",
		"spectators=none":                     "nobody may watch",
		"no-spectators":                       "nobody may watch",
		"no-spectators&spectators=ask":        "goes with no other",
		"spectators=all":                      "none, ask or anyone",
		"spectator-delay=-1":                  "from 0 to 3600",
	} {
		e, values := pageEnv(query)
		h := newHostOptions()
		parseErr := e.setFromQuery(h.flags(), values)
		terms, err := h.spectatorTerms(e)
		if got := cmp.Or(lang.Error(parseErr), lang.Error(err), lang.Message(terms.Message())); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}
