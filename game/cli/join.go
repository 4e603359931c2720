package cli

import (
	"context"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// joinOptions join the game that the argument names.
type joinOptions struct {
	player online.Player
	window launch.Options
}

func (j *joinOptions) flags() []flag {
	spectate := switchFlag("spectate", "cli.flag.spectate", &j.player.Spectate)
	return append(peerFlags(&j.player, "cli.flag.join_password"), spectate)
}

func (j *joinOptions) run(ctx context.Context, e *env) (report, error) {
	where := e.args[0]
	player := &j.player
	if player.Spectate && player.Listen != "" {
		return nil, usageError{msg.Error("cli.usage.listen_with_spectate")}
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
		return nil, usageError{msg.Error("cli.usage.listen_with_room")}
	}
	player.Page = e.page.host
	player.Find = online.Find
	j.window.Rules = assets.Rules()
	return playOnline(ctx, e, j.window, player, func() (*online.Session, error) {
		return online.Join(where, *player), nil
	})
}
