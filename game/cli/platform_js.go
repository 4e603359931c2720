package cli

import (
	"context"
	"syscall/js"
)

func interruptible() (context.Context, context.CancelFunc) {
	return context.WithCancel(context.Background())
}

func platformArgs([]string) []string {
	return queryArgs(js.Global().Get("location").Get("search").String(), pageHost())
}

// pageHost always has a port, since an address without one means the game's own.
func pageHost() string {
	location := js.Global().Get("location")
	if location.Get("port").String() == "" {
		return location.Get("host").String() + ":80"
	}
	return location.Get("host").String()
}
