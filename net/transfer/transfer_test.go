package transfer

import (
	"bytes"
	"compress/flate"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

const ms = time.Millisecond

type node struct{ *Exchange }

func (n node) Deliver(now time.Duration, d wire.Datagram) { _ = n.Receive(now, d.From, d.Data) }
func (n node) Advance(now time.Duration) []wire.Datagram  { return n.Outgoing(now) }

// fetch has peer 0 ask peer 1.
func fetch(answer Answerer) (*netsim.Network, *Download) {
	net, asker := netsim.New(1), New(0, nil)
	net.SetAll(netsim.Conditions{Delay: 20 * ms, Loss: 5})
	net.Attach(0, node{asker})
	net.Attach(1, node{New(0, answer)})
	return net, asker.Fetch(0, 1, 2, []byte("why?"))
}

func finish(net *netsim.Network, d *Download) ([]byte, error) {
	net.RunUntil(time.Minute, func() bool { return d.finished })
	return d.answer, d.err
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestAnAnswerIsMadeOnceAndSurvivesALinkThatBreaks(t *testing.T) {
	want, made := noise(2<<20), 0
	net, d := fetch(func(from wire.Member, topic Topic, question []byte) ([]byte, error) {
		if made++; from != 0 || topic != 2 || string(question) != "why?" {
			t.Errorf("peer %d asks %q on topic %d", from, question, topic)
		}
		return want, nil
	})
	sent := 0
	net.Tamper = func(g *wire.Datagram) bool {
		if g.From == 1 {
			sent += len(g.Data)
		}
		return true
	}
	if !net.RunUntil(time.Minute, func() bool { return d.Progress() > 0.3 }) || sent > len(d.packed)+window+pieceSize {
		t.Fatalf("%d bytes were sent when %d had arrived", sent, len(d.packed))
	}
	net.SetAll(netsim.Conditions{Loss: 100})
	net.Run(2 * time.Second)
	net.SetAll(netsim.Conditions{})
	if got, err := finish(net, d); err != nil || !bytes.Equal(got, want) || made != 1 || d.Progress() != 1 {
		t.Errorf("got %d bytes and %v from %d answers", len(got), err, made)
	}
}

func TestAnAnswerMayTakeItsTimeOrBeRefused(t *testing.T) {
	asked := 0
	net, d := fetch(func(wire.Member, Topic, []byte) ([]byte, error) {
		if asked++; asked < 3 {
			return nil, nil
		}
		return nil, errors.New("no idea")
	})
	if _, err := finish(net, d); err == nil || !strings.Contains(err.Error(), "no idea") {
		t.Errorf("got %v", err)
	}
}

func TestADonorThatFallsSilentEndsTheDownload(t *testing.T) {
	net, d := fetch(func(wire.Member, Topic, []byte) ([]byte, error) { return noise(1 << 20), nil })
	net.RunUntil(time.Minute, func() bool { return d.Progress() > 0 })
	net.Attach(1, nil)
	if _, err := finish(net, d); !errors.Is(err, ErrSilent) || net.Now() > patience+2*time.Second {
		t.Errorf("got %v at %v", err, net.Now())
	}
}

func TestQuestionsCannotKeepADonorBusy(t *testing.T) {
	made := 0
	x := New(0, func(wire.Member, Topic, []byte) ([]byte, error) {
		made++
		return []byte{1}, nil
	})
	for i := range 1000 {
		a := ask{serial: uint64(i)}
		if err := x.Receive(time.Duration(i)*ms, 1, wire.Encode(wire.KindAsk, a.walk)); err != nil {
			t.Fatal(err)
		}
	}
	if made != int(time.Second/answerEvery) {
		t.Errorf("it made %d answers in a second", made)
	}
}

func TestImpossiblePiecesEndTheDownloadWithAReason(t *testing.T) {
	for want, p := range map[string]piece{
		"over the limit":      {total: MaxAnswer + 1},
		"do not fit together": {total: 2, data: []byte{1}},
		"does not unpack":     {total: 1, data: []byte{0xff}},
	} {
		x := New(0, nil)
		d := x.Fetch(0, 1, 0, nil)
		p.serial = d.ask.serial
		if err := x.Receive(0, 1, wire.Encode(wire.KindPiece, p.walk)); err != nil || d.err == nil || !strings.Contains(d.err.Error(), want) {
			t.Errorf("got %v and %v, want an error with %q", err, d.err, want)
		}
	}
	var bomb bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	_, _ = w.Write(make([]byte, MaxAnswer+1))
	_ = w.Close()
	if _, err := unpack(bomb.Bytes()); !errors.Is(err, errTooLarge) {
		t.Errorf("an answer that unpacks past the limit: got %v", err)
	}
}
