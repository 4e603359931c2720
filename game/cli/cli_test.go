//go:build !js

package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
)

type outcome struct {
	status         int
	stdout, stderr string
	launch         *launch.Options // nil if no window was opened
}

func execute(t *testing.T, line string, extra ...string) outcome {
	var o outcome
	var stdout, stderr strings.Builder
	window := func(_ context.Context, l launch.Options) (*realtime.Runner, error) {
		o.launch = &l
		return nil, nil
	}
	o.status = run(t.Context(), append(strings.Fields(line), extra...), window, &stdout, &stderr)
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

func (o outcome) result(t *testing.T, status int) (result map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &result); err != nil || o.status != status {
		t.Fatalf("got %+v (%v), want status %d and one JSON object", o, err, status)
	}
	return result
}

func TestAMatchDependsOnItsSeedAndNotOnWhereFlagsStand(t *testing.T) {
	a := execute(t, "match --seed 3 --max-ticks 100 --json").result(t, 0)
	b := execute(t, "--json --seed 3 match -max-ticks=100 --ai Normal,normal").result(t, 0)
	c := execute(t, "match --seed 4 --max-ticks 100 --json").result(t, 0)
	if !reflect.DeepEqual(a, b) || a["checksum"] == c["checksum"] || a["ticks"] != 100.0 || !reflect.DeepEqual(a["winners"], []any{}) {
		t.Errorf("got %v, %v and %v", a, b, c)
	}
	if text := execute(t, "match --seed 3 --max-ticks 100").stdout; !strings.Contains(text, "checksum  "+a["checksum"].(string)+"\n") {
		t.Errorf("as text: %q", text)
	}
}

func TestMistakesGetOneLineThatNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("bad.tmx", []byte("<map"), 0o600), os.WriteFile("bad.toml", []byte("\n=\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line, want string
		status     int
	}{
		{"hots", `no command or file "hots"`, 2},
		{"hots now", `no command "hots"`, 2},
		{"bench", "needs the name", 2},
		{"bench nets", `no command "bench nets"`, 2},
		{"match --speed 2", "no flag --speed", 2},
		{"match --seed", "a value must follow --seed", 2},
		{"match --seed -1", "whole number", 2},
		{"match --ai hard,brutal", `"brutal"`, 2},
		{"match --ai hard", "2 to 8 seats, not 1", 2},
		{"match --teams 1,2,3", "3 teams for 2 seats", 2},
		{"match --teams 1,1", "one team", 2},
		{"match --teams 0,1", "from 1 to 8", 2},
		{"match now", `unexpected argument "now"`, 2},
		{"host --speed NaN", "from 0.1 to 100", 2},
		{"host --players 8 --ai easy", "not 9", 2},
		{"join", "ADDR:PORT is missing", 2},
		{"join a:b:c", "not an address", 2},
		{"--window 800", "1280x720", 2},
		{"--seed 1", "--seed needs --skirmish", 2},
		{"match --map nowhere", "neither a file nor a built-in map", 1},
		{"match --map twin-fords --ai easy,easy,easy", "room for 2 players, not 3", 1},
		{"--skirmish --max-ticks 9 bad.tmx", "bad.tmx: ", 1},
		{"match --rules none.toml", "cannot read the rules: open none.toml", 1},
	} {
		o := execute(t, c.line)
		if o.status != c.status || !strings.Contains(o.stderr, c.want) || strings.Count(o.stderr, "\n") != 1 || o.stdout != "" || o.launch != nil {
			t.Errorf("%s: got %+v, want status %d and %q", c.line, o, c.status, c.want)
		}
	}
	for line, want := range map[string]string{"bad.tmx": "bad.tmx: ", "--skirmish --rules bad.toml": "bad.toml: line 2", "gone.ackack": "gone.ackack"} {
		o := execute(t, line)
		if o.status != 1 || !strings.Contains(o.stderr, want) || o.launch == nil || o.stderr != "ackack: "+oneLine(o.launch.Fault)+"\n" || o.launch.Skirmish != nil {
			t.Errorf("%s: got %+v, want %q both in one line and in the window", line, o, want)
		}
	}
	if got := execute(t, "match --nope --json").result(t, 2); got["error"] != "there is no flag --nope" {
		t.Errorf("as JSON: %v", got)
	}
}

func TestEveryCommandHasHelpWhoseExamplesParse(t *testing.T) {
	overview := execute(t, "help").stdout
	for _, c := range commands() {
		o := execute(t, c.name+" --help")
		if o.status != 0 || !strings.Contains(o.stdout, "Usage: "+c.title()) || !strings.Contains(overview, c.name) {
			t.Errorf("%s: got %+v", c.title(), o)
		}
		for example := range strings.SplitSeq(c.example, "\n") {
			named, rest, err := find(strings.Fields(example)[1:])
			flags, _ := named.flags(new(env))
			if _, parseErr := parse(flags, rest); err != nil || parseErr != nil || !strings.HasPrefix(named.name, c.name) {
				t.Errorf("%s: %v %v", example, err, parseErr)
			}
		}
	}
}

func TestTheWindowIsToldWhatToOpen(t *testing.T) {
	if l := execute(t, "--data-dir here").launch; l == nil || l.DataDir != "here" || l.Rules == nil || l.Skirmish != nil || l.Connect != nil {
		t.Errorf("the title menu: %+v", l)
	}
	l := execute(t, "--skirmish --ai hard,easy --teams 1,2,2 --speed 2.5 --seed 9 --window 800x600").launch
	s := l.Skirmish.Setup
	if l.Width != 800 || l.Height != 600 || s.Seed != 9 || s.Speed != 250 || len(s.Map.Starts) < 3 || s.Seats[0].Computer || s.Seats[2].Team != 1 {
		t.Errorf("a skirmish: %+v with %+v", l, s.Seats)
	}
}

func TestAQueryStringBecomesACommandLine(t *testing.T) {
	for query, want := range map[string][]string{
		"":                          nil,
		"?utm_source=chat&rules=x":  nil,
		"?&password=a%26b":          {"join", "den:1", "--password=a&b"},
		"?host&no-spectators":       {"host", "--server=https://hall/", "--no-spectators"},
		"?join":                     {"join", "den:1"},
		"?bot=hard&name=A%20--json": {"join", "den:1", "--name=A --json", "--bot=hard", "--json"},
		"?host&players=3&map=x":     {"host", "--server=https://hall/", "--map=x", "--players=3"},
		"?skirmish&ai=easy,easy":    {"--skirmish", "--ai=easy,easy"},
		"?bench=battle&units=2000":  {"bench", "battle", "--json", "--units=2000"},
	} {
		if got := queryArgs(query, "den:1", "https://hall/"); !slices.Equal(got, want) {
			t.Errorf("%q became %q, want %q", query, got, want)
		}
	}
}

// duel plays a bot host against a bot guest on loopback.
func duel(t *testing.T, guestFlags string) (host, guest outcome) {
	dir := t.TempDir()
	log, logWriter := io.Pipe()
	finished := make(chan outcome)
	go func() {
		var stdout strings.Builder
		args := strings.Fields("host --listen 127.0.0.1:0 --bot normal --max-ticks 100 --speed 20 --json --data-dir")
		status := run(t.Context(), append(args, dir), nil, &stdout, logWriter)
		_ = logWriter.Close() // it never fails
		finished <- outcome{status: status, stdout: stdout.String()}
	}()
	first, _ := bufio.NewReader(log).ReadString('\n')
	go io.Copy(io.Discard, log) //nolint:errcheck // only progress is lost
	guest = execute(t, "join "+strings.TrimPrefix(first, "hosting on ")+" --bot easy --json "+guestFlags+" --data-dir", dir)
	return <-finished, guest
}

func TestTwoBotsReportTheSameResult(t *testing.T) {
	host, guest := duel(t, "")
	a, b := host.result(t, 0), guest.result(t, 0)
	if a["ticks"] != 100.0 || b["ticks"] != 100.0 || a["checksum"] != b["checksum"] || a["desyncs"] != 0.0 {
		t.Errorf("got %v and %v", a, b)
	}
	for _, key := range []string{"winners", "recoveries", "drops", "rejoins", "reports", "stall_ms", "command_ms_p95", "sent_bytes_per_s"} {
		if b[key] == nil {
			t.Errorf("the result lacks %q", key)
		}
	}
}

func TestBotsSurviveAnInjectedDesyncAndEachHasBothReports(t *testing.T) {
	host, guest := duel(t, "--inject-desync 30")
	a, b := host.result(t, 0), guest.result(t, 0)
	for _, result := range []map[string]any{a, b} {
		reports := result["reports"].([]any)
		if result["desyncs"] != 1.0 || result["recoveries"] != 1.0 || result["ticks"] != 100.0 || result["checksum"] != a["checksum"] || len(reports) != 2 {
			t.Fatalf("got %v", result)
		}
		if diff := execute(t, "desync diff --json", reports[0].(string), reports[1].(string)).result(t, 0); diff["tick"] != 30.0 || diff["agrees_with"] != "a" {
			t.Errorf("the diff says %v", diff)
		}
	}
}
