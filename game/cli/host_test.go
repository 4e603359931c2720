package cli

import (
	"flag"
	"io"
	"strings"
	"testing"
)

func TestALinkOrFlagsSetTheTermsForSpectators(t *testing.T) {
	for query, want := range map[string]string{
		"":                                     "latecomers watch if a player lets them in, 2 minutes behind",
		"&spectator-delay=45":                  "latecomers watch if a player lets them in, 45 seconds behind",
		"&spectators=anyone&spectator-delay=0": "any latecomer may watch, live",
		"&spectators=none":                     "nobody may watch",
		"&no-spectators":                       "nobody may watch",
		"&no-spectators&spectators=ask":        "goes with no other",
		"&spectators=all":                      "none, ask or anyone",
		"&spectator-delay=-1":                  "from 0 to 3600",
	} {
		var h hostFlags
		flags := flag.NewFlagSet("host", flag.ContinueOnError)
		flags.SetOutput(io.Discard)
		h.bind(flags)
		parseErr := flags.Parse(queryArgs("?host"+query, "", "https://hall/")[1:])
		terms, err := h.spectators.terms(flags)
		got := terms.String()
		if parseErr != nil {
			got = parseErr.Error()
		} else if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}
