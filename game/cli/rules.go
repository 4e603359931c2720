//go:build !js

package cli

import (
	"context"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/sim/msg"
)

func rulesExportCommand() command {
	path := "my-units.toml"
	return command{
		use: "export", help: msg.New("cli.command.rules_export"),
		flags: []flag{outFlag("cli.flag.out", &path, ".toml")},
		run: func(context.Context, *env) (report, error) {
			if err := writeOut(path, []byte(assets.RulesText()), false); err != nil {
				return nil, err
			}
			return report{{"units", len(assets.Rules().Units)}, {"file", path}}, nil
		},
	}
}

func checkRules(_ context.Context, e *env) (report, error) {
	r, err := readRules(e.args[0])
	if err != nil {
		return nil, err
	}
	return report{{"units", len(r.Units)}, warningsField(lint.Rules(r))}, nil
}

// warningsField lists what a check finds in a file that works, but not as its author is likely to have meant.
func warningsField(warnings []string) field {
	var list table
	for _, warning := range warnings {
		list.add(warning, lang.Text("cli.warning", msg.Text("Warning", warning)))
	}
	return field{"warnings", list}
}
