package battle

import (
	"path/filepath"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/desync"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// reports saves a match's desync reports and finds their cause, away from the frame.
type reports struct {
	known, wanted []*desync.Incident
	saved         []*desync.Incident // or being saved
	saving        app.Job[savedReports]
	path          string // of the latest file that holds everyone's

	explaining app.Job[string]
	explained  *desync.Incident
	finding    string
}

type savedReports struct {
	desync.Saved
	err error
}

// update takes the match's incidents, and whether reports are still on their way.
func (r *reports) update(a *app.App, incidents []*desync.Incident, gathering bool) {
	if r.known = incidents; len(incidents) == 0 {
		return
	}
	if !desync.Downloads && !gathering {
		r.wanted = incidents
	}
	r.save(a)
	r.explain(incidents[len(incidents)-1])
}

// flush saves what has come so far, for a player who does not stay for the rest.
func (r *reports) flush(a *app.App) {
	for !desync.Downloads && slices.ContainsFunc(r.known, r.unsaved) {
		r.wanted, r.saving = r.known, app.Job[savedReports]{}
		r.save(a)
	}
}

func (r *reports) unsaved(in *desync.Incident) bool { return !slices.Contains(r.saved, in) }

// download hands the player the reports that have come, again if need be.
func (r *reports) download() { r.wanted, r.saved = r.known[max(len(r.known)-1, 0):], nil }

func (r *reports) save(a *app.App) {
	if result, done := r.saving.Poll(); done && !a.Report("Desync reports", result.err) {
		r.path = result.All
	}
	r.saved = slices.DeleteFunc(r.saved, func(in *desync.Incident) bool { return !slices.Contains(r.wanted, in) })
	i := slices.IndexFunc(r.wanted, r.unsaved)
	if i < 0 || r.saving.Running() {
		return
	}
	in := r.wanted[i]
	dir, err := a.Store.Dir()
	r.saved = append(r.saved, in)
	r.saving.Start(func() (result savedReports) {
		if result.err = err; err == nil {
			result.Saved, result.err = in.Save(filepath.Join(dir, "reports"))
		}
		return result
	})
}

func (r *reports) explain(in *desync.Incident) {
	if finding, done := r.explaining.Poll(); done {
		r.finding = finding
	}
	if r.explained != nil && r.explained.Tick == in.Tick {
		return
	}
	if a, b := in.Sides(); b != nil && !a.State.Equal(&b.State) {
		r.explained, r.finding = in, ""
		r.explaining.Start(in.Cause)
	}
}

// cause is the short form of "desync diff".
func (r *reports) cause(tick fixed.Tick, gathering bool) string {
	switch explained := r.explained != nil && r.explained.Tick == tick; {
	case explained && r.finding != "":
		return "What differs: " + r.finding + "."
	case explained || gathering:
		return "Looking for the cause in the players' reports."
	}
	return "No report shows what differs this time."
}

func (r *reports) whereabouts() string {
	if r.path == "" {
		return "Gathering the players' reports"
	}
	return "Saved as reports/" + filepath.Base(r.path)
}
