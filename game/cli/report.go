package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// report is a command's result, in the order in which it is printed. Scripts
// depend on its keys.
type report []field

type field struct {
	key   string
	value any // anything that encoding/json takes
}

// lines is a list that has a line for each item, when printed as text.
type lines []string

// table is a list that scripts get as its items, and people as rows, whose cells are parted by tabs.
type table struct {
	items []any
	rows  []string
}

// MarshalJSON gives a list even if there are no items.
func (t table) MarshalJSON() ([]byte, error) { return marshal(append([]any{}, t.items...)) }

// MarshalJSON gives an object that keeps the order of the keys.
func (r report) MarshalJSON() ([]byte, error) {
	members := make([]string, len(r))
	for i, f := range r {
		value, err := marshal(f.value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.key, err)
		}
		members[i] = fmt.Sprintf("%q:%s", f.key, value)
	}
	return fmt.Appendf(nil, "{%s}", strings.Join(members, ",")), nil
}

// marshal is [json.Marshal] without the escapes for HTML.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func (r report) print(out io.Writer, asJSON bool) error {
	if asJSON {
		text, err := marshal(r)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n", text)
		}
		return err
	}
	width := 0
	for _, f := range r {
		width = max(width, len(f.key))
	}
	var text bytes.Buffer
	for _, f := range r {
		switch value := f.value.(type) {
		case table:
			columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
			for _, row := range value.rows {
				_, _ = fmt.Fprintln(columns, row) // a buffer takes all
			}
			_ = columns.Flush()
		case lines:
			fmt.Fprintf(&text, "%-*s  %s\n", width, f.key, strings.Join(value, "\n"+strings.Repeat(" ", width+2)))
		default:
			encoded, err := marshal(value)
			if err != nil {
				return fmt.Errorf("%s: %w", f.key, err)
			}
			fmt.Fprintf(&text, "%-*s  %s\n", width, f.key, bytes.Trim(encoded, `"`))
		}
	}
	_, err := text.WriteTo(out) // writes nothing if empty: a program with a window may have no standard output
	return err
}

// resultReport waits until the match is done.
func resultReport(m client.Match, s *setup.Match) report {
	result := client.Await(m)
	return report{
		{"ticks", result.Ticks}, {"checksum", result.Checksum.String()}, {"winners", seatNumbers(result.Winners)},
		{"map", s.Map.Name}, {"seed", s.Seed},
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
func networkReport(e *env, m client.Match, s *setup.Match) (report, error) {
	for f := range m.Files() {
		e.keepReport(f)
	}
	result, status := client.Await(m), m.Status()
	e.reports.Lock()
	defer e.reports.Unlock()
	seat := &status.Seat
	if *seat == view.Everyone {
		seat = nil
	}
	return append(resultReport(m, s), report{
		{"seat", seat},
		{"desyncs", result.Desyncs}, {"recoveries", result.Recoveries}, {"recovery_ms", result.Recovery.Milliseconds()},
		{"drops", result.Drops}, {"rejoins", result.Rejoins},
		{"reports", e.reports.each}, {"bug_reports", e.reports.all},
		{"stall_ms", result.Stalled.Milliseconds()},
		{"command_ms_p95", result.CommandP95.Milliseconds()},
		{"sent_bytes_per_s", result.SentPerSecond},
	}...), cmp.Or(status.Err.Err(), e.reports.err)
}

// savedReports is where the files of a match's desyncs went, or why one could not.
type savedReports struct {
	sync.Mutex
	each, all []string
	err       error
}

// keepReport stores a desync's file. A page can only download, and a browser asks before it may download several.
func (e *env) keepReport(f client.File) {
	path, err := f.Name, f.Err.Err()
	switch {
	case f.Kind == client.SavedMatch:
		return
	case err != nil:
	case runtime.GOOS != "js":
		files, _, _ := store.Open(e.dataDir) // damaged settings are no obstacle here
		path, err = files.KeepReport(f.Name, f.Data)
	case f.Kind == client.AllReports:
		library.DownloadReport(f.Name, f.Data)
	default:
		return
	}
	e.noteReport(f, path, err)
}

// noteReport remembers where a file went, and prints the cause of its desync.
func (e *env) noteReport(f client.File, path string, err error) {
	r := &e.reports
	r.Lock()
	defer r.Unlock()
	list := &r.each
	if f.Kind == client.AllReports {
		list = &r.all
		e.progress(lang.Text("cli.desync.cause", msg.Int("Tick", f.Tick), msg.Part("Cause", f.Finding)))
	}
	if err != nil {
		r.err = err
		return
	}
	if f.Kind == client.AllReports {
		e.progress(lang.Text("cli.desync.saved", msg.Text("Path", path)))
	}
	if !slices.Contains(*list, path) {
		*list = append(*list, path)
	}
}
