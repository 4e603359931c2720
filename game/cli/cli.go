// Package cli turns a command line, or in a browser the page's link, into work. It needs no
// display: whatever wants a window is described in [launch.Options], and handed to main's function.
//
// Flags parse their own values into a struct of options, which an action then performs. On the
// desktop cobra feeds them, and in the page the link's query does, so both validate alike.
// Every action ends in a report, printed as text or with --json as one object,
// and an exit status: 0 done, 1 failed, 2 wrong usage.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// action performs a command. It may return a report together with an error.
type action func(context.Context, *env) (report, error)

// env is what every action may use.
type env struct {
	window         launch.Window
	stdout, stderr io.Writer
	page           page

	args    []string        // the arguments that are not flags
	given   map[string]bool // the names of the flags that were set
	json    bool
	dataDir string // empty for the user's own

	reports savedReports
}

func newEnv(window launch.Window, stdout, stderr io.Writer) *env {
	return &env{
		window: window, stdout: stdout, stderr: stderr,
		given: map[string]bool{}, reports: savedReports{each: []string{}, all: []string{}},
	}
}

// progress prints one line that is no part of the report.
func (e *env) progress(line string) { e.logf("%s", line) }

// logf prints a line that only a programmer reads, such as a benchmark's figures.
func (e *env) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(e.stderr, format+"\n", args...) // there is nowhere to report a failure
}

const errInterrupted msg.Code = "cli.interrupted"

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func (u usageError) Message() msg.Message { return msg.Of(u.error) }

// printedError is on standard error already.
type printedError struct{ error }

func (p printedError) Message() msg.Message { return msg.Of(p.error) }

// finish prints how a command, such as "ackack map check", has ended, and returns the exit status.
func (e *env) finish(command string, result report, err error) int {
	if err != nil && e.json {
		result = append(result, field{"error", lang.Error(err)})
	}
	err = errors.Join(err, result.print(e.stdout, e.json))
	switch {
	case err == nil:
		return 0
	case errors.As(err, new(usageError)):
		e.printError(msg.Wrap(err, "cli.see_help", msg.Text("Command", command)))
		return 2
	case !errors.As(err, new(printedError)):
		e.printError(err)
	}
	return 1
}

func (e *env) printError(err error) { e.progress("ackack: " + oneLine(err)) }

func oneLine(err error) string { return strings.ReplaceAll(lang.Error(err), "\n", "; ") }

// typed is an argument for a user's own text, escaped so that the message stays on one line.
func typed(name, text string) msg.Arg { return msg.Text(name, phrase.Printable(text)) }

// Version is the game's number. The packages carry it in their names.
const Version = "1.0.0"

// flag is one option: --name on the command line, and a parameter of that name in a link.
type flag struct {
	name     string
	help     msg.Message // a word in back quotes names the value
	isSwitch bool        // it needs no value
	parse    func(text string) error
}

// set gives a flag its value.
func (e *env) set(f flag, text string) error {
	e.given[f.name] = true
	if err := f.parse(text); err != nil {
		return usageError{msg.Wrap(err, "cli.usage.bad_value", typed("Text", text), msg.Text("Flag", f.name))}
	}
	return nil
}

// refuse returns a usage error if any of the flags was given. The code's placeholder Flag names it.
func (e *env) refuse(code msg.Code, flags ...string) error {
	for _, name := range flags {
		if e.given[name] {
			return usageError{msg.Error(code, msg.Text("Flag", name))}
		}
	}
	return nil
}

// parser reads a flag's value. Its error says what the value should be.
type parser[T any] func(text string) (T, error)

func valueFlag[T any](name string, help msg.Code, target *T, parse parser[T], helpArgs ...msg.Arg) flag {
	return flag{name: name, help: msg.New(help, helpArgs...), parse: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}
}

func textFlag(name string, help msg.Code, target *string, helpArgs ...msg.Arg) flag {
	return valueFlag(name, help, target, func(text string) (string, error) { return text, nil }, helpArgs...)
}

func switchFlag(name string, help msg.Code, target *bool) flag {
	f := valueFlag(name, help, target, func(text string) (bool, error) {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return false, msg.Error("cli.value.not_bool")
		}
		return on, nil
	})
	f.isSwitch = true
	return f
}

// intFlag takes a whole number from low to high. Its help may use Min, Max and Default, which is what target holds.
func intFlag[T ~int | ~int32](name string, help msg.Code, target *T, low, high int) flag {
	parse := func(text string) (T, error) {
		n, err := parseInt(text, low, high)
		return T(n), err
	}
	return valueFlag(name, help, target, parse, msg.Int("Min", low), msg.Int("Max", high), msg.Int("Default", *target))
}

func parseInt(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		return 0, msg.Error("cli.value.not_in_range", typed("Text", text), msg.Int("Min", low), msg.Int("Max", high))
	}
	return n, nil
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, msg.Error("cli.value.not_seed")
	}
	return seed, nil
}

// listOf reads items with commas between them.
func listOf[T any](parse parser[T]) parser[[]T] {
	return func(text string) (items []T, err error) {
		for word := range strings.SplitSeq(text, ",") {
			item, err := parse(word)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
}
