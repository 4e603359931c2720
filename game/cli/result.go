package cli

import (
	"cmp"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// resultReport waits until the match is done.
func resultReport(runner *realtime.Runner) report {
	result := runner.Result()
	return report{
		{"ticks", result.Ticks}, {"checksum", result.Checksum.String()}, {"winners", seatNumbers(result.Winners)},
		{"map", runner.Setup().Map.Name}, {"seed", runner.Setup().Seed},
	}
}

// seatNumbers keeps seats from being printed as bytes.
func seatNumbers(seats []order.Seat) []int {
	list := make([]int, len(seats))
	for i, seat := range seats {
		list[i] = int(seat)
	}
	return list
}

// networkReport sums up a match that has been left, and saves the reports of its
// desyncs. Its error says why the match did not come to a proper end.
func networkReport(e *env, runner *realtime.Runner) (report, error) {
	result := runner.Result()
	status := runner.Status()
	err := status.Err
	each, all := []string{}, []string{}
	for _, incident := range status.Incidents {
		if status.Phase == match.Over { // so nothing in a report is secret any more
			e.saveReports(incident, incident)
		} else {
			e.saveFoggedReports(incident)
		}
		saved := e.reports[incident]
		err = cmp.Or(err, saved.err)
		if saved.err == nil {
			each = append(each, saved.Each...)
			all = append(all, saved.All)
		}
	}
	seat := new(runner.Seat())
	if *seat == view.Everyone {
		seat = nil
	}
	return append(resultReport(runner), report{
		{"seat", seat},
		{"desyncs", result.Desyncs}, {"recoveries", result.Recoveries}, {"recovery_ms", result.Recovery.Milliseconds()},
		{"drops", result.Drops}, {"rejoins", result.Rejoins},
		{"reports", each}, {"bug_reports", all},
		{"stall_ms", result.Stalled.Milliseconds()},
		{"command_ms_p95", result.CommandP95.Milliseconds()},
		{"sent_bytes_per_s", result.SentPerSecond},
	}...), err
}

// savedReports is where a match's reports of one desync went, or why they could not.
type savedReports struct {
	desync.Saved
	err error
}

// saveFoggedReports saves what a running match may show of a desync, unless that is done.
func (e *env) saveFoggedReports(incident *desync.Incident) {
	if _, done := e.reports[incident]; !done {
		e.saveReports(incident, incident.Fogged())
	}
}

// saveReports saves what may be shown of a desync, and prints its cause.
func (e *env) saveReports(incident, shown *desync.Incident) {
	files, _, err := store.Open(e.dataDir)
	if err != nil {
		e.progress(lang.Error(err)) // about the settings, and no obstacle here
	}
	e.progress(lang.Text("cli.desync.cause", msg.Int("Tick", incident.Tick), msg.Text("Cause", shown.Cause())))
	var saved desync.Saved
	dir, err := files.Dir()
	if err == nil {
		saved, err = shown.Save(filepath.Join(dir, "reports"))
	}
	if err == nil {
		e.progress(lang.Text("cli.desync.saved", msg.Text("Path", saved.All)))
	}
	e.reports[incident] = savedReports{saved, err}
}
