package cli

import "github.com/ackack-rts/ackack/game/internal/launch"

// watchWindow has no work in a browser, where the page shows why the game has ended.
func (*env) watchWindow(*launch.Options) (ended func(error)) { return func(error) {} }
