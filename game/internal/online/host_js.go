package online

import "errors"

// CanHost says whether this build can open a lobby.
const CanHost = false

// Host fails: a page cannot listen on a port.
func Host(HostConfig) (*Session, error) {
	return nil, errors.New("a browser can join a game but not host one; host from the desktop game")
}
