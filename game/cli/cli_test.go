//go:build !js

package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
)

type outcome struct {
	status         int
	stdout, stderr string
	launch         *launch.Options // nil if no window was opened
}

func execute(t *testing.T, line string, extra ...string) outcome {
	var o outcome
	var stdout, stderr strings.Builder
	window := func(_ context.Context, l launch.Options) (client.Match, error) {
		o.launch = &l
		return nil, nil
	}
	o.status = newEnv(window, &stdout, &stderr).runArgs(t.Context(), append(strings.Fields(line), extra...))
	o.stdout, o.stderr = stdout.String(), stderr.String()
	return o
}

// object is a command's result as JSON.
type object map[string]any

func (o outcome) result(t *testing.T, status int) (result object) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &result); err != nil || o.status != status {
		t.Fatalf("got %+v (%v), want status %d and one JSON object", o, err, status)
	}
	return result
}

// resultOf runs a command that must succeed.
func resultOf(t *testing.T, line string, extra ...string) object {
	t.Helper()
	return execute(t, line+" --json", extra...).result(t, 0)
}

func (got object) expect(t *testing.T, want object) {
	t.Helper()
	for key, value := range want {
		if !reflect.DeepEqual(got[key], value) {
			t.Errorf("%s is not %v in %v", key, value, got)
		}
	}
}

// expectLine checks the exit status, and that standard error is one line with that text in it.
func (o outcome) expectLine(t *testing.T, status int, text string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stderr, text) || strings.Count(o.stderr, "\n") != 1 {
		t.Errorf("got %+v, want status %d and one line with %q", o, status, text)
	}
}

func putFile[T string | []byte](t *testing.T, path string, content T) {
	t.Helper()
	if err := writeOut(path, []byte(content), true); err != nil {
		t.Fatal(err)
	}
}

func TestAMatchDependsOnItsSeedAndNotOnWhereFlagsStand(t *testing.T) {
	a := resultOf(t, "match --seed 3 --max-ticks 100")
	a.expect(t, object{"ticks": 100.0, "winners": []any{}})
	execute(t, "--json --seed 3 match --max-ticks=100 --ai Normal,normal").result(t, 0).expect(t, a)
	if b := resultOf(t, "match --seed 4 --max-ticks 100"); a["checksum"] == b["checksum"] {
		t.Errorf("got %v and %v", a, b)
	}
	text := execute(t, "match --seed 3 --max-ticks 100").stdout
	if !strings.Contains(text, "checksum  "+a["checksum"].(string)+"\n") {
		t.Errorf("as text: %q", text)
	}
}

func TestMistakesGetOneLineThatNamesTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	putFile(t, "bad.tmx", "<map")
	putFile(t, "bad.toml", "\n=\n")
	for _, c := range []struct {
		line, want string
		status     int
	}{
		{"hots", `no command or file "hots"; did you mean "host"?`, 2},
		{"hots now", `no command "hots"`, 2},
		{"bench", "needs the name", 2},
		{"bench nets --seeds 1", `no command "bench nets"`, 2},
		{"match --speed 2", "no flag --speed", 2},
		{"match -seed 1", "two dashes", 2},
		{"--spectate", "no flag --spectate", 2},
		{"--spectate join a:b:c", "not an address", 2},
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
		o.expectLine(t, c.status, c.want)
		if o.stdout != "" || o.launch != nil {
			t.Errorf("%s: got %+v", c.line, o)
		}
	}
	for line, want := range map[string]string{
		"bad.tmx": "bad.tmx: ", "--skirmish --rules bad.toml": "bad.toml: line 2", "gone.ackack": "gone.ackack",
	} {
		o := execute(t, line)
		o.expectLine(t, 1, want)
		if o.launch == nil || o.stderr != "ackack: "+oneLine(o.launch.Fault)+"\n" || o.launch.Skirmish != nil {
			t.Errorf("%s: got %+v, want %q in the window too", line, o, want)
		}
	}
	execute(t, "match --nope --json").result(t, 2).expect(t, object{"error": "there is no flag --nope"})
}

func TestEveryCommandHasHelpWhoseExamplesParse(t *testing.T) {
	overview := execute(t, "help").stdout
	newLine := func() *commandLine { return newCommandLine(newEnv(nil, io.Discard, io.Discard)) }
	for queue := []*cobra.Command{newLine().root}; len(queue) > 0; queue = append(queue[1:], queue[0].Commands()...) {
		path := queue[0].CommandPath()
		o := execute(t, strings.TrimPrefix(path, "ackack")+" --help")
		if o.status != 0 || !strings.Contains(o.stdout, "Usage:\n  "+path) || !strings.Contains(overview, path) {
			t.Errorf("%s: got %+v", path, o)
		}
		for example := range strings.SplitSeq(queue[0].Example, "\n") {
			if name, err := newLine().parse(strings.Fields(example)[1:]); err != nil || !strings.HasPrefix(name, path) {
				t.Errorf("%s: got %s, %v", example, name, err)
			}
		}
	}
}

func TestAShellCompletesCommandsAndFlags(t *testing.T) {
	for line, want := range map[string]string{
		"completion bash": "complete -o", "__complete map gen": "generate\t", "__complete join --spec": "--spectate\t",
	} {
		if o := execute(t, line); o.status != 0 || !strings.Contains(o.stdout, want) || o.launch != nil {
			t.Errorf("%s: got %+v, want %q", line, o, want)
		}
	}
}

func TestTheWindowIsToldWhatToOpen(t *testing.T) {
	l := execute(t, "--data-dir here").launch
	if l == nil || l.DataDir != "here" || l.Rules == nil || l.Skirmish != nil || l.Connect != nil {
		t.Errorf("the title menu: %+v", l)
	}
	l = execute(t, "--skirmish --ai hard,easy --teams 1,2,2 --speed 2.5 --seed 9 --window 800x600").launch
	s := l.Skirmish.Setup
	seated := len(s.Map.Starts) >= 3 && !s.Seats[0].Computer && s.Seats[2].Team == 1
	if l.Width != 800 || l.Height != 600 || s.Seed != 9 || s.Speed != 250 || !seated {
		t.Errorf("a skirmish: %+v with %+v", l, s.Seats)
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
		status := newEnv(nil, &stdout, logWriter).runArgs(t.Context(), append(args, dir))
		_ = logWriter.Close() // it never fails
		finished <- outcome{status: status, stdout: stdout.String()}
	}()
	first, _ := bufio.NewReader(log).ReadString('\n')
	go io.Copy(io.Discard, log) //nolint:errcheck // only progress is lost
	address := strings.TrimPrefix(first, "hosting on ")
	guest = execute(t, "join "+address+" --bot easy --json "+guestFlags+" --data-dir", dir)
	return <-finished, guest
}

func TestTwoBotsReportTheSameResult(t *testing.T) {
	host, guest := duel(t, "")
	a, b := host.result(t, 0), guest.result(t, 0)
	for _, result := range []object{a, b} {
		result.expect(t, object{"ticks": 100.0, "checksum": a["checksum"], "desyncs": 0.0})
	}
	const keys = "winners recoveries drops rejoins reports stall_ms command_ms_p95 sent_bytes_per_s"
	for key := range strings.FieldsSeq(keys) {
		if b[key] == nil {
			t.Errorf("the result lacks %q", key)
		}
	}
}

func TestBotsSurviveAnInjectedDesyncAndEachHasBothReports(t *testing.T) {
	host, guest := duel(t, "--inject-desync 30")
	a, b := host.result(t, 0), guest.result(t, 0)
	for _, result := range []object{a, b} {
		result.expect(t, object{"desyncs": 1.0, "recoveries": 1.0, "ticks": 100.0, "checksum": a["checksum"]})
		reports := result["reports"].([]any)
		if len(reports) != 2 {
			t.Fatalf("got %v", result)
		}
		diff := resultOf(t, "desync diff", reports[0].(string), reports[1].(string))
		diff.expect(t, object{"tick": 30.0, "agrees_with": "a"})
	}
}
