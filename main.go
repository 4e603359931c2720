// AckAck is a real-time strategy game of large armies, in which every shot is
// simulated. Without arguments it opens its window; see --help for its commands.
package main

import (
	"os"

	"github.com/ackack-rts/ackack/game"
	"github.com/ackack-rts/ackack/game/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], game.Open)) }
