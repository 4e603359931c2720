//go:build !js

package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// command is one thing that the program can be asked to do, or a group of them.
type command struct {
	use      string      // its name, then its arguments; an optional one is in brackets
	help     msg.Message // a summary, details and examples, as the catalogue describes
	flags    []flag
	run      action // nil for a group
	commands []command
}

// usageTemplate is cobra's, with headings from the catalogue, and a group's commands listed in its place.
const usageTemplate = `{{define "commands"}}{{range .Commands}}{{if .IsAvailableCommand}}
{{- if .HasSubCommands}}{{template "commands" .}}{{else}}
  {{rpad .UseLine 30}} {{.Short}}{{end}}{{end}}{{end}}{{end -}}
%s
  {{.UseLine}}
{{if .HasSubCommands}}
%s{{template "commands" .}}
{{end}}
%s
{{.Flags.FlagUsages}}{{with .Example}}
%s
  {{.}}
{{end}}`

// commandLine has cobra choose an action, and set its flags and arguments.
type commandLine struct {
	env         *env
	root        *cobra.Command
	chosen      action
	profilePath string
}

func newCommandLine(e *env) *commandLine {
	l := &commandLine{env: e}
	l.root = &cobra.Command{SilenceErrors: true, SilenceUsage: true}
	l.root.CompletionOptions.HiddenDefaultCmd = true // the game's help tells of it
	l.root.SetOut(e.stdout)
	l.root.SetErr(e.stderr)
	l.root.SetUsageTemplate(fmt.Sprintf(usageTemplate, lang.Text("cli.help.usage"),
		lang.Text("cli.help.commands"), lang.Text("cli.help.flags"), lang.Text("cli.help.examples")))
	l.root.PersistentFlags().BoolP("help", "h", false, lang.Text("cli.flag.help"))
	l.bind(l.root.PersistentFlags(), []flag{
		switchFlag("json", "cli.flag.json", &e.json),
		textFlag("data-dir", "cli.flag.data_dir", &e.dataDir),
		textFlag("cpu-profile", "cli.flag.cpu_profile", &l.profilePath),
	})
	l.define(l.root, rootCommand())
	return l
}

func (l *commandLine) define(cmd *cobra.Command, c command) {
	cmd.Use = c.use
	help, examples, _ := strings.Cut(lang.Message(c.help), "\n\n  ")
	cmd.Short, cmd.Long, _ = strings.Cut(help, "\n\n")
	cmd.Example = examples
	cmd.DisableFlagsInUseLine = true
	cmd.SuggestionsMinimumDistance = 2
	cmd.FParseErrWhitelist.UnknownFlags = c.run == nil // a mistyped command is the cause, not its flags
	cmd.Args = checkArgs
	cmd.Run = func(_ *cobra.Command, args []string) {
		l.chosen = c.run
		l.env.args = args
	}
	l.bind(cmd.Flags(), c.flags)
	for _, member := range c.commands {
		child := new(cobra.Command)
		l.define(child, member)
		cmd.AddCommand(child)
	}
}

func (l *commandLine) bind(set *pflag.FlagSet, flags []flag) {
	for _, f := range flags {
		declare := set.Func
		if f.isSwitch {
			declare = set.BoolFunc
		}
		declare(f.name, lang.Message(f.help), func(text string) error { return l.env.set(f, text) })

		// Cobra takes the word after a flag that it does not know for its value. A switch
		// may stand before its command's name only if the root knows it too.
		if root := l.root.Flags(); f.isSwitch && l.root.Flag(f.name) == nil {
			root.BoolFunc(f.name, "", func(string) error { return unknownFlag(f.name) })
			root.Lookup(f.name).Hidden = true
		}
	}
}

// parse returns the name of the command that args ask for. Its error is a [usageError].
func (l *commandLine) parse(args []string) (name string, err error) {
	l.root.SetArgs(args)
	cmd, err := l.root.ExecuteC()
	if err != nil {
		err = usageError{translate(err)}
	}
	return cmd.CommandPath(), err
}

// translate gives pflag's errors the catalogue's words.
func translate(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return invalid.Unwrap()
	}
	if missing, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return msg.Error("cli.usage.no_value", msg.Text("Flag", missing.GetSpecifiedName()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	switch {
	case !ok:
		return err
	case unknown.GetSpecifiedShortnames() != "":
		return msg.Error("cli.usage.one_dash")
	}
	return unknownFlag(unknown.GetSpecifiedName())
}

func unknownFlag(name string) error { return msg.Error("cli.usage.no_flag", typed("Flag", name)) }

// checkArgs compares the arguments with those that the command's Use names.
func checkArgs(cmd *cobra.Command, args []string) error {
	names := strings.Fields(cmd.Use)[1:]
	isGroup := cmd.HasParent() && cmd.HasSubCommands()
	switch {
	case isGroup && len(args) == 0:
		return msg.Error("cli.usage.group", msg.Text("Name", cmd.Name()))
	case isGroup:
		return suggest(cmd, args[0], msg.Error("cli.usage.no_command", typed("Name", cmd.Name()+" "+args[0])))
	case !cmd.HasParent() && len(args) > 1:
		return suggest(cmd, args[0], msg.Error("cli.usage.no_command", typed("Name", args[0])))
	case !cmd.HasParent() && len(args) == 1 && !looksLikeFile(args[0]):
		return suggest(cmd, args[0], msg.Error("cli.usage.no_command_or_file", typed("Name", args[0])))
	case len(args) > len(names) && !strings.HasSuffix(cmd.Use, "..."):
		return msg.Error("cli.usage.extra_argument", typed("Text", args[len(names)]))
	case len(args) < len(names) && names[len(args)][0] != '[':
		return msg.Error("cli.usage.missing_argument", msg.Text("Name", strings.TrimSuffix(names[len(args)], "...")))
	}
	return nil
}

func suggest(cmd *cobra.Command, word string, err error) error {
	return phrase.Suggest(err, word, cmd.SuggestionsFor(word))
}

// looksLikeFile tells a path from a mistyped command.
func looksLikeFile(arg string) bool {
	_, err := os.Stat(arg)
	return err == nil || strings.ContainsAny(arg, "./"+string(filepath.Separator))
}
