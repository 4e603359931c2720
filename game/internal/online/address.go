package online

import (
	"context"
	"net/url"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// IsCode reports whether text is a room's code, which [Join] looks for on the player's server.
func IsCode(text string) bool {
	text, _ = SplitLink(text)
	_, ok := signaling.ParseCode(text)
	return ok
}

// SplitLink parts what a player typed or pasted into the address, which may be shown and stored,
// and the password that a page would take from its query or its fragment.
func SplitLink(text string) (address, password string) {
	i := strings.IndexAny(text, "?#")
	if i < 0 {
		return text, ""
	}
	query := strings.Replace(strings.TrimSpace(text[i+1:]), "#", "&", 1)
	values, _ := url.ParseQuery(query) // what it could read is enough
	return text[:i], values.Get("password")
}

// Resolve turns what a player typed into an address to dial: a code becomes the link to that room on a server.
func Resolve(text, server string) (string, error) {
	text, _ = SplitLink(text)
	code, ok := signaling.ParseCode(text)
	if !ok {
		return signaling.ParseAddress(text)
	}
	if strings.TrimSpace(server) == "" {
		return "", msg.Error("online.code_needs_server", msg.Text("Code", code))
	}
	server, err := signaling.ParseServer(server)
	if err != nil {
		return "", err
	}
	return signaling.Room{Server: server, Code: code}.String(), nil
}

func pageLink(address string) string { return "http://" + address + "/" }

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
