//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
)

// interruptible returns a context that the first Ctrl-C ends, so that a match is
// left in good order. The second ends the program as usual.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	desktop.JoinTerminal(func() bool {
		defer stop()
		return ctx.Err() == nil
	})
	return ctx, stop
}

func platformArgs(args []string) []string { return args }

// browserBuild says where the game for browsers would come from.
func browserBuild() string {
	switch {
	case web.Embedded():
		return "embedded"
	case web.FindSource() != "":
		return "from source"
	}
	return "none"
}

func pageInvites() bool  { return false }
func pageHost() string   { return "" }
func pageServer() string { return "" }
