//go:build !js

package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// interruptible returns a context that the first Ctrl-C ends, so that a match is
// left in good order. The second ends the program as usual.
func interruptible() (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func platformArgs(args []string) []string { return args }

func pageHost() string   { return "" }
func pageServer() string { return "" }
