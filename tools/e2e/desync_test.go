//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// answer waits for a command's JSON object.
func answer(t *testing.T, line string) (object map[string]any) {
	t.Helper()
	p := ackack(t, line+" --json")
	await(t, line, p.hasExited)
	if err := json.Unmarshal([]byte(p.stdout.String()), &object); err != nil || !p.cmd.ProcessState.Success() {
		t.Fatalf("%s failed: %v", line, err)
	}
	return object
}

func requireRecovered(t *testing.T, ticks int, results ...result) {
	t.Helper()
	for _, r := range results {
		t.Logf("%+v", r)
		if r.Ticks != ticks || r.Checksum != results[0].Checksum || r.Desyncs != 1 || r.Recoveries != 1 {
			t.Fatalf("want %d ticks, the checksum %s and one recovery", ticks, results[0].Checksum)
		}
	}
}

func TestBotsRecoverFromADesyncOnHostOrGuest(t *testing.T) {
	for _, c := range []struct{ peers, faulty int }{{2, 0}, {2, 1}, {3, 0}, {3, 2}, {8, 0}, {8, 5}} {
		t.Run(fmt.Sprintf("seat %d of %d", c.faulty, c.peers), func(t *testing.T) {
			dir := t.TempDir()
			recordOf := func(i int) string { return filepath.Join(dir, fmt.Sprint(i, ".ackack")) }
			flags := func(i int) string {
				return "--bot normal --json --record " + recordOf(i) + map[bool]string{true: " --inject-desync 40"}[i == c.faulty]
			}
			h, address := host(t, fmt.Sprintf("%s --players %d --max-ticks 120 --speed 4", flags(0), c.peers))
			peers := []*process{h}
			for i := 1; i < c.peers; i++ {
				peers = append(peers, ackack(t, "join "+address+" "+flags(i)))
			}
			var results []result
			for _, p := range peers {
				results = append(results, p.result(0))
			}
			requireRecovered(t, 120, results...)

			for i, r := range results {
				got := answer(t, "replay verify "+recordOf(i))
				if got["exact"] != true || got["checksum"] != r.Checksum || len(r.Reports) != c.peers {
					t.Fatalf("peer %d has the reports %v, and its record says %v", i, r.Reports, got)
				}
			}
			reports, faulty := results[c.peers-1].Reports, results[c.faulty].Seat
			got := answer(t, "desync diff "+reports[faulty]+" "+reports[(faulty+1)%c.peers])
			if got["tick"] != 40.0 || got["entity"] != "commander 0" || got["field"] != "health" || got["agrees_with"] != "b" {
				t.Errorf("the diff says %v", got)
			}
		})
	}
}

// buildWith builds the game with one text of a source file replaced.
func buildWith(t *testing.T, file, old, replacement string) string {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	path, err := filepath.Abs("../../" + file)
	must(err)
	source, err := os.ReadFile(path)
	must(err)
	if !bytes.Contains(source, []byte(old)) {
		t.Fatalf("%s no longer has %q", file, old)
	}
	changed := filepath.Join(dir, "changed.go")
	overlay := filepath.Join(dir, "overlay.json")
	binary := filepath.Join(dir, "ackack")
	must(os.WriteFile(changed, bytes.Replace(source, []byte(old), []byte(replacement), 1), 0o600))
	must(os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, path, changed), 0o600))
	output(t, nil, "go", "build", "-tags", "e2e", "-overlay", overlay, "-o", binary, "../..")
	return binary
}

func TestAFaultInAWeaponsCodeIsTracedToShooterAndTarget(t *testing.T) {
	onlyIfLong(t)
	const hit = "w.hurt(hit.unit, weapon.Damage, by)"
	faulty := buildWith(t, "sim/shot.go", hit, "if s.id%64 == 0 { w.hurt(hit.unit, weapon.Damage+1, by); break }; "+hit)
	h, address := host(t, "--bot hard --ai hard,hard --seed 1 --name Ann --speed 100")
	spawn(t, nil, faulty, "join", address, "--bot", "hard", "--name", "Bo", "--data-dir", t.TempDir())
	got := answer(t, "desync diff "+h.awaitLog(`reports are in (\S+)\n`))
	t.Log(got)

	line := regexp.MustCompile(`^(shot \d+ of \w+ \d+) took (\d+) health from (\w+ \d+)$`)
	a, b := line.FindStringSubmatch(fmt.Sprint(got["trace_a"])), line.FindStringSubmatch(fmt.Sprint(got["trace_b"]))
	if a == nil || b == nil || a[1] != b[1] || a[2] == b[2] || got["entity"] != a[3] || got["agrees_with"] != "a" {
		t.Errorf("the diff does not blame one hit on Bo's side")
	}
}

func TestAWindowVotesWithARealClick(t *testing.T) {
	h, address := host(t, "--bot normal --name Ann --inject-desync 20")
	window := openScreen(t, "join "+address+" --name Bo")
	window.click("Ready")
	window.read("The games differ from tick 20 ")
	window.read("What differs: a field called health")
	window.click("World B/Vote")
	h.awaitLog("back in sync")
	window.read("Back in sync")
}
