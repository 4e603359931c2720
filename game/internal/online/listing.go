package online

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
}

// Watch reports whether watching is all that the player can do there.
func (l Listing) Watch() bool { return !l.Yours && (l.Running || l.Players >= l.Seats) }

// Finder keeps a live list of games, until it is closed.
type Finder interface {
	Games() []Listing
	Close()
}
