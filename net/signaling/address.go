package signaling

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

const (
	// codeLetters spell no word, and none of them looks like a digit.
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	codeLength  = 6
	// maxAddress is in bytes. A host name has at most 253.
	maxAddress = 1 << 10
)

// RoomKey is the secret that opens a room, and lets its holders keep endpoints in it.
// The room's code follows from it. So a server stores nothing: after a restart,
// whoever has the key opens the room again, under the same code.
type RoomKey string

// NewRoomKey returns the key of a room that nobody has opened.
func NewRoomKey() RoomKey { return RoomKey(rand.Text()) }

// Code is what leads guests to the key's room.
func (k RoomKey) Code() string {
	sum := sha256.Sum256([]byte("ackack room " + k))
	n, code := binary.BigEndian.Uint64(sum[:]), make([]byte, codeLength)
	for i := range code {
		code[i] = codeLetters[n%uint64(len(codeLetters))]
		n /= uint64(len(codeLetters))
	}
	return string(code)
}

// ParseCode reads a room's code in either case, with any spaces and hyphens in it.
func ParseCode(text string) (code string, ok bool) {
	code = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, text)
	if len(code) != codeLength || strings.Trim(code, codeLetters) != "" {
		return "", false
	}
	return code, true
}

// Room is where a room is.
type Room struct {
	// Server is as [ParseServer] returns it.
	Server string
	Code   string
	// Endpoint, unless it is empty, names one of the room's endpoints.
	Endpoint string
}

// String is the room's link, which opens the game in a browser, and can be dialled.
func (r Room) String() string {
	if r.Endpoint != "" {
		return r.Server + r.Code + "#" + r.Endpoint
	}
	return r.Server + r.Code
}

// ParseRoom reads a room's link: a server's address, then the code.
func ParseRoom(text string) (r Room, ok bool) {
	u, ok := parseURL(text)
	if !ok {
		return r, false
	}
	folder, last := path.Split(strings.TrimSuffix(u.Path, "/"))
	r.Code, ok = ParseCode(last)
	if IsEndpointName(u.Fragment) {
		r.Endpoint = u.Fragment
	}
	u.Path = folder
	var err error
	r.Server, err = server(u, text)
	return r, ok && err == nil
}

// ParseServer turns a room server's address, as a player typed it, into a URL
// that ends in a slash. Without a scheme, a name in the public DNS means HTTPS.
// A number, a local name, or anything with a port means plain HTTP.
func ParseServer(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", msg.Error("signaling.no_server")
	}
	u, ok := parseURL(text)
	if !ok {
		return "", msg.Error("signaling.bad_server", quoted(text), msg.Int("Port", DefaultPort))
	}
	// The link to a room will do. Its code is in capitals, as a folder's name hardly is.
	if folder, last := path.Split(u.Path); len(last) == codeLength && strings.Trim(last, codeLetters) == "" {
		u.Path = folder
	}
	return server(u, text)
}

func server(u *url.URL, text string) (string, error) {
	name := u.Hostname()
	_, notNumber := netip.ParseAddr(name)
	local := notNumber == nil || !strings.Contains(name, ".") || strings.HasSuffix(name, ".local")
	switch {
	case u.Scheme != "":
	case u.Port() == "443", u.Port() == "" && !local:
		u.Scheme = "https"
	default:
		u.Scheme, u.Host = "http", hostPort(name, cmp.Or(u.Port(), strconv.Itoa(DefaultPort)))
	}
	if u.Scheme == "https" {
		u.Host = strings.TrimSuffix(u.Host, ":443")
	} else {
		u.Host = strings.TrimSuffix(u.Host, ":80")
	}
	base := url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + "/"}
	return base.String(), checkPort(u, text)
}

// ParseAddress reads what a player typed or pasted. A host, a host and port, or
// the link to a host's page becomes "host:port". A room's link stays a link.
func ParseAddress(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", msg.Error("signaling.no_address")
	}
	if room, ok := ParseRoom(text); ok {
		return room.String(), nil
	}
	u, ok := parseURL(text)
	switch {
	case !ok:
		return "", msg.Error("signaling.bad_address", quoted(text), msg.Int("Port", DefaultPort))
	case checkPort(u, text) != nil:
		return "", checkPort(u, text)
	case u.Scheme == "https":
		return "", msg.Error("signaling.link_without_code", quoted(text), msg.Int("Letters", codeLength))
	}
	return hostPort(u.Hostname(), cmp.Or(strings.TrimLeft(u.Port(), "0"), strconv.Itoa(DefaultPort))), nil
}

func quoted(text string) msg.Arg { return phrase.Quoted("Text", strings.TrimSpace(text), 80) }

// parseURL leaves the scheme empty if the text has none.
func parseURL(text string) (*url.URL, bool) {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil && ip.Is6() {
		text = "[" + text + "]"
	}
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	u, err := url.Parse(text)
	if err != nil || len(text) > maxAddress || u.Hostname() == "" || u.User != nil {
		return nil, false
	}
	if !strings.HasPrefix(u.Host, "[") && strings.Count(u.Host, ":") > 1 {
		return nil, false
	}
	u.Host = strings.ToLower(strings.TrimSuffix(u.Host, ":"))
	return u, u.Scheme == "" || u.Scheme == "http" || u.Scheme == "https"
}

func checkPort(u *url.URL, text string) error {
	if port, err := strconv.ParseUint(cmp.Or(u.Port(), "80"), 10, 16); err != nil || port == 0 {
		return msg.Error("signaling.bad_port", quoted(text))
	}
	return nil
}

// hostPort is net.JoinHostPort, for the browser build, which does without that package.
func hostPort(host, port string) string {
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	return host + ":" + port
}

// endpointNameBytes are too many to guess.
const endpointNameBytes = 8

// EndpointKey is the secret that claims one endpoint. The endpoint's name follows from it,
// so a peer can give that out beforehand, and nobody else can take it.
type EndpointKey string

// NewEndpointKey returns the key of an endpoint that nobody has claimed.
func NewEndpointKey() EndpointKey { return EndpointKey(rand.Text()) }

// Name is what [Room.Endpoint] takes.
func (k EndpointKey) Name() string {
	sum := sha256.Sum256([]byte("ackack door " + k))
	return fmt.Sprintf("%x", sum[:endpointNameBytes])
}

// IsEndpointName reports whether some key could have that name.
func IsEndpointName(text string) bool {
	return len(text) == 2*endpointNameBytes && strings.Trim(text, "0123456789abcdef") == ""
}

// URLs are those of the STUN and TURN services, as WebRTC wants them. TCP is for
// networks that let no UDP out.
func (p *Credentials) URLs() []string {
	at := hostPort(p.Host, strconv.Itoa(int(p.Port)))
	return []string{"stun:" + at, "turn:" + at + "?transport=udp", "turn:" + at + "?transport=tcp"}
}
