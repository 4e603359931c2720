// Package cli is the command line. It needs no display: whatever wants a window
// is described in a [launch.Options], and handed to the function that main supplies.
//
// Every command ends in a report, printed as text or with --json as one object,
// and an exit status: 0 done, 1 failed, 2 wrong usage.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
)

// command is one thing that the program can be asked to do.
type command struct {
	name string // its words, such as "bench net"; none for the game itself
	// args name its arguments; an optional one is in brackets.
	args    []string
	summary string // one line, for the list of commands
	details string // for its own help
	example string
	// bind declares the command's flags, and returns what to do once they are parsed.
	bind func(*flag.FlagSet) action
}

// action performs a command. It may return a report together with an error.
type action func(ctx context.Context, e *env, args []string) (report, error)

func commands() []command {
	if runtime.GOOS == "js" { // what no link can ask for stays out of the download
		return []command{gameCommand(), hostCommand(), joinCommand(), benchGroup(), benchBattle()}
	}
	playing := []command{gameCommand(), matchCommand(), hostCommand(), joinCommand(), gamesCommand()}
	return slices.Concat(playing, serveCommands(), replayCommands(), desyncCommands(), mapCommands(), rulesCommands(), benchCommands())
}

// env is what every command may use.
type env struct {
	window  launch.Window
	log     io.Writer // for progress: standard error
	json    bool
	profile string // where the CPU profile goes
	dataDir string // empty for the user's own
	reports map[*desync.Incident]savedReports
}

// progress prints one line that is no part of the report.
func (e *env) progress(format string, args ...any) {
	_, _ = fmt.Fprintf(e.log, format+"\n", args...) // there is nowhere to report a failure
}

// usageError is a mistake in the command line itself.
type usageError struct{ error }

// toldError has been printed already.
type toldError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs a command line, without the program's name, and returns its exit
// status. In a browser the page's query string stands in for it.
func Main(args []string, window launch.Window) int {
	ctx, stop := interruptible()
	defer stop()
	return run(ctx, platformArgs(args), window, os.Stdout, os.Stderr)
}

func run(ctx context.Context, args []string, window launch.Window, stdout, stderr io.Writer) int {
	e := &env{window: window, log: stderr}
	c, rest, err := find(args)
	var result report
	if err == nil {
		result, err = c.run(ctx, e, rest)
	}
	if errors.Is(err, flag.ErrHelp) {
		_, err = io.WriteString(stdout, c.help())
	}

	if err != nil && !e.json {
		// Parsing may have stopped short of the flag.
		e.json = slices.Contains(args, "--json")
	}
	if err != nil && e.json {
		result = append(result, field{"error", err.Error()})
	}
	err = errors.Join(err, result.print(stdout, e.json))
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(toldError)):
		return 1
	case errors.As(err, new(usageError)):
		e.progress("ackack: %s (see \"%s --help\")", oneLine(err), c.title())
		return 2
	default:
		e.progress("ackack: %s", oneLine(err))
		return 1
	}
}

func oneLine(err error) string { return strings.ReplaceAll(err.Error(), "\n", "; ") }

// find picks the command that the first words name, wherever they stand among
// the flags, and returns the rest.
func find(args []string) (command, []string, error) {
	all := commands()
	c, rest := all[0], []string(nil)
	for i := 0; i < len(args); i++ {
		arg := args[i]
		words := strings.TrimSpace(c.name + " " + arg)
		named := slices.IndexFunc(all, func(c command) bool { return c.name == words })
		switch {
		case arg == "help" && c.name == "":
			rest = append(rest, "--help")
		case arg == "--":
			return c, append(rest, args[i:]...), nil
		case strings.HasPrefix(arg, "-"):
			rest = append(rest, arg)
			if takesValue(all, arg) && i+1 < len(args) {
				i++
				rest = append(rest, args[i])
			}
		case named > 0:
			c = all[named]
		case c.bind == nil:
			return c, nil, usagef("there is no command %q", words)
		default:
			return c, append(rest, args[i:]...), nil
		}
	}
	return c, rest, nil
}

// takesValue reports whether some command knows arg as a flag whose value follows it.
func takesValue(all []command, arg string) bool {
	return slices.ContainsFunc(all, func(c command) bool {
		flags, _ := c.flags(new(env))
		f := flags.Lookup(strings.TrimLeft(arg, "-"))
		return f != nil && !isSwitch(f)
	})
}

func isSwitch(f *flag.Flag) bool {
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && b.IsBoolFlag()
}

// flags returns the command's flags, and its action. A group has no action.
func (c command) flags(e *env) (*flag.FlagSet, action) {
	flags := flag.NewFlagSet(c.title(), flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&e.json, "json", false, "print the result as one JSON object")
	flags.StringVar(&e.dataDir, "data-dir", "", "keep settings, records and reports in `DIR`, instead of the user's folder")
	flags.StringVar(&e.profile, "cpu-profile", "", "write a profile for 'go tool pprof' to `FILE`")
	if c.bind == nil {
		return flags, nil
	}
	return flags, c.bind(flags)
}

func (c command) run(ctx context.Context, e *env, words []string) (report, error) {
	flags, act := c.flags(e)
	args, err := parse(flags, words)
	required := len(slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return arg[0] == '[' }))
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil, err
	case err != nil:
		return nil, usagef("%s", flagError.Replace(err.Error()))
	case act == nil:
		return nil, usagef("%q needs the name of one of its commands", c.name)
	case len(args) < required:
		return nil, usagef("%s is missing", c.args[len(args)])
	case len(args) > len(c.args) && c.name == "":
		return nil, usagef("there is no command %q", args[0])
	case len(args) > len(c.args):
		return nil, usagef("unexpected argument %q", args[len(c.args)])
	}
	return profiled(e.profile, func() (report, error) { return act(ctx, e, args) })
}

// flagError rewords the flag package's messages, which spell flags with one dash.
var flagError = strings.NewReplacer(
	"flag provided but not defined: -", "there is no flag --",
	"flag needs an argument: -", "a value must follow --",
	" for flag -", " for --",
	"parse error", "it is not a whole number in range",
)

// parse lets flags stand after arguments too, and returns the arguments.
func parse(flags *flag.FlagSet, words []string) ([]string, error) {
	var args, literal []string
	if i := slices.Index(words, "--"); i >= 0 {
		words, literal = words[:i], words[i+1:]
	}
	for {
		if err := flags.Parse(words); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(args, literal...), nil
		}
		args, words = append(args, flags.Arg(0)), flags.Args()[1:]
	}
}
