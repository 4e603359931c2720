package online

import (
	"context"
	"strings"
	"time"
)

// Listing is a game that was found on the local network.
type Listing struct {
	// Name is that of the player who opened it.
	Name, Map, Address string
	// Players is how many of the Seats are taken.
	Players, Seats int
	Running        bool
	// Locked says that it has a password.
	Locked, NoSpectators bool
	// Yours says that the player has a ticket to a seat in it.
	Yours bool
	// Version is the game's, and Playable whether that is this one's.
	Version  string
	Playable bool

	machine string
}

// Watch reports whether watching is all that the player can do there.
func (l Listing) Watch() bool { return !l.Yours && (l.Running || l.Players >= l.Seats) }

// Finder keeps a live list of games, until it is closed.
type Finder interface {
	Games() []Listing
	Close()
}

// locate returns where the list has the game at an address such as "anns-laptop:7717", or "". Few
// home routers know their computers by name, and not every system looks up those that end in ".local".
func (p Player) locate(ctx context.Context, address string) string {
	const timeout, pollEvery = 1500 * time.Millisecond, 20 * time.Millisecond
	name, port, _ := strings.Cut(strings.ToLower(address), ":")
	name = strings.TrimSuffix(name, ".local")
	if p.Find == nil || name == "localhost" || strings.ContainsAny(name+port, ".:/[") {
		return ""
	}
	finder := p.Find(p)
	if finder == nil {
		return ""
	}
	defer finder.Close()
	for end := time.Now().Add(timeout); time.Now().Before(end) && ctx.Err() == nil; time.Sleep(pollEvery) {
		for _, g := range finder.Games() {
			if g.machine == name && strings.HasSuffix(g.Address, ":"+port) {
				return g.Address
			}
		}
	}
	return ""
}
