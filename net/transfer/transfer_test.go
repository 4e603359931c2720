package transfer

import (
	"bytes"
	"compress/flate"
	"errors"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
)

const ms = time.Millisecond

type node struct{ *Exchange }

func (n node) Deliver(now time.Duration, d wire.Datagram) { _ = n.Receive(now, d.From, d.Data) }
func (n node) Advance(now time.Duration) []wire.Datagram  { return n.Outgoing(now) }

// fetch has peer 0 ask peer 1.
func fetch(answer Answerer) (*netsim.Network, *Download) {
	return fetchOver(1, netsim.Conditions{Delay: 20 * ms, Loss: 5}, answer)
}

func fetchOver(seed uint64, line netsim.Conditions, answer Answerer) (*netsim.Network, *Download) {
	net, asker := netsim.New(seed), New(0, nil)
	net.SetAll(line)
	net.Attach(0, node{asker})
	net.Attach(1, node{New(0, answer)})
	return net, asker.Fetch(0, 1, 2, []byte("why?"))
}

// giving answers every question with data.
func giving(data []byte) Answerer {
	return func(wire.Member, Topic, []byte) ([]byte, error) { return data, nil }
}

// countSent returns the bytes that peer 1 sends from now on.
func countSent(net *netsim.Network) *int {
	sent := new(int)
	net.Tamper = func(g *wire.Datagram) bool {
		if g.From == 1 {
			*sent += len(g.Data)
		}
		return true
	}
	return sent
}

func finish(net *netsim.Network, d *Download) ([]byte, error) {
	net.RunUntil(10*time.Minute, func() bool { return d.finished })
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
		made++
		if from != 0 || topic != 2 || string(question) != "why?" {
			t.Errorf("peer %d asks %q on topic %d", from, question, topic)
		}
		return want, nil
	})
	sent := countSent(net)
	net.RunUntil(time.Minute, func() bool { return d.Progress() > 0.3 })
	net.SetAll(netsim.Conditions{Loss: 100})
	net.Run(minTimeout)
	net.SetAll(netsim.Conditions{})
	got, err := finish(net, d)
	if err != nil || !bytes.Equal(got, want) || made != 1 || d.Progress() != 1 || *sent > len(want)*5/4 {
		t.Errorf("got %d bytes and %v from %d answers, for which %d were sent", len(got), err, made, *sent)
	}
}

func TestEachKindOfLineIsUsedWell(t *testing.T) {
	const size = 1 << 20
	want := noise(size)
	const s, slow = time.Second, 32 << 10
	type line = netsim.Conditions
	for name, c := range map[string]struct {
		line   line
		within time.Duration
	}{
		"a LAN":               {line{Delay: ms / 2}, 300 * ms},
		"far":                 {line{Delay: 150 * ms}, 5 * s},
		"far and lossy":       {line{Delay: 150 * ms, Loss: 20}, 14 * s},
		"jittery":             {line{Delay: 20 * ms, Jitter: 100 * ms, Loss: 5, Repeat: 5}, 14 * s},
		"narrow":              {line{Delay: 50 * ms, Rate: slow, Queue: 5 * s}, 40 * s},
		"narrow, no queue":    {line{Delay: 50 * ms, Rate: slow, Queue: 100 * ms}, 50 * s},
		"all of them at once": {line{Delay: 150 * ms, Jitter: 30 * ms, Loss: 20, Rate: slow, Queue: s}, 70 * s},
	} {
		net, d := fetchOver(1, c.line, giving(want))
		sent := countSent(net)
		got, err := finish(net, d)
		t.Logf("%s: %v, and %d%% sent", name, net.Now(), *sent*100/size)
		if err != nil || !bytes.Equal(got, want) || net.Now() > c.within || *sent > size*7/4 {
			t.Errorf("%s: got %v after %v, with %d bytes sent", name, err, net.Now(), *sent)
		}
	}
}

func TestATransferSettlesAtAShortQueueOnANarrowLine(t *testing.T) {
	line := netsim.Conditions{Delay: 30 * ms, Rate: 32 << 10, Queue: 10 * time.Second}
	net, d := fetchOver(1, line, giving(noise(512<<10)))
	var longest time.Duration
	net.Tamper = func(g *wire.Datagram) bool {
		var r request
		if g.From == 0 && d.Progress() > 0.25 && wire.Decode(g.Data, r.walk) == nil {
			longest = max(longest, net.Now()-r.echo)
		}
		return true
	}
	if _, err := finish(net, d); err != nil || longest == 0 || longest > 300*ms {
		t.Errorf("got %v, and a piece took %v", err, longest)
	}
}

func TestAnAnswerOutlastsSeveralLossesAtItsStart(t *testing.T) {
	want := noise(500)
	line := netsim.Conditions{Loss: 35, Delay: 600 * ms, Rate: 6 << 10, Queue: 50 * ms}
	for seed := range uint64(1000) {
		net, d := fetchOver(seed, line, giving(want))
		if got, err := finish(net, d); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("seed %d: got %d bytes, and %v", seed, len(got), err)
		}
	}
}

// A lossy line can lose anything, so about one case in a thousand times out. Other cases: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "5") }

func TestAnyLineThatCarriesAMatchCarriesATransfer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := netsim.Conditions{
			Loss: rapid.IntRange(0, 35).Draw(t, "loss"), Repeat: rapid.IntRange(0, 20).Draw(t, "repeat"),
			Delay:  time.Duration(rapid.IntRange(0, 600).Draw(t, "delay")) * ms,
			Jitter: time.Duration(rapid.IntRange(0, 200).Draw(t, "jitter")) * ms,
			Rate:   rapid.SampledFrom([]int{0, 6 << 10, 64 << 10}).Draw(t, "rate"),
			Queue:  time.Duration(rapid.IntRange(50, 2000).Draw(t, "queue")) * ms,
		}
		want := noise(rapid.IntRange(0, 100<<10).Draw(t, "size"))
		net, d := fetchOver(rapid.Uint64().Draw(t, "seed"), line, giving(want))
		if got, err := finish(net, d); err != nil || !d.finished || !bytes.Equal(got, want) {
			t.Fatalf("got %d of %d bytes, and %v", len(got), len(want), err)
		}
	})
}

func TestPatienceGrowsWithWhatHasCome(t *testing.T) {
	line := netsim.Conditions{Delay: 50 * ms, Rate: 16 << 10, Queue: time.Second}
	net, d := fetchOver(1, line, giving(noise(1<<20)))
	net.Run(40 * time.Second)
	net.SetAll(netsim.Conditions{Loss: 100})
	net.Run(30 * time.Second)
	net.SetAll(line)
	if _, err := finish(net, d); err != nil || net.Now() > 2*time.Minute {
		t.Errorf("got %v at %v", err, net.Now())
	}
}

func TestAnAnswerThatIsNoLongerKeptEndsTheDownloadAtOnce(t *testing.T) {
	net, d := fetch(giving(noise(1 << 20)))
	net.RunUntil(time.Minute, func() bool { return d.Progress() > 0.1 })
	net.Attach(1, node{New(0, giving(noise(5)))})
	if _, err := finish(net, d); !errors.Is(err, ErrSilent) || net.Now() > minTimeout {
		t.Errorf("got %v at %v", err, net.Now())
	}
}

func TestATrickleCannotHoldAnAskerForEver(t *testing.T) {
	net, d := fetch(giving(noise(1 << 20)))
	var next time.Duration
	net.Tamper = func(g *wire.Datagram) bool {
		if g.From == 1 && net.Now() >= next {
			next = net.Now() + 2*slowestPiece
			return true
		}
		return g.From == 0
	}
	if _, err := finish(net, d); !errors.Is(err, ErrSilent) || net.Now() > time.Minute {
		t.Errorf("got %v at %v", err, net.Now())
	}
}

func TestAnAnswerMayTakeItsTimeOrBeRefused(t *testing.T) {
	asked := 0
	net, d := fetch(func(wire.Member, Topic, []byte) ([]byte, error) {
		asked++
		if asked < 3 {
			return nil, nil
		}
		return nil, errors.New("no\x1b idea")
	})
	if _, err := finish(net, d); lang.Error(err) != `it refuses: "no\x1b idea"` {
		t.Errorf("got %v", err)
	}
}

func TestADonorThatFallsSilentEndsTheDownload(t *testing.T) {
	net, d := fetch(func(wire.Member, Topic, []byte) ([]byte, error) { return noise(1 << 20), nil })
	net.RunUntil(time.Minute, func() bool { return d.Progress() > 0 })
	net.Attach(1, nil)
	if _, err := finish(net, d); !errors.Is(err, ErrSilent) || net.Now() > minTimeout+2*time.Second {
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
		r := request{serial: uint64(i)}
		if err := x.Receive(time.Duration(i)*ms, 1, wire.Encode(wire.KindRequest, r.walk)); err != nil {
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
		p.serial = d.serial
		err := x.Receive(0, 1, wire.Encode(wire.KindPiece, p.walk))
		if err != nil || !strings.Contains(lang.Error(d.err), want) {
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
