// Determinism plays one match of eight computer players with every type of unit,
// and prints each tick's checksums. It needs no window, so it builds for any
// platform, and every platform must print the same:
//
//	diff <(go run ./tools/determinism) <(GOARCH=386 go run ./tools/determinism)
package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
)

func main() {
	ticks := flag.Int("ticks", int(defaultTicks), "play `N` ticks")
	seed := flag.Uint64("seed", 1, "start the random numbers from `N`")
	flag.Parse()
	out := bufio.NewWriter(os.Stdout)
	err := run(out, *seed, fixed.Tick(*ticks))
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "determinism:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, seed uint64, ticks fixed.Tick) error {
	terrain, err := maps.ForSeats(seats)
	if err != nil {
		return err
	}
	m, err := stage(assets.Rules(), terrain, seed)
	if err != nil {
		return err
	}
	return m.play(out, ticks)
}
