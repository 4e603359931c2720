package battle

import (
	"path/filepath"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// reports saves a match's desync reports and finds their cause, away from the frame.
type reports struct {
	known, wanted []*desync.Incident
	saved         []*desync.Incident // or being saved
	saving        app.Job[savedReports]
	path          string // of the latest file that holds everyone's
	open          bool   // the match has ended, so the reports may show what its fog hid

	explaining app.Job[string]
	explained  *desync.Incident
	finding    string
}

type savedReports struct {
	path string
	err  error
}

// update follows the match's incidents.
func (r *reports) update(a *app.App, status *match.Status) {
	r.known = status.Incidents
	if len(r.known) == 0 {
		return
	}
	if !status.Gathering {
		r.wanted = r.known
	}
	if status.Phase == match.Over && !r.open && !r.saving.Running() {
		r.open, r.saved = true, nil
	}
	r.save(a)
	r.explain(r.known[len(r.known)-1])
}

// flush saves what has come so far, for a player who does not stay for the rest.
func (r *reports) flush(a *app.App) {
	for slices.ContainsFunc(r.known, r.unsaved) {
		r.wanted, r.saving = r.known, app.Job[savedReports]{}
		r.save(a)
	}
}

func (r *reports) unsaved(in *desync.Incident) bool { return !slices.Contains(r.saved, in) }

// shown is what the player may have of an incident.
func (r *reports) shown(in *desync.Incident) *desync.Incident { return kit.If(r.open, in, in.Fogged()) }

// download hands the player of a page the latest reports, whether or not its storage has taken them.
func (r *reports) download(a *app.App) {
	if len(r.known) == 0 {
		return
	}
	in := r.shown(r.known[len(r.known)-1])
	a.Later(func() func() {
		_, err := in.Save("")
		return func() { a.Report("Desync reports", err) }
	})
}

func (r *reports) save(a *app.App) {
	if result, done := r.saving.Poll(); done && !a.Report("Desync reports", result.err) {
		r.path = result.path
	}
	r.saved = slices.DeleteFunc(r.saved, func(in *desync.Incident) bool { return !slices.Contains(r.wanted, in) })
	i := slices.IndexFunc(r.wanted, r.unsaved)
	if i < 0 || r.saving.Running() {
		return
	}
	in := r.shown(r.wanted[i])
	r.saved = append(r.saved, r.wanted[i])
	done := a.Finishing()
	r.saving.Start(func() (result savedReports) {
		defer done()
		result.path, result.err = keepReports(a, in)
		return result
	})
}

// keepReports puts them into the data folder, or in a browser among the records. Any goroutine may call it.
func keepReports(a *app.App, in *desync.Incident) (path string, err error) {
	if desync.Downloads {
		_, all, err := in.Files()
		if err == nil {
			err = a.Library.KeepReport(all.Name, all.Data)
		}
		return all.Name, err
	}
	dir, err := a.Store.Dir()
	if err != nil {
		return "", err
	}
	saved, err := in.Save(filepath.Join(dir, "reports"))
	return saved.All, err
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
		r.explaining.Start(in.Fogged().Cause)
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
