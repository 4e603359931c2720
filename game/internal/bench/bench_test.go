package bench

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/maps"
)

const (
	testMap = "type octile\nheight 9\nwidth 12\nmap\n" +
		"............\n............\n............\n" +
		"@@@@@@@@T...\nWWWWWWWWO...\n" +
		"............\n.G.......S..\n............\n............\n"
	testScenario = "version 1\n0\tmy test.map\t12\t9\t0\t0\t0\t8\t23.6569\n0\tmy test.map\t12\t9\t0\t0\t1\t0\t1\n"
)

func TestUnitsDriveACourseHoweverItsFilesWereSaved(t *testing.T) {
	for _, resave := range []func(string) string{
		func(s string) string { return s },
		func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") + "\r\n" },
	} {
		m, err := ReadMap(strings.NewReader(resave(testMap)))
		if err != nil {
			t.Fatal(err)
		}
		problems, err := ReadProblems(strings.NewReader(resave(testScenario)), m)
		if err != nil {
			t.Fatal(err)
		}
		if r, err := Paths(t.Context(), m, problems); err != nil || r.Arrived != 2 || r.RatioMean < 0.9 || r.RatioMax > 1.05 {
			t.Errorf("paths: %+v, %v", r, err)
		}
		if r, err := Crowd(t.Context(), m, problems, 10); err != nil || r.Arrived != 10 {
			t.Errorf("crowd: %+v, %v", r, err)
		}
	}
}

func TestBadCourseFilesNameTheLine(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"type octile", "<html>", "line 1: a map starts"},
		{"width 12", "width 99999", "line 3: the width must be"},
		{"T...", "T..", "line 8: row 3 has 11 cells"},
		{"G", "?", "line 11: '?' is no kind"},
		{"version 1\n", "", "line 1: a scenario starts"},
		{"\t8\t23", "\t3\t23", "line 2: the start or the goal"},
		{"23.6569", "NaN", `line 2: "NaN" is no length`},
	} {
		m, err := ReadMap(strings.NewReader(strings.Replace(testMap, c.old, c.changed, 1)))
		if err == nil {
			_, err = ReadProblems(strings.NewReader(strings.Replace(testScenario, c.old, c.changed, 1)), m)
		}
		if err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestTheBattleIsFoughtAndRepeats(t *testing.T) {
	first, err := Battle(t.Context(), figures.NewBattle(201))
	if err != nil {
		t.Fatal(err)
	}
	second, err := Battle(t.Context(), figures.NewBattle(201))
	if err != nil || first.Checksum != second.Checksum || first.Survivors > 100 || first.Shots < 20*(201-first.Survivors) {
		t.Errorf("%+v, then %+v, %v", first, second, err)
	}
}

func TestALateGameGoesThroughItsWorstMoments(t *testing.T) {
	m, err := maps.ForSeats(2)
	if err != nil {
		t.Fatal(err)
	}
	units := 0
	r, err := LateGame{Map: m, Seed: 1, Minutes: 2, Army: 50, Progress: func(_, n int) { units = n }}.Measure(t.Context())
	if err != nil || r.Units != units || units < 10 || len(r.Moments) != 5 {
		t.Errorf("%+v after %d units, %v", r, units, err)
	}
}
