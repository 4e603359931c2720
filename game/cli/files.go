package cli

import (
	"context"
	"io"
	"os"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// findMap opens a map by its name or path, looking among the player's own too, and prints its warnings.
func (e *env) findMap(ctx context.Context, name string) (*grid.Map, error) {
	m, warnings, err := bake.FindMap(ctx, name, store.MapsDir(e.dataDir))
	e.printWarnings(name, sentences(warnings))
	return m, err
}

// loadRules reads a rules file and prints its warnings, or without a path returns the built-in rules.
func (e *env) loadRules(path string) (*rules.Rules, error) {
	if path == "" {
		return assets.Rules(), nil
	}
	r, err := readRules(path)
	if err == nil {
		e.printWarnings(path, lint.Rules(r))
	}
	return r, err
}

func (e *env) printWarnings(path string, warnings []string) {
	for _, warning := range warnings {
		e.progress(lang.Text("cli.file.warning", msg.Text("Path", path), msg.Text("Warning", warning)))
	}
}

func sentences(messages []msg.Message) (all []string) {
	for _, m := range messages {
		all = append(all, lang.Message(m))
	}
	return all
}

func readRules(path string) (*rules.Rules, error) {
	data, err := readAtMost(path, rules.MaxFileSize+1) // one byte past the limit is enough for Parse to refuse it
	if err != nil {
		return nil, msg.Wrap(err, "cli.file.no_rules")
	}
	r, err := rules.Parse(data)
	return r, msg.Wrap(err, "cli.file.mistake", msg.Text("Path", path))
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// recordDestination is where the record of a match without a window goes.
func (e *env) recordDestination(path string) *library.Destination {
	return library.Open(e.dataDir).Destination(path, library.Bots, func(err error) {
		e.progress(lang.Text("cli.warning", msg.Text("Warning", oneLine(err))))
	})
}
