package lobby

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
)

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
