//go:build !js

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/scene"
	"github.com/ackack-rts/ackack/sim/view"
)

func sceneCommand() command {
	var m matchOptions
	var listUnits bool
	return command{
		use: "scene FILE...", help: msg.New("cli.command.scene"),
		flags: []flag{rulesFlag(&m), switchFlag("units", "cli.flag.scene_units", &listUnits)},
		run: func(ctx context.Context, e *env) (report, error) {
			options, err := e.sceneOptions(ctx, m.rulesPath)
			if err != nil {
				return nil, err
			}
			return playScenes(ctx, e, options, listUnits)
		},
	}
}

func (e *env) sceneOptions(ctx context.Context, rulesPath string) (o scenes.Options, err error) {
	o.FindMap = func(name string) (*grid.Map, error) { return e.findMap(ctx, name) }
	if rulesPath != "" {
		o.Rules, err = e.loadRules(rulesPath)
	}
	return o, err
}

// playScenes goes on after a scene that fails or cannot be read.
func playScenes(ctx context.Context, e *env, options scenes.Options, listUnits bool) (report, error) {
	var all table
	var errs []error
	failed := []string{}
	for _, path := range e.args {
		p, err := playScene(ctx, e, path, options)
		if errors.Is(err, errInterrupted) || err != nil && len(e.args) == 1 {
			return nil, err
		}
		if err != nil {
			e.printError(err)
			all.add(report{{"file", path}, {"error", lang.Error(err)}}, lang.Text("cli.scene.unread", typed("Path", path)))
			failed, errs = append(failed, lang.Error(err)), append(errs, err)
			continue
		}
		result := p.report()
		all.add(result, p.summary())
		for _, failure := range p.failures() {
			err := datafile.InFile(path, failure.Err())
			e.printError(err)
			failed, errs = append(failed, lang.Error(err)), append(errs, err)
		}
		if listUnits {
			all.rows = append(all.rows, p.units(true).rows...)
		}
	}
	result := report{{"scenes", all}, {"failed", failed}}
	switch {
	case !e.json:
		result = result[:1]
	case len(e.args) == 1:
		result = all.items[0].(report)
	}
	if len(errs) > 0 {
		return result, printedError{msg.Error("cli.scene.failures", msg.Count(len(errs)))}
	}
	return result, nil
}

// playedScene is a scene at its end.
type playedScene struct {
	path  string
	scene *scene.Scene
	run   *scene.Run
	frame view.Frame
}

// stageScene opens a scene, and prints its warnings.
func (e *env) stageScene(path string, options scenes.Options) (*scene.Scene, *scene.Run, error) {
	s, err := scenes.Open(path, options)
	if err != nil {
		return nil, nil, err
	}
	e.printWarnings(path, s.Warnings)
	run, err := scene.Stage(s)
	return s, run, datafile.InFile(path, err)
}

// prepareScene has the window play a scene. It is staged here too, so that a mistake reaches the terminal.
func (g *gameOptions) prepareScene(ctx context.Context, e *env, path string) error {
	if err := e.refuse("cli.usage.not_with_scene", "skirmish", "map", "ai", "teams", "seed", "max-ticks"); err != nil {
		return err
	}
	options, err := e.sceneOptions(ctx, g.match.rulesPath)
	if err != nil {
		return err
	}
	s, _, err := e.stageScene(path, options)
	if err != nil {
		return err
	}
	config, err := client.PlayScene(filepath.Base(path), s)
	config.Setup.Speed = g.match.speed
	g.window.Rules, g.window.Skirmish = cmp.Or(options.Rules, assets.Rules()), &config
	return datafile.InFile(path, err)
}

func playScene(ctx context.Context, e *env, path string, options scenes.Options) (*playedScene, error) {
	s, run, err := e.stageScene(path, options)
	if err != nil {
		return nil, err
	}
	game := play.Game{World: run.World, Director: run}
	for !run.Over() {
		if ctx.Err() != nil {
			return nil, errInterrupted
		}
		game.Step()
	}
	p := &playedScene{path: path, scene: s, run: run}
	run.World.Frame(view.Everyone, &p.frame)
	return p, nil
}

func (p *playedScene) failures() (failures []msg.Message) {
	for _, v := range p.run.Verdicts() {
		if !v.Held {
			failures = append(failures, v.Message())
		}
	}
	return failures
}

func (p *playedScene) summary() string {
	var code msg.Code = "cli.scene.passed"
	failures := len(p.failures())
	if failures > 0 {
		code = "cli.scene.failed"
	}
	total := len(p.run.Verdicts())
	return lang.Text(code, typed("Path", p.path), msg.Int("Held", total-failures), msg.Count(total))
}

func (p *playedScene) report() report {
	var failed table
	for _, failure := range p.failures() {
		failed.add(lang.Message(failure), "")
	}
	var snapshot codec.Snapshot
	p.run.World.Capture(&snapshot)
	return report{
		{"file", p.path}, {"ticks", p.frame.Tick}, {"checksum", snapshot.Sum().String()},
		{"failed", failed}, {"units", p.units(true)}, {"unfinished", p.units(false)},
	}
}

// sceneUnit is a unit at the end of a scene, as scripts get it.
type sceneUnit struct {
	Name   string     `json:"name"`
	Seat   int        `json:"seat"`
	Type   string     `json:"type"`
	At     [2]float64 `json:"at"`
	Health int32      `json:"health"`
}

// units lists the living units, or those that are still being built.
func (p *playedScene) units(living bool) (list table) {
	for i := range p.frame.Units {
		u := &p.frame.Units[i]
		if scene.Living(u) != living {
			continue
		}
		at := [2]float64{inCells(u.Pos.X), inCells(u.Pos.Y)}
		item := sceneUnit{p.run.Cast.Name(u.ID), int(u.Owner), p.scene.Rules.Type(u.Type).Key, at, u.Health}
		list.add(item, fmt.Sprintf("  %s\t%d\t%s\t[%.2f, %.2f]\t%d",
			phrase.Printable(item.Name), item.Seat, item.Type, at[0], at[1], item.Health))
	}
	return list
}

// inCells keeps four decimals, which tell any two distances apart.
func inCells(d fixed.Dist) float64 { return math.Round(float64(d)/float64(fixed.Cell)*1e4) / 1e4 }
