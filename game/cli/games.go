package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"text/tabwriter"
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
					return report{{"games", gameList(finder.Games())}}, nil
				case <-ctx.Done():
					return nil, errInterrupted
				}
			}
		},
	}
}

// gameList is a table as text, and a list of objects as JSON.
type gameList []online.Listing

func (l gameList) MarshalJSON() ([]byte, error) {
	objects := make([]string, len(l))
	for i, g := range l {
		var object strings.Builder
		err := report{
			{"name", g.Name}, {"address", g.Address}, {"map", g.Map}, {"players", g.Players},
			{"seats", g.Seats}, {"running", g.Running}, {"version", g.Version},
			{"password", g.Locked}, {"spectators", !g.NoSpectators},
		}.print(&object, true)
		if objects[i] = object.String(); err != nil {
			return nil, err
		}
	}
	return []byte("[" + strings.Join(objects, ",") + "]"), nil
}

func (l gameList) text() string {
	if len(l) == 0 {
		return "no games were found\n"
	}
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, g := range l {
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
		_, _ = fmt.Fprintf(columns, "%s\t%s\t%s\t%d of %d\t%s\n", g.Address, g.Name, g.Map, g.Players, g.Seats, state)
	}
	_ = columns.Flush() // a Builder never fails
	return text.String()
}
