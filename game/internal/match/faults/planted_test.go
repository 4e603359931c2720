//go:build planted

package faults

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestPlantedFaultsAreFound spoils one line of the protocol at a time, and
// requires that some seed fails for the right reason. Each is compiled anew, from
// an overlay, so the product has no switch for them.
func TestPlantedFaultsAreFound(t *testing.T) {
	for _, fault := range []struct{ name, file, sound, spoiled, finding string }{
		{
			"a turn runs without the AckAck", "session.go",
			"s.links[m].confirmed < turn", "s.links[m].held[s.self] < turn",
			"ran different turns|does not go on|faulty one|without cause",
		},
		{
			"a proposer ignores what was accepted", "paxos.go",
			"m != nil && m.accepted > highest", "m != nil && m.accepted < highest", "ran different turns",
		},
		{
			"a ballot forgets what the leaver may have run", "paxos.go",
			"if !d.Fork {", "if d.Leave == 0 {", "ran different turns",
		},
		{
			"half counts as a majority", "epoch.go",
			"2*(s&e.Members).Len() > e.Members.Len()", "2*(s&e.Members).Len() >= e.Members.Len()", "ran different turns",
		},
		{
			"voided bundles are not sealed again", "reconfig.go",
			"s.log.add(s.self, b)", "s.log.add(s.self, wire.Bundle{Quit: b.Quit})", "was lost|without cause",
		},
	} {
		t.Run(fault.name, func(t *testing.T) {
			file := filepath.Join("..", "..", "..", "..", "net", "lockstep", fault.file)
			overlay := "-overlay=" + plant(t, file, fault.sound, fault.spoiled)
			search := exec.CommandContext(t.Context(), "go", "test", "-tags=planted", "-vet=off", overlay, "-run=^TestSearch$")
			search.Env = append(os.Environ(), "FINDING="+fault.finding)
			out, _ := search.CombinedOutput()
			found := regexp.MustCompile(`seed \d+: .*`).Find(out)
			if found == nil {
				t.Fatalf("no seed finds it:\n%s", out)
			}
			t.Logf("%s", found)
		})
	}
}

// plant returns the path of an overlay in which one piece of a file is replaced.
func plant(t *testing.T, file, sound, spoiled string) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := filepath.Abs(file)
	must(err)
	source, err := os.ReadFile(file)
	must(err)
	if strings.Count(string(source), sound) != 1 {
		t.Fatalf("%s does not have %q exactly once", file, sound)
	}
	dir := t.TempDir()
	changed, overlay := filepath.Join(dir, "spoiled.go"), filepath.Join(dir, "overlay.json")
	must(os.WriteFile(changed, []byte(strings.Replace(string(source), sound, spoiled, 1)), 0o600))
	text, err := json.Marshal(map[string]map[string]string{"Replace": {file: changed}})
	must(err)
	must(os.WriteFile(overlay, text, 0o600))
	return overlay
}

// TestSearch is the other half, which runs with a fault planted.
func TestSearch(t *testing.T) {
	finding := os.Getenv("FINDING")
	if finding == "" {
		t.Skip("it is run by TestPlantedFaultsAreFound")
	}
	for seed, err := range NewLab().RunAll(t.Context(), 1, 1000) {
		if err == nil {
			continue
		}
		if verdict, _, _ := strings.Cut(err.Error(), "\n"); regexp.MustCompile(finding).MatchString(verdict) {
			t.Fatalf("seed %d: %s", seed, verdict)
		}
	}
}
