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
