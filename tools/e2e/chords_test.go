//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/web"
)

// Browsers have uses of their own for most of these chords. One that got through
// would take the keyboard to the address bar or to a dialog, and the search would get nothing.
func TestTheUsualChordsStayWithThePage(t *testing.T) {
	const chords = `ctrl+f ctrl+l ctrl+i ctrl+b ctrl+g ctrl+m ctrl+v ctrl+j ctrl+o ctrl+u ctrl+d ctrl+h ctrl+x ctrl+z
		ctrl+period ctrl+slash ctrl+s ctrl+s ctrl+alt+1 alt+shift+d alt+a alt+s alt+d alt+f alt+g alt+h alt+i alt+j
		alt+k alt+l alt+m alt+o alt+p alt+backslash F6`
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	game := must(web.Build(t.Context(), web.FindSource()))
	for name, browse := range windowedBrowsers(t) {
		t.Run(name, func(t *testing.T) {
			p := openFramedPage(t, game, "?skirmish&map=cinder-pit&ai=easy&seed=1", browse)
			p.have(1, "commander")
			p.do("key F9")
			for chord := range strings.FieldsSeq(chords) {
				p.do("keydown", chord)
				p.do("keyup", chord)
			}
			p.do("key F1")
			p.read("Middle drag")
			p.do("type quota")
			p.read("Keep a number of units alive")
		})
	}
}
