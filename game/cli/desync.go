package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
)

// maxListed is how many of the other differences are printed.
const maxListed = 12

func desyncCommands() []command {
	return []command{
		{name: "desync", details: "Looks into the reports of a desync.", example: "ackack desync diff ann.zip bo.zip"},
		{
			name: "desync diff", args: []string{"A", "[B]"}, summary: "compares two peers' reports of a desync",
			details: "Names the first tick, object and field in which two peers' reports differ, and the\n" +
				"first line in which their flow traces do. It simulates that tick again, and says\n" +
				"which side this build agrees with. A file that holds everyone's reports needs no B.",
			example: "ackack desync diff desync-5d1f03aa-tick50-seat0.zip desync-5d1f03aa-tick50-seat1.zip\nackack desync diff desync-5d1f03aa-tick50.zip --json",
			bind:    func(*flag.FlagSet) action { return desyncDiff },
		},
	}
}

func readReports(path string) (*desync.Incident, error) {
	data, err := readAtMost(path, desync.MaxFileSize)
	var in *desync.Incident
	if err == nil {
		in, err = desync.Read(data)
	}
	if inPath := new(fs.PathError); errors.As(err, &inPath) && inPath.Path == path {
		err = inPath.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return in, nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%w: it is over the limit of %d MB", desync.ErrNotReport, limit>>20)
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, tooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}

// readSides picks the two reports to compare: two that differ, if the files have any.
func readSides(paths []string) (m *desync.Match, a, b *desync.Report, err error) {
	first, err := readReports(paths[0])
	if err != nil {
		return nil, nil, nil, err
	}
	if len(paths) == 1 {
		if a, b = first.Sides(); b == nil {
			err = fmt.Errorf("%s holds only the report of %s; name another player's too", paths[0], first.Match.Name(a.Seat))
		}
		return first.Match, a, b, err
	}
	second, err := readReports(paths[1])
	if err == nil {
		err = desync.Belong(first, second)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	for _, a = range first.Reports {
		for _, b = range second.Reports {
			if !a.State.Equal(&b.State) {
				return first.Match, a, b, nil
			}
		}
	}
	return first.Match, first.Reports[0], b, nil
}

func desyncDiff(_ context.Context, _ *env, args []string) (report, error) {
	m, a, b, err := readSides(args)
	if err != nil {
		return nil, err
	}
	f, err := desync.Compare(m, a, b)
	if err != nil {
		return nil, err
	}
	var first desync.Difference
	others := lines{}
	for i, d := range f.Differences {
		switch {
		case i == 0:
			first = d
		case i <= maxListed:
			others = append(others, fmt.Sprintf("%s: %s is %s against %s", d.Entity, d.Field, d.Values[0], d.Values[1]))
		}
	}
	side := func(r *desync.Report) string { return fmt.Sprintf("%s (seat %d): %s", m.Name(r.Seat), r.Seat, r.Build) }
	result := report{{"a", side(a)}, {"b", side(b)}, {"tick", f.Tick}, {"entity", first.Entity}, {"field", first.Field}}
	// What there is none of is left out.
	for _, optional := range []struct{ key, value string }{
		{"value_a", first.Values[0]}, {"value_b", first.Values[1]}, {"command_a", f.Command[0]}, {"command_b", f.Command[1]},
		{"trace_before", f.Before}, {"trace_a", f.Trace[0]}, {"trace_b", f.Trace[1]},
	} {
		if optional.value != "" {
			result = append(result, field{optional.key, optional.value})
		}
	}
	result = append(result, field{"sections", append([]string{}, f.Sections...)}, field{"differences", len(f.Differences)})
	if len(others) > 0 {
		result = append(result, field{"others", others})
	}
	agrees, verdict := judge(m, a, b, f)
	return append(result, field{"agrees_with", agrees}, field{"verdict", verdict}), nil
}

// judge simulates the tick again, and says what follows from that.
func judge(m *desync.Match, a, b *desync.Report, f *desync.Finding) (agrees string, verdict lines) {
	if len(f.Differences) == 0 {
		verdict = lines{f.Short() + "."}
	} else if f.Trace[0] == "" && f.Command[0] == "" {
		verdict = lines{"The traces are the same, so nothing that they record made the difference."}
	}
	withA, errA := m.Agrees(a)
	withB, errB := m.Agrees(b)
	agreed := func(who string) string {
		return fmt.Sprintf("Simulated again from tick %d, this build agrees with %s.", f.Tick-1, who)
	}
	switch {
	case errA != nil && errB != nil:
		agrees, verdict = "unknown", append(verdict, fmt.Sprintf("The tick cannot be simulated again: %v.", errA))
	case withA && withB:
		agrees, verdict = "both", append(verdict, agreed("both"))
	case withA:
		agrees, verdict = "a", append(verdict, agreed(f.Names[0]))
	case withB:
		agrees, verdict = "b", append(verdict, agreed(f.Names[1]))
	default:
		agrees, verdict = "neither", append(verdict, agreed("neither"))
	}
	if m.Version != match.Version() {
		verdict = append(verdict, fmt.Sprintf("That may mean little: the match ran on %s, and this is %s.", m.Version, match.Version()))
	}
	return agrees, verdict
}

// savedReports is where a match's reports of one desync went, or why they could not.
type savedReports struct {
	desync.Saved
	err error
}

// saveReports saves those incidents that are new, as a running match allows.
func (e *env) saveReports(incidents []*desync.Incident) {
	for _, in := range incidents {
		if _, done := e.reports[in]; !done {
			e.saveReport(in, in.Fogged())
		}
	}
}

// saveLastReports is for a match that has been left. If it has ended, nothing in its reports is a secret any more.
func (e *env) saveLastReports(status match.Status) {
	if status.Phase != match.Over {
		e.saveReports(status.Incidents)
		return
	}
	for _, in := range status.Incidents {
		e.saveReport(in, in)
	}
}

// saveReport saves what may be shown of an incident, and tells what that says.
func (e *env) saveReport(in, shown *desync.Incident) {
	var saved savedReports
	var dir string
	if dir, saved.err = e.reportsDir(); saved.err == nil {
		saved.Saved, saved.err = shown.Save(dir)
	}
	e.progress("what differed at tick %d: %s", in.Tick, shown.Cause())
	if saved.err == nil {
		e.progress("the players' reports are in %s", saved.All)
	}
	if e.reports == nil {
		e.reports = map[*desync.Incident]savedReports{}
	}
	e.reports[in] = saved
}

func (e *env) reportsDir() (string, error) {
	files, _, err := store.Open(e.dataDir)
	if err != nil {
		e.progress("%v", err) // about the settings, and no obstacle here
	}
	dir, err := files.Dir()
	return filepath.Join(dir, "reports"), err
}
