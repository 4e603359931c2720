//go:build !js

package server

import (
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/pion/turn/v5"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, c Config) *Server {
	c.Listen = "127.0.0.1:0"
	s := must(Start(c))
	t.Cleanup(s.Close)
	return s
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(lang.Error(err), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestOnlyTheGamesFilesAreGivenOut(t *testing.T) {
	s := start(t, Config{})
	for line, want := range map[string]string{
		"GET /": "200 <!DOCTYPE", "GET /kqmbtx": "200 <!DOCTYPE", "GET /health": `200 {"status":"ok","rooms":0,`,
		"GET /KQMBTX/?join": "302 ../KQMBTX?join", "GET /signal": "426", "POST /": "405",
		"GET /serve.go": "404", "GET /%2e%2e/go.mod": "404", "GET /KQMBTX/serve.go": "404", "GET /debug/pprof/": "404",
	} {
		method, path, _ := strings.Cut(line, " ")
		w := httptest.NewRecorder()
		s.web.Handler.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), method, path, nil))
		if got := fmt.Sprint(w.Code, " ", w.Header().Get("Location"), w.Body); !strings.HasPrefix(got, want) {
			t.Errorf("%s gave %.60q, want %q", line, got, want)
		}
		if strings.HasSuffix(want, "DOCTYPE") != strings.Contains(w.Body.String(), `<meta name="ackack-rooms">`) {
			t.Errorf("%s does not tell the game rightly where it is from", line)
		}
	}
}

func TestAMistypedLinkSaysWhatIsWrongAndLeadsOn(t *testing.T) {
	s := start(t, Config{})
	for path, want := range map[string][]string{
		"/KQMBT":                       {"404", "“KQMBT”", "This one has 5.", `value="KQMBT"`, `href="./"`},
		"/kqm-btxx":                    {"404", "This one has 7."},
		"/KQM8TX/":                     {"404", "No code has “8” in it.", `href="../"`},
		"/a/b/KOMBTX":                  {"404", "No code has “O” in it.", `href="../../"`},
		"/!":                           {"404", "It has no code."},
		"/a%22%3E%3Cimg%20src=x":       {"404", "“a&#34;&gt;&lt;img src=x”", `value="a&#34;&gt;&lt;img src=x"`},
		"/" + strings.Repeat("ë", 900): {"404", "“" + strings.Repeat("ë", maxQuoted) + "…”", `value=""`},
		"/KQMBTX).?join":               {"302 ./KQMBTX?join"},
		"/room/kqmbtx":                 {"302 ../KQMBTX"},
	} {
		w := httptest.NewRecorder()
		s.web.Handler.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		got := fmt.Sprint(w.Code, " ", w.Header().Get("Location"), w.Body)
		for _, words := range want {
			if !strings.Contains(got, words) || !strings.HasPrefix(got, want[0]) {
				t.Errorf("%.40s gives status %d without %q", path, w.Code, words)
			}
		}
	}
}

// proxy is a reverse proxy that has the server under a prefix, and a Host header of its own for it.
func proxy(t *testing.T, s *Server) string {
	front := httptest.NewServer(http.StripPrefix("/games", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(must(url.Parse(s.URL())))
		r.SetXForwarded()
	}}))
	t.Cleanup(front.Close)
	return front.URL
}

func behindProxy() Config {
	return Config{TURN: "127.0.0.1:0", Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}
}

func TestRoomsWorkBehindAProxy(t *testing.T) {
	s := start(t, behindProxy())
	host := must(signaling.OpenRoom(t.Context(), proxy(t, s)+"/games/", ""))
	defer host.Close()
	guest := must(signaling.Dial(t.Context(), host.Room.Server+host.Room.Code))
	defer guest.Close()
	guest.Send(wire.Host, "hello")
	if e := <-host.Events(); e.Signal != "hello" || guest.Credentials().Port != s.TURN().Port() {
		t.Errorf("got %+v, and the pass %+v", e, guest.Credentials())
	}

	_, err := Start(Config{Listen: "127.0.0.1:0", Proxies: behindProxy().Proxies})
	requireError(t, err, "--turn")
}

func TestAPortThatIsTakenForUDPIsPassedOverUnlessItWasNamed(t *testing.T) {
	var s Server
	defer s.closePorts()
	var taken net.PacketConn
	must(s.openWithUDP("127.0.0.1:0", func(at netip.AddrPort) (net.PacketConn, error) {
		if taken == nil {
			taken, _ = netlimit.ListenUDP(at) // or another program has it
		}
		return netlimit.ListenUDP(at)
	}))
	defer taken.Close()
	udp := s.packets.LocalAddr().String()
	if len(s.listeners) != 1 || udp != s.TURN().String() || udp == taken.LocalAddr().String() {
		t.Errorf("it has %d listeners, with TCP on %v and UDP on %v", len(s.listeners), s.TURN(), udp)
	}
	_, err := Start(Config{Listen: taken.LocalAddr().String()})
	requireError(t, err, "is already in use")
}

func TestPagesOfOtherSitesAreRefused(t *testing.T) {
	c := behindProxy()
	c.Origins = []string{must(ParseOrigin("HTTPS://Friend.test:443/play"))}
	s, plain := start(t, c), start(t, Config{})
	front := proxy(t, s)
	for _, c := range []struct {
		server, origin, forwarded string
		want                      bool
	}{
		{plain.URL(), strings.TrimSuffix(plain.URL(), "/"), "", true}, {plain.URL(), "https://other.test", "", false},
		{plain.URL(), "https://other.test", "other.test", false}, {plain.URL(), "null", "", false},
		{front + "/games/", front, "", true}, {front + "/games/", "https://other.test", "other.test", false},
		{s.URL(), "https://friend.test", "", true}, {s.URL(), "http://friend.test", "", false}, {s.URL(), "null", "", false},
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {c.origin}, "X-Forwarded-Host": {c.forwarded}}}
		socket, _, err := websocket.Dial(t.Context(), c.server+"signal", options) //nolint:bodyclose // the library closes it
		if (err == nil) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
		if err == nil {
			_ = socket.CloseNow() // it has served
		}
	}
}

func TestOnlyAProxyIsBelievedAboutAnAddress(t *testing.T) {
	c := Config{Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, row := range [][3]string{
		{"192.0.2.1", "192.0.2.9", "192.0.2.1"},
		{"10.0.0.1", "192.0.2.9, 192.0.2.1", "192.0.2.1"},
		{"10.0.0.1", "[2001:db8::1]:5, 10.0.0.2", "2001:db8::1"},
		{"10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"},
	} {
		got := c.origin(&http.Request{RemoteAddr: row[0] + ":1", Header: http.Header{"X-Forwarded-For": {row[1]}}})
		if got.String() != row[2] {
			t.Errorf("%q became %v", row, got)
		}
	}
}

// issue writes a certificate that signs itself, with a number to know it by, and a date to match.
func issue(t *testing.T, c Config, serial int64) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	cert := &x509.Certificate{SerialNumber: big.NewInt(serial), NotAfter: time.Now().Add(time.Hour)}
	cert.IPAddresses = []net.IP{{127, 0, 0, 1}}
	for path, block := range map[string]*pem.Block{
		c.CertFile: {Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(nil, cert, cert, key.Public(), key))},
		c.KeyFile:  {Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))},
	} {
		err := os.WriteFile(path, pem.EncodeToMemory(block), 0o600)
		if err != nil || os.Chtimes(path, time.Time{}, time.Unix(serial, 0)) != nil {
			t.Fatal("cannot write", path)
		}
	}
}

func TestARenewedCertificateIsTakenUpAndABrokenOneIsNot(t *testing.T) {
	dir, logged := t.TempDir(), make(chan string, 9)
	c := Config{CertFile: filepath.Join(dir, "cert"), KeyFile: filepath.Join(dir, "key"), Listen: "127.0.0.1:0"}
	c.Log = func(err error) { logged <- lang.Error(err) }
	_, err := Start(c)
	requireError(t, err, "cannot use the certificate")

	issue(t, c, 1)
	s := start(t, c)
	served := func() int64 {
		transport := &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
		response, err := (&http.Client{Transport: transport}).Get(s.URL() + "health")
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return response.TLS.PeerCertificates[0].SerialNumber.Int64()
	}
	first := served()
	issue(t, c, 2)
	second := served()
	if err := os.Remove(c.KeyFile); err != nil {
		t.Fatal(err)
	}
	if got := [4]int64{first, second, served(), served()}; got != [4]int64{1, 2, 2, 2} || len(logged) != 1 {
		t.Errorf("the certificates were %v, with %d complaints", got, len(logged))
	}
	_, err = signaling.OpenRoom(t.Context(), s.URL(), "")
	requireError(t, err, "is not trusted")
}

// crowd opens rooms, each with a guest and an allocation over TCP. It returns how they all leave.
func crowd(t *testing.T, s *Server, rooms int) (leave func()) {
	var ends []func()
	for range rooms {
		host := must(signaling.OpenRoom(t.Context(), s.URL(), ""))
		guest := must(signaling.Dial(t.Context(), host.Room.String()))
		guest.Send(wire.Host, "hello")
		<-host.Events()
		conn := must(net.Dial("tcp", s.TURN().String()))
		pass := guest.Credentials()
		config := turn.ClientConfig{Conn: turn.NewSTUNConn(conn), Username: pass.Username, Password: pass.Password}
		client := must(turn.NewClient(&config))
		if err := client.Listen(); err != nil {
			t.Fatal(err)
		}
		relay := must(client.Allocate())
		ends = append(ends, host.Close, guest.Close, func() { _, _ = relay.Close(), conn.Close() }, client.Close)
	}
	return func() {
		for _, end := range ends {
			end()
		}
	}
}

func awaitGoroutines(t *testing.T, most int) {
	t.Helper()
	for end := time.Now().Add(time.Minute); runtime.NumGoroutine() > most; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1) // it only helps to find them
			t.Fatalf("there are %d goroutines, want %d", runtime.NumGoroutine(), most)
		}
	}
}

func TestNoGoroutineOutlivesItsRoomOrTheServer(t *testing.T) {
	const serving = 5 // HTTP, its split from TURN, TURN twice, and releasing memory
	const idle = 2    // main and this test; a count taken now would include what earlier tests are still ending
	s := start(t, Config{Rooms: 50, RoomsEach: 50})
	leave := crowd(t, s, 50)
	if h := s.Health(); h != (Health{Status: "ok", Rooms: 50, Peers: 100, Connections: 150, Allocations: 50}) {
		t.Errorf("with a crowd: %+v", h)
	}
	leave()
	awaitGoroutines(t, idle+serving)
	if h := s.Health(); h != (Health{Status: "ok"}) {
		t.Errorf("after it: %+v", h)
	}

	leave = crowd(t, s, 5)
	silent := must(net.Dial("tcp", s.TURN().String()))
	defer silent.Close()
	s.Close()
	_, _ = io.ReadAll(silent) // it returns once the connection is cut
	leave()
	awaitGoroutines(t, idle)
	again := must(Start(Config{Listen: s.TURN().String()}))
	again.Close()
}
