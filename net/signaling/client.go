//go:build !js

package signaling

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxBacklog is the most bytes of signals that wait for one peer.
	maxBacklog = 256 << 10
	// bufferSize holds a usual message. The HTTP server's buffers are eight times as large.
	bufferSize = 512
)

// client is the serving end of a WebSocket. A server holds thousands, nearly all
// idle, so one has a goroutine to write with only while there is something to write.
type client struct {
	socket  *websocket.Conn
	origin  netip.Addr
	version int // of its protocol

	mu      sync.Mutex
	queue   []message
	backlog int
	writing bool
	closing bool // once the queue is written
	beats   *time.Timer
}

// accept answers a request for a WebSocket, and returns nil if that is a refusal.
// It lets in programs and this server's own page, and another page only if it is trusted.
func accept(w http.ResponseWriter, r *http.Request, origin netip.Addr, trusted bool) *client {
	socket, err := websocket.Accept(smallBuffers{w}, r, &websocket.AcceptOptions{InsecureSkipVerify: trusted})
	if err != nil {
		return nil
	}
	socket.SetReadLimit(maxMessage)
	version, _ := strconv.Atoi(r.URL.Query().Get("version")) // zero is nobody's
	return &client{socket: socket, origin: origin, version: version}
}

// smallBuffers hands a connection over with small buffers.
type smallBuffers struct{ http.ResponseWriter }

func (t smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(t.ResponseWriter).Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 {
		buffers = bufio.NewReadWriter(bufio.NewReaderSize(conn, bufferSize), bufio.NewWriterSize(conn, bufferSize))
	}
	return conn, buffers, err
}

// read waits for a message, for as long as the client answers pings unless it is
// urgent. One who has just arrived must have something to say.
func (c *client) read(urgent bool) (m message, err error) {
	ctx := context.Background()
	if urgent {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, idleTimeout)
		defer cancel()
	}
	_, data, err := c.socket.Read(ctx)
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	return m, err
}

// tell drops what has no room: the link that needed it times out, and says so.
func (c *client) tell(m message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closing && len(c.queue) < maxQueued && c.backlog+len(m.Text) <= maxBacklog {
		c.queue = append(c.queue, m)
		c.backlog += len(m.Text)
		c.wake()
	}
}

// dismiss closes the socket once what it has been told is written.
func (c *client) dismiss() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.beats != nil {
		c.beats.Stop()
	}
	c.closing = true
	c.wake()
}

// refuse also gives the reason in words, if the client's protocol is too old to have them itself.
func (c *client) refuse(err error, words func(msg.Message) string) {
	const firstWithCodes = 5
	m := message{Type: typeRefusal, Reason: untrusted.Encode(msg.Of(err))}
	if c.version < firstWithCodes {
		m.Text = words(msg.Of(err))
	}
	for cause, class := range causes {
		if errors.Is(err, class) {
			m.Cause = cause
		}
	}
	c.tell(m)
	c.dismiss()
}

func (c *client) wake() {
	if !c.writing {
		c.writing = true
		go c.flush()
	}
}

func (c *client) flush() {
	for {
		c.mu.Lock()
		batch, closing := c.queue, c.closing
		c.queue, c.backlog = nil, 0
		c.writing = closing || len(batch) > 0
		c.mu.Unlock()

		ctx, cancel := context.WithTimeout(context.Background(), idleTimeout)
		var err error
		for i := 0; i < len(batch) && err == nil; i++ {
			err = wsjson.Write(ctx, c.socket, batch[i])
		}
		cancel()
		switch {
		case err != nil:
			_ = c.socket.CloseNow() // its reader finds out
			return
		case closing:
			_ = c.socket.Close(websocket.StatusNormalClosure, "") // lets the last words arrive
			return
		case len(batch) == 0:
			return
		}
	}
}

// answers pings the client. It closes the socket of one that stays silent.
func (c *client) answers() bool {
	ctx, cancel := context.WithTimeout(context.Background(), idleTimeout)
	defer cancel()
	err := c.socket.Ping(ctx)
	if err != nil {
		_ = c.socket.CloseNow() // its reader finds out
	}
	return err == nil
}

// heartbeat keeps both ends sure of each other. A page cannot see pings, so it gets a
// message too; its browser answers the ping.
func (c *client) heartbeat(pass func() *Credentials) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closing {
		c.beats = time.AfterFunc(heartbeat, func() {
			c.tell(message{Type: typeBeat, Pass: pass()})
			if c.answers() {
				c.heartbeat(pass)
			}
		})
	}
}
