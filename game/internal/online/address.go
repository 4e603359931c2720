package online

import (
	"net/url"
	"strings"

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
