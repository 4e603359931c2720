package cli

import (
	"context"
	"strings"
	"syscall/js"

	"github.com/ackack-rts/ackack/net/signaling"
)

func interruptible() (context.Context, context.CancelFunc) {
	return context.WithCancel(context.Background())
}

func platformArgs([]string) []string {
	// A browser sends the query to the host, but keeps the fragment to itself: that is the place for a password.
	location := js.Global().Get("location")
	query := location.Get("search").String() + "&" + strings.TrimPrefix(location.Get("hash").String(), "#")
	return queryArgs(query, pageHost(), pageServer())
}

func browserBuild() string { return "running" }

func pageHasMark(name string) bool {
	return !js.Global().Get("document").Call("querySelector", `meta[name="`+name+`"]`).IsNull()
}

// pageInvites reports whether a game waits at pageHost, as none does at a static host.
func pageInvites() bool { return pageHasMark("ackack-game") || pageServer() != "" && pageHost() != "" }

// pageServer returns the room server that the page came from, if it did.
func pageServer() string {
	if !pageHasMark("ackack-rooms") {
		return ""
	}
	return js.Global().Get("URL").New(".", js.Global().Get("location").Get("href")).Get("href").String()
}

// pageHost is a room's link on a server. Elsewhere it always has a port, since an address without one means the game's own.
func pageHost() string {
	location := js.Global().Get("location")
	if pageServer() != "" {
		if room, ok := signaling.ParseRoom(location.Get("href").String()); ok && !strings.HasSuffix(location.Get("pathname").String(), "/") {
			return room.String()
		}
		return ""
	}
	if location.Get("port").String() == "" {
		return location.Get("host").String() + ":80"
	}
	return location.Get("host").String()
}
