package battle

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// reports is what a battle has of its desyncs' reports.
type reports struct {
	newest client.File // that holds everyone's
	stored bool
}

func (r *reports) kept(f client.File, err error) {
	if f.Kind == client.AllReports {
		r.newest, r.stored = f, err == nil
	}
}

// download hands the player of a page the latest reports, whether or not its storage has taken them.
func (r *reports) download() { library.DownloadReport(r.newest.Name, r.newest.Data) }

func (r *reports) whereabouts() string {
	if !r.stored {
		return "Gathering the players' reports"
	}
	return "Saved as reports/" + r.newest.Name
}

// cause is the short form of "desync diff".
func cause(r *client.Reports, tick fixed.Tick) string {
	switch {
	case r.Tick == tick && !r.Finding.IsZero():
		return "What differs: " + lang.Message(r.Finding) + "."
	case r.Gathering:
		return "Looking for the cause in the players' reports."
	}
	return "No report shows what differs this time."
}
