package online

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/net/signaling"
)

// venue is a peer's part in a room on a server. It is zero on a LAN.
//
// There, no peer listens on a port. Its door is one of the room's, and the others
// know it by a name that means nothing outside the room, so nobody can have them
// dial another server. The host hands the room's key to each member at the start.
// From then on the room lasts while any of them is left, and any can open it again.
type venue struct {
	room    signaling.Room
	doorKey signaling.DoorKey
	door    *signaling.Door // nil until the peer has the room's key
	lost    bool            // a guest's last dial has not reached the server
}

// doorMark begins the address of a door in the room.
const doorMark = "#"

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
	values, _ := url.ParseQuery(strings.Replace(strings.TrimSpace(text[i+1:]), "#", "&", 1)) // what it could read is enough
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
		return "", fmt.Errorf("%s is a room's code, and needs its server: name that, or use the room's link", code)
	}
	server, err := signaling.ParseServer(server)
	if err != nil {
		return "", err
	}
	return signaling.Room{Server: server, Code: code}.String(), nil
}

// arriveAt notes the address that this peer has come in by, which is one to tell friends.
func (p *peer) arriveAt(address string) {
	room, ok := signaling.ParseRoom(address)
	if !ok {
		p.address, p.view.Link = address, pageLink(address)
		return
	}
	room.Door = ""
	p.address, p.venue = room.String(), venue{room: room, doorKey: signaling.NewDoorKey()}
	p.player.Server = room.Server // for a host who has come back by a link, and opens the rematch
	p.view.Link, p.view.Code, p.view.Addresses = p.address, room.Code, []string{p.address}
}

func pageLink(address string) string { return "http://" + address + "/" }

func (p *peer) throughServer() bool { return p.venue.room.Code != "" }

func (v *venue) down() bool {
	if v.door != nil {
		return v.door.Down()
	}
	return v.lost
}

// ownHub is the one at which others call this peer, or nil.
func (p *peer) ownHub() *signaling.Conn {
	if p.venue.door != nil {
		return p.venue.door.Conn
	}
	return p.door.hub()
}

// ownDoors are where that hub is, or will be.
func (p *peer) ownDoors() []string {
	switch {
	case !p.throughServer():
		return p.door.addresses()
	case p.venue.door != nil:
		return []string{doorMark + p.venue.door.Room.Door}
	}
	return []string{doorMark + p.venue.doorKey.Name()}
}

// usable returns those of a peer's doors that are in the room.
func (*venue) usable(doors []string) []string {
	return slices.DeleteFunc(slices.Clone(doors), func(door string) bool {
		name, ok := strings.CutPrefix(door, doorMark)
		return !ok || !signaling.IsDoorName(name)
	})
}

// locate returns the addresses at which to dial a member's doors. On a LAN they are that already.
func (v *venue) locate(doors []string) []string {
	addresses := make([]string, len(doors))
	for i, door := range doors {
		addresses[i] = v.room.String() + door
	}
	return addresses
}

// shareRoom lets the member at a line's far end keep a door too.
func (p *peer) shareRoom(l *line) {
	if p.venue.door != nil {
		p.send(l, message{kind: roomKeyKind, text: string(p.venue.door.Key)})
	}
}

func (p *peer) onRoomKey(l *line, key signaling.RoomKey) {
	v := &p.venue
	if v.door == nil && (l.entry || l.seated) && !p.player.Spectate && key.Code() == v.room.Code {
		v.door, p.view.Claim = signaling.AddDoor(v.room.Server, key, v.doorKey), key
		p.plug(v.door.Conn)
		p.reclaim(key)
	}
}
