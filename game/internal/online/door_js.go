package online

import "github.com/ackack-rts/ackack/net/signaling"

// door is never opened: a page cannot listen on a port.
type door struct{}

func (*peer) openDoor() error      { return nil }
func (*door) port() uint16         { return 0 }
func (*door) hub() *signaling.Conn { return nil }
func (*door) addresses() []string  { return nil }
func (*door) trust([]string)       {}
func (*door) close()               {}
func (*peer) advertise()           {}

// Find returns nil: a page cannot ask the network for games.
func Find(Player) Finder { return nil }
