//go:build !js

package rtc

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// meshes returns n peers on loopback that signal each other directly.
func meshes(t *testing.T, n int) []*Mesh {
	all := make([]*Mesh, n)
	for i := range all {
		all[i] = New(Config{Loopback: true, Signal: func(to wire.Peer, signal string) {
			for part := range strings.SplitSeq(signal, partSeparator) {
				local := strings.Contains(part, " 127.") || strings.Contains(part, " ::1 ")
				if strings.HasPrefix(part, candidateSignal) && !local {
					t.Errorf("offered an address beyond this machine: %s", part)
					return
				}
			}
			all[to].Signal(wire.Peer(i), signal)
		}})
		t.Cleanup(all[i].Close)
	}
	return all
}

func next(t *testing.T, m *Mesh, kind EventKind) Event {
	t.Helper()
	for {
		switch e := <-m.Events(); e.Kind {
		case kind:
			return e
		case Down:
			t.Fatalf("the link to %d went down: %v", e.Peer, e.Err)
		}
	}
}

func TestPacketsCrossEveryLinkOfAMesh(t *testing.T) {
	all := meshes(t, 3)
	all[1].Call(0)
	all[2].Call(0)
	all[2].Call(1)
	for i, m := range all {
		for heard := map[wire.Peer]bool{}; len(heard) < 2; {
			select {
			case p := <-m.Packets():
				if !bytes.Equal(p.Data, []byte{byte(p.From), byte(i)}) {
					t.Fatalf("peer %d got %v from %d", i, p.Data, p.From)
				}
				heard[p.From] = true
			case e := <-m.Events():
				if e.Kind != Up {
					t.Fatalf("peer %d: %+v", i, e)
				}
			case <-time.After(10 * time.Millisecond):
				for from, sender := range all {
					sender.SendPacket(wire.Peer(i), []byte{byte(from), byte(i)})
				}
			}
		}
	}
}

func TestLargeMessagesArriveWholeAndInOrder(t *testing.T) {
	all := meshes(t, 2)
	large := make([]byte, 5*maxBuffered)
	_, _ = rand.NewChaCha8([32]byte{}).Read(large) // it never fails
	messages := [][]byte{[]byte("first"), large, []byte("last")}
	all[1].Call(0)
	for _, message := range messages {
		all[1].SendMessage(0, message) // before the link is up
	}
	for i, want := range messages {
		if e := next(t, all[0], Message); e.Peer != 1 || !bytes.Equal(e.Data, want) {
			t.Fatalf("message %d has %d bytes from peer %d, want %d from 1", i, len(e.Data), e.Peer, len(want))
		}
	}
}

func TestClosingIsSeenAtTheOtherEnd(t *testing.T) {
	all := meshes(t, 2)
	all[1].Call(0)
	next(t, all[1], Up)
	next(t, all[0], Up)
	all[1].Close()
	if e := next(t, all[0], Down); e.Peer != 1 || e.Err == nil || all[0].State(1) == Open {
		t.Fatalf("got %+v", e)
	}
}

func TestNonsenseFailsOnlyItsOwnLink(t *testing.T) {
	all := meshes(t, 3)
	all[0].Signal(2, "no offer, so no link")
	all[0].Signal(2, offerSignal+"nonsense")
	if e := next(t, all[0], Down); e.Peer != 2 || !msg.Of(e.Err).Has("rtc.unusable") {
		t.Fatalf("got %+v", e)
	}

	all[1].Call(0)
	next(t, all[1], Up)
	if err := all[1].link(0).messages.send([]byte{1}); err != nil {
		t.Fatal(err)
	}
	if e := next(t, all[0], Down); e.Peer != 1 || !msg.Of(e.Err).Has("rtc.malformed") {
		t.Fatalf("got %+v", e)
	}
}

func TestBothEndsOfALinkAndNoOtherShareItsBinding(t *testing.T) {
	all := meshes(t, 3)
	all[1].Call(0)
	all[2].Call(0)
	next(t, all[1], Up)
	next(t, all[2], Up)
	ours, theirs := all[0].Binding(1)
	farOurs, farTheirs := all[1].Binding(0)
	if !bytes.Equal(ours, farTheirs) || !bytes.Equal(theirs, farOurs) || bytes.Equal(ours, theirs) {
		t.Errorf("one end has %x and %x, the other %x and %x", ours, theirs, farOurs, farTheirs)
	}
	if other, _ := all[0].Binding(2); bytes.Equal(other, ours) {
		t.Error("two links have the same binding")
	}
	if none, _ := all[1].Binding(2); none != nil {
		t.Errorf("a link that is not there has the binding %x", none)
	}
}
