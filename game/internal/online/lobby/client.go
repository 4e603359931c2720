package lobby

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// HostTimeout is how long a guest waits for a silent host, whose phone may only be showing another app.
const HostTimeout = 3 * time.Minute

// probeAfter is the silence after which a guest speaks up, to learn whether it has been forgotten.
const probeAfter = 2 * pingEvery

// The ways in which a host can be gone.
const (
	ErrClosed   msg.Code = "lobby.closed"
	ErrHostLost msg.Code = "lobby.host_lost"
)

// Client keeps a [Guest] in touch with a [Server], through packets that may be lost, repeated or
// reordered. If the server has given it up meanwhile, it asks to come in again.
type Client struct {
	*Guest
	stream        stream
	epoch         uint32
	known         bool
	heard, probed time.Duration
	fetcher       *Fetcher
}

// NewClient returns the client of a new guest.
func NewClient(now time.Duration, g *Guest) *Client {
	return &Client{Guest: g, heard: now, fetcher: NewFetcher(0)}
}

// Deliver takes in a packet from the server. An error means that the guest is out.
func (c *Client) Deliver(now time.Duration, data []byte) error {
	c.heard = now
	if wire.KindOf(data) == wire.KindPiece {
		return c.takePiece(now, data)
	}
	p, err := decodePacket(data)
	switch {
	case err != nil:
		return err
	case p.epoch != c.epoch:
	case p.kind == kindSegment:
		return c.takeSegment(now, &p.segment)
	case c.latest.Started:
	case p.kind == kindFarewell:
		return ErrClosed
	default:
		c.enterAgain()
	}
	return nil
}

func (c *Client) takeSegment(now time.Duration, s *segment) error {
	c.known = true
	messages, err := c.stream.receive(now, s)
	for i := 0; i < len(messages) && err == nil; i++ {
		err = c.receive(messages[i])
	}
	if wanted := c.wanted(); !bytes.Equal(wanted, c.fetcher.question) {
		c.fetcher.Fetch(now, wanted)
	}
	return err
}

func (c *Client) takePiece(now time.Duration, data []byte) error {
	content, err := c.fetcher.Receive(now, data)
	if err == nil && content != nil {
		return c.supply(content)
	}
	return msg.Wrap(err, "lobby.content_lost")
}

func (c *Client) enterAgain() {
	c.epoch++
	c.stream = stream{}
	c.known = false
	c.sayHello()
}

// Advance does what is due, and returns the packets to send. An error means that the guest is out.
func (c *Client) Advance(now time.Duration) ([][]byte, error) {
	if c.stream.overflows() && !c.latest.Started {
		c.enterAgain()
	}
	for _, data := range c.outgoing() {
		c.stream.send(data, false)
	}
	if now-max(c.heard, c.probed) > probeAfter && !c.latest.Started {
		c.probed = now
		c.stream.ackDue = true
	}
	out := c.fetcher.Outgoing(now)
	for _, s := range c.stream.outgoing(now) {
		out = append(out, packet{kindSegment, c.epoch, c.known, s}.encode())
	}
	if !c.state.Started && now-c.heard > HostTimeout {
		return nil, ErrHostLost
	}
	return out, nil
}

// Deadline is when Advance next has something to send, if no packet comes first.
func (c *Client) Deadline() time.Duration { return min(c.stream.deadline(), c.fetcher.Deadline()) }

// Progress is the share of new content that has come, and whether any is on its way.
func (c *Client) Progress() (share float32, fetching bool) { return c.fetcher.Progress() }

// Goodbye returns the packets that free the guest's seat at once.
func (c *Client) Goodbye() [][]byte {
	return slices.Repeat([][]byte{packet{kind: kindFarewell, epoch: c.epoch}.encode()}, farewells)
}

// Fetcher gets a match's content from one other peer, in packets that may be lost. It never
// gives up, and keeps what it has through an outage: how long to wait is its owner's business.
type Fetcher struct {
	exchange *transfer.Exchange
	download *transfer.Download // nil unless one is under way
	question []byte
	ticked   time.Duration
}

// NewFetcher returns one that wants nothing yet. See [transfer.New] for the serial number.
func NewFetcher(serial uint64) *Fetcher {
	refuse := func(wire.Member, transfer.Topic, []byte) ([]byte, error) { return nil, errors.New("it has no content") }
	return &Fetcher{exchange: transfer.New(serial, refuse)}
}

// Fetch asks for the content that a question names, instead of any other. Nil asks for none.
func (f *Fetcher) Fetch(now time.Duration, question []byte) {
	if f.download != nil {
		f.download.Cancel()
	}
	f.download, f.question = nil, question
	f.ticked = now
	if question != nil {
		f.download = f.exchange.Fetch(now, 0, 0, question)
	}
}

// Receive takes in a piece, and returns the content if that makes it whole.
func (f *Fetcher) Receive(now time.Duration, data []byte) ([]byte, error) {
	if f.download == nil {
		return nil, nil
	}
	if err := f.exchange.Receive(now, 0, data); err != nil {
		return nil, err
	}
	content, ended, err := f.download.Result()
	switch {
	case errors.Is(err, transfer.ErrSilent): // the sender has dropped its answer, or is another
		f.Fetch(now, f.question)
		return nil, nil
	case ended:
		f.Fetch(now, nil)
	}
	return content, err
}

// Progress is the share that has come, and whether any content is wanted.
func (f *Fetcher) Progress() (share float32, fetching bool) {
	if f.download == nil {
		return 0, false
	}
	return f.download.Progress(), true
}

// Outgoing returns the packets to send.
func (f *Fetcher) Outgoing(now time.Duration) (out [][]byte) {
	if f.download != nil {
		f.download.ExtendTimeout(now - f.ticked)
	}
	f.ticked = now
	for _, d := range f.exchange.Outgoing(now) {
		out = append(out, d.Data)
	}
	return out
}

// Deadline is when Outgoing next has work, if no packet comes first.
func (f *Fetcher) Deadline() time.Duration { return f.exchange.Deadline() }
