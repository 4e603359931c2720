// Webworker is the page's second program: all that takes long, without Ebitengine. The page starts
// it in a Web Worker for each match, replay or job, and ends it when that is no longer wanted.
package main

import (
	"maps"

	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/client/remote"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
)

func main() {
	table := worker.Table{figures.BattleName: worker.Func(bench.Battle)}
	maps.Copy(table, bake.Jobs())
	maps.Copy(table, remote.Jobs(realtime.Engine{}))
	if err := table.Serve(worker.Parent()); err != nil {
		panic(err)
	}
}
