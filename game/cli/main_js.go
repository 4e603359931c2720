package cli

import (
	"context"
	"net/url"
	"os"
	"strings"
	"syscall/js"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/net/signaling"
)

// Main does what the page's link asks for, and returns the exit status.
func Main(_ []string, window launch.Window) int {
	location := js.Global().Get("location")
	// A browser sends the query to the host, but keeps the fragment to itself: that is the place for a password.
	search := strings.TrimPrefix(location.Get("search").String(), "?")
	fragment := strings.TrimPrefix(location.Get("hash").String(), "#")
	query, _ := url.ParseQuery(search + "&" + fragment) // what it could read is enough

	e := newEnv(window, os.Stdout, os.Stderr)
	e.page = pageAt(location)
	l := e.chooseLink(query)
	if err := e.setFromQuery(l.flags, query); err != nil {
		return e.finish(l.command, nil, err)
	}
	result, err := l.run(context.Background(), e)
	return e.finish(l.command, result, err)
}

func pageAt(location js.Value) page {
	p := page{invited: hasMeta("ackack-game")} // no game waits at a static host
	if !hasMeta("ackack-rooms") {
		p.host = location.Get("host").String()
		if location.Get("port").String() == "" {
			p.host += ":80" // an address without a port means the game's own
		}
		return p
	}
	href := location.Get("href").String()
	p.server = js.Global().Get("URL").New(".", href).Get("href").String()
	if room, ok := signaling.ParseRoom(href); ok && !strings.HasSuffix(location.Get("pathname").String(), "/") {
		p.host = room.String()
		p.invited = true
	}
	return p
}

func hasMeta(name string) bool {
	return !js.Global().Get("document").Call("querySelector", `meta[name="`+name+`"]`).IsNull()
}

// watchWindow has no work in a browser, where the page shows why the game has ended.
func (*env) watchWindow(*launch.Options) (ended func(error)) { return func(error) {} }

// benchBattle runs where a match does.
func benchBattle(ctx context.Context, units int) (figures.BattleResult, error) {
	job := worker.Remote[figures.Battle, figures.BattleResult](worker.Spawn, figures.BattleName)
	return job.Result(ctx, figures.NewBattle(units))
}
