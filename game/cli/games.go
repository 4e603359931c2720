//go:build !js

package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
