package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online"
)

// listenTime lets a question that was lost be asked twice more.
const listenTime = 2500 * time.Millisecond

func gamesCommand() command {
	return command{
		name:    "games",
		summary: "lists the games on the local network",
		details: "Lists the lobbies and the running matches on the networks that this machine is on.\nWhere multicast does not reach, as over many VPNs, a game can still be joined by address.",
		example: "ackack games --json",
		bind: func(*flag.FlagSet) action {
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				finder := online.Find(online.Player{Data: online.OpenData(e.dataDir, "")})
				if finder == nil {
					return nil, errors.ErrUnsupported
				}
				defer finder.Close()
				select {
				case <-time.After(listenTime):
					return report{{"games", listGames(finder.Games())}}, nil
				case <-ctx.Done():
					return nil, errInterrupted
				}
			}
		},
	}
}

// gameList is a table as text, and a list of objects as JSON.
type gameList []listedGame

type listedGame struct {
	Name       string `json:"name"`
	Address    string `json:"address"`
	Map        string `json:"map"`
	Players    int    `json:"players"`
	Seats      int    `json:"seats"`
	Running    bool   `json:"running"`
	Version    string `json:"version"`
	Password   bool   `json:"password"`
	Spectators bool   `json:"spectators"`

	state string
}

func listGames(found []online.Listing) gameList {
	list := gameList{}
	for _, g := range found {
		list = append(list, listedGame{g.Name, g.Address, g.Map, g.Players, g.Seats, g.Running, g.Version, g.Locked, !g.NoSpectators, describeGame(g)})
	}
	return list
}

func describeGame(g online.Listing) string {
	state := "in the lobby"
	switch {
	case !g.Playable:
		state = "another version: " + g.Version
	case g.Yours:
		state = "running, with a seat of yours"
	case g.Running:
		state = "running"
	}
	if g.Locked {
		state += ", with a password"
	}
	return state
}

func (l gameList) text() string {
	if len(l) == 0 {
		return "no games were found\n"
	}
	var rows []string
	for _, g := range l {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%d of %d\t%s", g.Address, g.Name, g.Map, g.Players, g.Seats, g.state))
	}
	return columns(rows)
}
