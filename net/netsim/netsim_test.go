package netsim

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const total = 2000

// counter sends member 1 its next number every millisecond, and notes what it gets.
type counter struct {
	sent     int
	got      []int
	quickest time.Duration
}

func (c *counter) Deliver(now time.Duration, d wire.Datagram) {
	n := int(binary.BigEndian.Uint16(d.Data))
	c.got = append(c.got, n)
	c.quickest = min(c.quickest, now-time.Duration(n)*time.Millisecond)
}

func (c *counter) Advance(now time.Duration) []wire.Datagram {
	if now < c.Deadline() {
		return nil
	}
	c.sent++
	return []wire.Datagram{{To: 1, Data: binary.BigEndian.AppendUint16(nil, uint16(c.sent-1))}}
}

func (c *counter) Deadline() time.Duration {
	if c.sent == total {
		return math.MaxInt64
	}
	return time.Duration(c.sent) * time.Millisecond
}

func receive(seed uint64, c Conditions) *counter {
	n := New(seed)
	n.SetAll(c)
	receiver := &counter{sent: total, quickest: time.Hour}
	n.Attach(0, &counter{})
	n.Attach(1, receiver)
	n.Run(time.Minute)
	return receiver
}

func TestEachFaultHappensAsOftenAsAsked(t *testing.T) {
	r := receive(1, Conditions{Delay: time.Second})
	if len(r.got) != total || !slices.IsSorted(r.got) || r.quickest != time.Second {
		t.Errorf("delay alone: %d arrived, the quickest in %v", len(r.got), r.quickest)
	}
	if got := len(receive(1, Conditions{Loss: 25}).got); got < 1400 || got > 1600 {
		t.Errorf("with 25%% loss %d of %d arrived", got, total)
	}
	if got := len(receive(1, Conditions{Repeat: 25}).got); got < 2400 || got > 2600 {
		t.Errorf("with 25%% repeated %d of %d arrived", got, total)
	}
	if slices.IsSorted(receive(1, Conditions{Jitter: 10 * time.Millisecond}).got) {
		t.Error("jitter reordered nothing")
	}
}

func TestTheSeedDecidesTheRun(t *testing.T) {
	c := Conditions{Loss: 10, Repeat: 10, Jitter: 50 * time.Millisecond}
	if !slices.Equal(receive(1, c).got, receive(1, c).got) {
		t.Error("one seed gave two runs")
	}
	if slices.Equal(receive(1, c).got, receive(2, c).got) {
		t.Error("two seeds gave one run")
	}
}

func TestANarrowLinkCarriesItsRateAndLosesWhatDoesNotFitItsQueue(t *testing.T) {
	const each = 2 + headerSize
	// The counter sends for two seconds, and the queue holds one more.
	if got := len(receive(1, Conditions{Rate: 100 * each, Queue: time.Second}).got); got < 299 || got > 301 {
		t.Errorf("%d datagrams arrived, want 300", got)
	}
}
