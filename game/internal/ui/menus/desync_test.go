package menus

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/record/library"
)

func TestBothWindowsShowADesyncAndVoteForTheWorldToGoOnWith(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	guest.Control("Ready")
	host.CheckLayout("the host's lobby")
	guest.CheckLayout("the guest's lobby")
	guest.Click("Ready")
	host.Click("Start")
	host.Read("Waiting for Bo The match begins once")
	guest.battle()
	for _, u := range []*user{host, guest} {
		u.Read("The games differ from tick 15 ")
		u.Read("What differs: a field called health, between Ann and Bo.")
		u.Read("Saved as reports/")
		u.CheckLayout("the desync dialog")
		_, name, _ := strings.Cut(strings.Join(u.UI.Texts(), " "), "Saved as ")
		if _, err := os.Stat(filepath.Join(u.Launch.DataDir, strings.Fields(name)[0])); err != nil {
			t.Error(err)
		}
	}
	host.Click("World B/Vote")
	host.Read("Waiting for Bo.")
	guest.Click("World B/Vote")
	host.Read("Back in sync")
	guest.Read("Back in sync")
}

func TestAPlayerCanSaveAndLeaveADesyncAndTheOtherPlaysOn(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	guest.Click("Ready")
	host.Click("Start")
	host.battle()
	guest.Click("Save and leave")
	guest.Control("Skirmish")
	host.Read("Back in sync")
	entries, err := guest.Library.List()
	if !slices.ContainsFunc(entries, func(e library.Entry) bool { return strings.HasSuffix(e.Name, "out of sync") }) {
		t.Errorf("the records are %+v, %v", entries, err)
	}
	if s := host.battle().Status(); s.Outcome.Over || len(s.Away) != 1 {
		t.Errorf("the host has %+v", s)
	}
}
