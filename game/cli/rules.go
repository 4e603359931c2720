package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/sim/rules"
)

// rulesCommands are the group and its members.
func rulesCommands() []command {
	return []command{
		{name: "rules", summary: "Writes and checks rules files, which hold every unit.", example: "ackack rules export --out mine.toml\nackack rules check mine.toml"},
		rulesExport(), rulesCheck(),
	}
}

func rulesExport() command {
	return command{
		name:    "rules export",
		summary: "writes the built-in rules, to begin your own from",
		details: "Writes the built-in rules, to change and then play with --rules. It never\nreplaces a file.",
		example: "ackack rules export --out mine.toml",
		bind: func(flags *flag.FlagSet) action {
			out := outFlag(flags, ".toml", "my-units")
			return func(context.Context, *env, []string) (report, error) {
				path := cmp.Or(*out, "my-units.toml")
				if err := writeOut(path, []byte(assets.RulesText()), false); err != nil {
					return nil, err
				}
				return report{{"units", len(assets.Rules().Units)}, {"file", path}}, nil
			}
		},
	}
}

func rulesCheck() command {
	return command{
		name:    "rules check",
		args:    []string{"FILE"},
		summary: "finds the mistakes in a rules file",
		details: "Reads a rules file, and fails at its first mistake. It warns of art that cannot\nbe used and of units that nothing builds, but those do not make it fail.",
		example: "ackack rules check mine.toml",
		bind: func(*flag.FlagSet) action {
			return func(_ context.Context, _ *env, args []string) (report, error) {
				r, err := readRules(args[0])
				if err != nil {
					return nil, err
				}
				return report{{"units", len(r.Units)}, warningsField(lint.Rules(r))}, nil
			}
		},
	}
}

// loadRules reads a rules file and tells its warnings, or without a path returns the built-in rules.
func (e *env) loadRules(path string) (*rules.Rules, error) {
	if path == "" {
		return assets.Rules(), nil
	}
	r, err := readRules(path)
	if err == nil {
		e.warnOf(path, lint.Rules(r))
	}
	return r, err
}

func readRules(path string) (*rules.Rules, error) {
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		// One byte past the limit is enough for Parse to refuse it.
		data, err = io.ReadAll(io.LimitReader(file, rules.MaxFileSize+1))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the rules: %w", err)
	}
	r, err := rules.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}
