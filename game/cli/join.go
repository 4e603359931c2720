package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/signaling"
)

func joinCommand() command {
	return command{
		name:    "join",
		args:    []string{"ADDR:PORT"},
		summary: "joins a lobby and plays, or rejoins or watches a running match",
		details: fmt.Sprintf("Joins a lobby and plays. ADDR is a number or a name, and the port is %d unless\n"+
			"given. The link to the host's page works too, and so do the link and the code of a\n"+
			"room on a server.\n\n"+
			"A running match can be reached at any of its desktop players. With the data\n"+
			"folder of a game that played in it, this takes that game's seat again.", online.DefaultPort),
		example: "ackack join 192.168.1.20 --name Ann\nackack join 192.168.1.31 --spectate\nackack join https://play.example.org/KQMBTX\nackack join KQMBTX --server play.example.org",
		bind: func(flags *flag.FlagSet) action {
			var player online.Player
			var l launch.Options
			bindPlayer(flags, &player)
			bindWindow(flags, &l)
			bindRecord(flags, &l.RecordPath)
			flags.StringVar(&player.Listen, "listen", "", "serve the page and the signalling on `ADDR:PORT` (default: the host's port, or a free one)")
			bindServer(flags, &player.Server, "look for a room's code on the server at `ADDRESS` (default: the one last named in the window)")
			bindPassword(flags, &player, "enter a game whose password is `TEXT` (a window asks, if need be)")
			flags.BoolVar(&player.Spectate, "spectate", false, "watch, without a seat; with --bot, without a window too")
			return func(ctx context.Context, e *env, args []string) (report, error) {
				return join(ctx, e, args[0], player, l)
			}
		},
	}
}

func join(ctx context.Context, e *env, where string, player online.Player, l launch.Options) (report, error) {
	if player.Spectate && player.Listen != "" {
		return nil, usagef("--listen does not go with --spectate: only players serve the match")
	}
	if online.IsCode(where) && player.Server == "" {
		_, settings, _ := store.Open(e.dataDir) // without them, the server is asked for
		player.Server = settings.Server
	}
	address, err := online.Resolve(where, player.Server)
	if err != nil {
		return nil, usageError{err}
	}
	if _, inRoom := signaling.ParseRoom(address); inRoom && player.Listen != "" {
		return nil, usagef("--listen does not go with a room: its server listens instead")
	}
	l.Rules = assets.Rules()
	l.Connect = func(name string, sink record.Sink) (*online.Session, error) {
		player.Name, player.Record = cmp.Or(player.Name, name), sink
		player.Data, player.Page = online.OpenData(e.dataDir, l.RecordPath), pageHost()
		player.Find = online.Find
		return online.Join(where, player), nil
	}
	return playOnline(ctx, e, l, player)
}
