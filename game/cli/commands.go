//go:build !js

package cli

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/build"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/msg"
)

// commands is the table of contents. Each has options of its own, so the table is made anew for every run.
func commands() []command {
	return []command{
		matchCommand(),
		hostCommand(),
		joinCommand(),
		{use: "games", help: msg.New("cli.command.games"), run: findGames},
		serveCommand(),
		sceneCommand(),
		group("replay", "cli.command.replay",
			command{use: "info RECORD", help: msg.New("cli.command.replay_info"), run: describeRecord},
			replayVerifyCommand()),
		group("desync", "cli.command.desync",
			command{use: "diff A [B]", help: msg.New("cli.command.desync_diff"), run: diffDesync}),
		group("map", "cli.command.map",
			command{use: "list", help: msg.New("cli.command.map_list"), run: listMaps},
			mapCheckCommand(), mapGenerateCommand(), mapTemplateCommand(), mapPreviewCommand()),
		group("rules", "cli.command.rules",
			rulesExportCommand(),
			command{use: "check FILE", help: msg.New("cli.command.rules_check"), run: checkRules}),
		group("bench", "cli.command.bench",
			battleCommand(),
			command{use: "paths MAP SCEN", help: msg.New("cli.command.bench_paths"), run: benchPaths},
			benchCrowdCommand(), benchLateCommand(), benchFrameCommand(), benchNetCommand()),
	}
}

func group(name string, help msg.Code, members ...command) command {
	return command{use: name + " COMMAND", help: msg.New(help), commands: members}
}

func rootCommand() command {
	g := newGameOptions()
	var version bool
	return command{
		use: "ackack [FILE]", help: msg.New("cli.command.game"),
		flags: append(g.flags(), rulesFlag(&g.match), windowFlag(&g.window), recordFlag(&g.window.RecordPath),
			switchFlag("skirmish", "cli.flag.skirmish", &g.skirmish),
			switchFlag("version", "cli.flag.version", &version)),
		run: func(ctx context.Context, e *env) (report, error) {
			switch {
			case version:
				return versionReport(), nil
			case len(e.args) > 0:
				return g.play(ctx, e, g.prepareFile)
			}
			return g.run(ctx, e)
		},
		commands: commands(),
	}
}

// prepareFile has the window open the scene, the rules, the map or the record that the argument names.
func (g *gameOptions) prepareFile(ctx context.Context, e *env) error {
	path := e.args[0]
	switch {
	case scenes.IsTOML(path) && (e.given["rules"] || scenes.IsScene(maps.Disk{}, path)):
		return g.prepareScene(ctx, e, path)
	case scenes.IsTOML(path):
		g.match.rulesPath = path
		return g.prepare(ctx, e)
	case !isRecord(path):
		g.match.mapName = path
		return g.prepare(ctx, e)
	}
	err := e.refuse("cli.usage.not_with_record", "skirmish", "map")
	if err == nil {
		err = g.prepare(ctx, e)
	}
	if err == nil {
		g.window.RecordingName = filepath.Base(path)
		g.window.Recording, err = readRecord(path)
	}
	return err
}

func versionReport() report {
	browserBuild := "none"
	if web.Embedded() {
		browserBuild = "embedded"
	} else if web.FindSource() != "" {
		browserBuild = "from source"
	}
	return report{
		{"version", Version}, {"commit", build.Commit()},
		{"platform", runtime.GOOS + "/" + runtime.GOARCH}, {"go", runtime.Version()},
		{"browser_build", browserBuild}, {"simulation", sim.Version}, {"protocol", wire.Version},
	}
}

// hostCommand, like joinCommand and rootCommand, adds the flags that a link does not have.
func hostCommand() command {
	h := newHostOptions()
	var from string
	return command{
		use: "host", help: msg.New("cli.command.host"),
		flags: append(h.flags(), rulesFlag(&h.match), windowFlag(&h.window), recordFlag(&h.window.RecordPath),
			textFlag("from", "cli.flag.from", &from),
			textFlag("listen", "cli.flag.host_listen", &h.config.Listen, msg.Int("Port", online.DefaultPort))),
		run: func(ctx context.Context, e *env) (report, error) {
			if e.given["listen"] && h.config.Server != "" {
				return nil, usageError{msg.Error("cli.usage.listen_with_server")}
			}
			if from != "" {
				saved, err := h.match.resumeHosted(ctx, e, from, h.players)
				if err != nil {
					return nil, err
				}
				h.config.Saved = &saved
			}
			return h.run(ctx, e)
		},
	}
}

func joinCommand() command {
	j := new(joinOptions)
	return command{
		use: "join ADDR:PORT", help: msg.New("cli.command.join", msg.Int("Port", online.DefaultPort)),
		flags: append(j.flags(), windowFlag(&j.window), recordFlag(&j.window.RecordPath),
			textFlag("listen", "cli.flag.join_listen", &j.player.Listen),
			valueFlag("server", "cli.flag.join_server", &j.player.Server, signaling.ParseServer)),
		run: j.run,
	}
}

func rulesFlag(m *matchOptions) flag { return textFlag("rules", "cli.flag.rules", &m.rulesPath) }
func recordFlag(path *string) flag   { return textFlag("record", "cli.flag.record", path) }

func windowFlag(window *launch.Options) flag {
	const minSide, maxSide = 240, 16384 // pixels
	return flag{name: "window", help: msg.New("cli.flag.window"), parse: func(text string) error {
		width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
		var badWidth, badHeight error
		window.Width, badWidth = parseInt(width, minSide, maxSide)
		window.Height, badHeight = parseInt(height, minSide, maxSide)
		if badWidth != nil || badHeight != nil {
			return msg.Error("cli.value.not_window", msg.Int("Min", minSide), msg.Int("Max", maxSide))
		}
		return nil
	}}
}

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
	r, err := scenes.ReadRules(maps.Disk{}, e.args[0])
	if err != nil {
		return nil, err
	}
	return report{{"units", len(r.Units)}, warningsField(lint.Rules(r))}, nil
}

// warningsField lists what a check finds in a file that works, but not as its author is likely to have meant.
func warningsField(warnings []msg.Message) field {
	var list table
	for _, warning := range warnings {
		list.add(lang.Message(warning), lang.Text("cli.warning", msg.Part("Warning", warning)))
	}
	return field{"warnings", list}
}

// listenTime lets a question that was lost be asked twice more.
const listenTime = 2500 * time.Millisecond

func findGames(ctx context.Context, e *env) (report, error) {
	finder := online.Find(online.Player{Data: online.OpenData(e.dataDir, "")})
	if finder == nil {
		return nil, errors.ErrUnsupported
	}
	defer finder.Close()
	select {
	case <-time.After(listenTime):
		return report{{"games", gamesTable(finder.Games())}}, nil
	case <-ctx.Done():
		return nil, errInterrupted
	}
}

func (t *table) add(item any, row string) {
	t.items = append(t.items, item)
	t.rows = append(t.rows, row)
}

func gamesTable(found []online.Listing) (games table) {
	for _, g := range found {
		seats := lang.Text("cli.games.seats", msg.Int("Players", g.Players), msg.Int("Seats", g.Seats))
		games.add(report{
			{"name", g.Name}, {"address", g.Address}, {"map", g.Map}, {"players", g.Players}, {"seats", g.Seats},
			{"running", g.Running}, {"version", g.Version}, {"password", g.Locked}, {"spectators", !g.NoSpectators},
		}, strings.Join([]string{g.Address, g.Name, g.Map, seats, describeGame(g)}, "\t"))
	}
	if len(found) == 0 {
		games.rows = []string{lang.Text("cli.games.none")}
	}
	return games
}

func describeGame(g online.Listing) string {
	state := msg.New("cli.games.in_lobby")
	switch {
	case !g.Playable:
		state = msg.New("cli.games.other_version", msg.Text("Version", g.Version))
	case g.Yours:
		state = msg.New("cli.games.yours")
	case g.Running:
		state = msg.New("cli.games.running")
	}
	if g.Locked {
		state = msg.New("cli.games.with_password", msg.Part("State", state))
	}
	return lang.Message(state)
}
