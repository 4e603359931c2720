//go:build !js

package web

import (
	"bytes"
	"sync"
)

// OfferRooms has the page tell the game that it comes from a room server. Call it before serving.
func (s *Site) OfferRooms() {
	s.page = sync.OnceValue(func() map[string]file {
		files := pageFiles()
		files[pageFile] = bytes.Replace(files[pageFile], []byte("<title>"), []byte(`<meta name="ackack-rooms">`+"\n<title>"), 1)
		return stamped(files)
	})
}
