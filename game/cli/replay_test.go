//go:build !js

package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/ai"
)

// recorded plays a short match into a.ackack, in a new working folder, and returns its result and bytes.
func recorded(t *testing.T) (object, []byte) {
	t.Chdir(t.TempDir())
	result := resultOf(t, "match --ai hard,easy --seed 3 --max-ticks 750 --record a.ackack")
	data, err := os.ReadFile("a.ackack")
	if err != nil {
		t.Fatal(err)
	}
	return result, data
}

func TestARecordIsDescribedVerifiedAndSought(t *testing.T) {
	played, _ := recorded(t)
	info := resultOf(t, "replay info a.ackack")
	info.expect(t, object{"ticks": 750.0, "map": played["map"], "format": 2.0})
	if info["command_bytes"].(float64) < 100 || len(info["players"].([]any)) != 2 || info["commands"].([]any)[1] == 0.0 {
		t.Errorf("got %v", info)
	}
	earlier := resultOf(t, "match --ai hard,easy --seed 3 --max-ticks 633")
	for line, want := range map[string]object{"": played, "--at 750": played, "--at 633": earlier} {
		got := resultOf(t, "replay verify a.ackack "+line)
		got.expect(t, object{"exact": true, "ticks": want["ticks"], "checksum": want["checksum"]})
	}
}

func TestAMatchGoesOnFromItsRecordEvenIntoTheSameFile(t *testing.T) {
	recorded(t)
	want := resultOf(t, "match --ai hard,easy --seed 3 --max-ticks 1300")
	resultOf(t, "match --from a.ackack --record a.ackack --max-ticks 1300").expect(t, want)
	resultOf(t, "replay verify a.ackack").expect(t, object{"checksum": want["checksum"]})
	resultOf(t, "replay info a.ackack.1").expect(t, object{"ticks": 750.0})
}

func TestARecordCarriesItsOwnRules(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "then.toml", strings.ReplaceAll(assets.RulesText(), "\nhealth = ", "\nhealth = 1"))
	then := resultOf(t, "match --rules then.toml --seed 3 --max-ticks 300 --record a.ackack")
	if now := resultOf(t, "match --seed 3 --max-ticks 300"); now["checksum"] == then["checksum"] {
		t.Errorf("the rules made no difference: %v", now)
	}
	resultOf(t, "replay verify a.ackack").expect(t, object{"checksum": then["checksum"]})
}

func TestEveryMatchIsRecordedAndOneThatCannotBeGoesOn(t *testing.T) {
	t.Chdir(t.TempDir())
	resultOf(t, "match --max-ticks 20 --data-dir here")
	if files, _ := filepath.Glob("here/records/bots/*.ackack"); len(files) != 1 {
		t.Errorf("the records are %v", files)
	}
	putFile(t, "file", "")
	for _, line := range []string{"--data-dir file", "--record file/a.ackack", "--record here"} {
		o := execute(t, "match --max-ticks 700 --json "+line)
		if o.result(t, 0)["ticks"] != 700.0 || strings.Count(o.stderr, "not being recorded") != 1 {
			t.Errorf("%s: %+v", line, o)
		}
	}
}

func TestBadRecordsAndRequestsAreNamed(t *testing.T) {
	_, data := recorded(t)
	damaged, newer := slices.Clone(data), slices.Clone(data)
	damaged[len(data)*9/10]++
	newer[9]++
	putFile(t, "cut", data[:len(data)*9/10])
	putFile(t, "damaged", damaged)
	putFile(t, "newer", newer)
	putFile(t, "text.ackack", "hello")
	putFile(t, "empty", "")
	for _, c := range []struct {
		line, want string
		status     int
	}{
		{"replay verify cut", "where it is cut short", 0},
		{"replay info damaged", "where it is damaged", 0},
		{"replay verify damaged", "where it is damaged", 1},
		{"match --from damaged --max-ticks 800", "plays up to 1:", 0},
		{"replay info newer", "newer version", 1},
		{"replay info text.ackack", "not an AckAck record", 1},
		{"text.ackack", "not an AckAck record", 1},
		{"replay verify empty", "empty", 1},
		{"replay verify .", "a folder", 1},
		{"replay info missing", "cannot open missing", 1},
		{"replay verify a.ackack --at 751", "from 0 to 750", 1},
		{"replay verify", "RECORD is missing", 2},
		{"match --from a.ackack --max-ticks 700", "at tick 750 already", 1},
		{"match --from a.ackack --map caldera", "--map does not go with --from", 2},
		{"match --from a.ackack --ai hard", "has 2 seats", 2},
		{"host --from a.ackack --players 3", "has 2 seats", 2},
		{"--skirmish a.ackack", "does not go with a record", 2},
	} {
		execute(t, c.line).expectLine(t, c.status, c.want)
	}
}

func TestARecordOpensInTheWindowWhateverItIsCalled(t *testing.T) {
	_, data := recorded(t)
	putFile(t, "download.bin", data)
	l := execute(t, "download.bin").launch
	if l == nil || l.Recording == nil || l.Recording.Setup.Seats[0].Level != ai.Hard || l.Map != nil {
		t.Errorf("got %+v", l)
	}
}

// asIfRunning makes a copy of the first release's network match, as Bo's game would have noted it so long ago.
func asIfRunning(t *testing.T, name string, stake record.Stake, ago time.Duration) {
	t.Helper()
	old, err := readRecord("match.ackack")
	if err != nil {
		t.Fatal(err)
	}
	header := old.Header
	header.Seat = 1
	w := record.NewWriter(header)
	w.Inherit(old.Record, 200)
	w.Add(record.Fog{Stake: stake, At: time.Now().Add(-ago)})
	w.Flush()
	putFile(t, name, w.Bytes())
}

func TestNoCommandSeesThroughTheFogOfAMatchThatMayStillBeRunning(t *testing.T) {
	amongSamples(t, firstRelease)
	asIfRunning(t, "live", record.Contested, time.Minute)
	asIfRunning(t, "deserted", record.Deserted, time.Minute)
	asIfRunning(t, "old", record.Contested, 25*time.Hour)
	for line, refusal := range map[string]string{
		"match --from live":                "with a person in seat 2",
		"match --from deserted":            "with a person in seat 2",
		"host --from live --players 1":     "only with another person",
		"host --from live --ai easy,easy":  "only with another person",
		"host --from live":                 "",
		"host --from deserted --players 1": "",
		"match --from old --max-ticks 210": "",
		"replay verify live --at 0":        "",
	} {
		o := execute(t, line+" --data-dir here")
		if (o.status == 0) != (refusal == "") || !strings.Contains(o.stderr, refusal) {
			t.Errorf("%s: got %+v, want the refusal %q", line, o, refusal)
		}
	}
	live, old := resultOf(t, "replay info live"), resultOf(t, "replay info old")
	if counts := live["commands"].([]any); counts[0] != nil || counts[1] == nil || live["fog_until"] == "" {
		t.Errorf("the live record has %v", live)
	}
	if slices.Contains(old["commands"].([]any), nil) || old["fog_until"] != "" {
		t.Errorf("the old record has %v", old)
	}
}
