//go:build !js

package web

import (
	"bytes"
	"sync"
)

// OfferRooms has the page tell the game that it comes from a room server. Call it before serving.
func (s *Site) OfferRooms() { s.mark("ackack-rooms") }

// OfferGame has the page tell the game that it comes from a player, whose game it can join. Call it before serving.
func (s *Site) OfferGame() {
	s.mark("ackack-game")
	s.missing = Missing{
		Title:  "This link is mistyped",
		Cause:  "It leads to a player's own game, which has no rooms and no other pages. Its link needs nothing after the port's number.",
		Onward: "Join this player's game",
	}
}

// mark sets the page apart from a static host's, which has no such meta element.
func (s *Site) mark(name string) {
	s.page = sync.OnceValue(func() map[string]file {
		files := pageFiles()
		files[pageFile] = bytes.Replace(files[pageFile], []byte("<title>"), []byte(`<meta name="`+name+`">`+"\n<title>"), 1)
		return stamped(files)
	})
}
