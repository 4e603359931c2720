package wire

import (
	"bytes"
	"encoding/hex"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func samplePacket() Packet {
	return Packet{
		Epoch:   0x04030201,
		Timing:  Timing{Serial: 5, Stamp: 6, Stamped: true, Echo: 7, Echoes: true, Due: -1, Steady: true},
		Opinion: Opinion{Suspects: 4, Accused: 4, Wait: 30, Continue: true, Promised: 9},
		Members: SetOf(0, 2, 7),
		Held:    [MaxMembers]Turn{0: 1001, 2: 1000, 7: 12},
		Receipt: Receipt{Turn: 1000, Digest: 0x1122334455667788},
		Heard:   999,
		First:   1000,
		Bundles: []Bundle{{}, {Payload: []byte("go"), Quit: true}},
	}
}

func TestPacketSurvivesEncoding(t *testing.T) {
	want := samplePacket()
	got, err := DecodePacket(want.Encode())
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestPacketLayoutChangesOnlyWithTheVersion(t *testing.T) {
	const want = "01" + "01020304" + "e807" + "8877665544332211" + "85" + "0200b70f" + "01" + "00" +
		"1f05060000000700ffff" + "04041e09" + "02" + "00" + "05676f"
	p := samplePacket()
	if got := hex.EncodeToString(p.Encode()); got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}

func TestMalformedPacketsAreNamed(t *testing.T) {
	p := samplePacket()
	good := p.Encode()
	encode := func(p Packet) []byte { return p.Encode() }
	for want, data := range map[string][]byte{
		"kind 9 is no packet": append([]byte{9}, good[1:]...),
		"left over":           append(slices.Clone(good), 0),
		"over the limit":      make([]byte, MaxPacket+1),
		"bundle count":        encode(Packet{Bundles: make([]Bundle, MaxBundles+1)}),
		"bundle size":         encode(Packet{Bundles: []Bundle{{Payload: make([]byte, MaxPayload+1)}}}),
		"turn is out":         encode(Packet{Receipt: Receipt{Turn: maxTurn}, First: maxTurn + 1}),
	} {
		if _, err := DecodePacket(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	for n := range good {
		if _, err := DecodePacket(good[:n]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("cut at byte %d: got %v", n, err)
		}
	}
}

func TestAFilledPacketStaysWithinItsLimits(t *testing.T) {
	for _, size := range []int{0, 250, 1000, MaxPayload} {
		p := Packet{Members: 0xff, Receipt: Receipt{Turn: maxTurn}}
		added := 0
		for p.Add(Bundle{Payload: make([]byte, size)}) {
			added++
		}
		if _, err := DecodePacket(p.Encode()); err != nil || added == 0 {
			t.Errorf("%d bundles of %d bytes: %v", added, size, err)
		}
	}
}

func FuzzDecodePacket(f *testing.F) {
	p := samplePacket()
	f.Add(p.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := DecodePacket(data)
		if err != nil {
			return
		}
		if second, err := DecodePacket(first.Encode()); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%+v came back as %+v, %v", first, second, err)
		}
	})
}

func TestMessagesAreJoinedInOrderFromChunksInAnyOrder(t *testing.T) {
	want := [][]byte{[]byte("a"), bytes.Repeat([]byte("0123456"), 10000), nil, make([]byte, MaxPacket-chunkHeader)}
	var s Splitter
	var chunks, got [][]byte
	for _, message := range want {
		chunks = append(chunks, s.Split(message)...)
	}
	slices.Reverse(chunks)
	var j Joiner
	for _, chunk := range chunks {
		messages, err := j.Join(chunk)
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, messages...)
	}
	if !slices.EqualFunc(got, want, bytes.Equal) {
		t.Fatalf("got %d messages that differ from the %d sent", len(got), len(want))
	}
}

func TestBadChunksAreRefused(t *testing.T) {
	one := new(Splitter).Split([]byte("x"))[0]
	for want, chunks := range map[string][][]byte{
		"is not between":  {{1}},
		"out of sequence": {one, one},
		"over the limit":  new(Splitter).Split(make([]byte, MaxMessage+1)),
	} {
		var j Joiner
		var err error
		for _, chunk := range chunks {
			_, err = j.Join(chunk)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAnEnvelopeKeepsItsLetterAndNamesItsFaults(t *testing.T) {
	relayed := &RelayHeader{Author: 1, To: 7, Hears: 3, Signature: Signature{63: 9}}
	want := Envelope{Hears: 5, Relay: relayed, Message: []byte{1}}
	good := want.Encode()
	if got, err := DecodeEnvelope(good); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	for want, data := range map[string][]byte{
		"protocol version 99": append([]byte{99}, good[1:]...),
		"cut short":           good[:len(good)-1],
		"over the limit":      make([]byte, MaxDatagram+1),
		"between two seats":   (&Envelope{Relay: &RelayHeader{To: MaxMembers}, Message: []byte{1}}).Encode(),
	} {
		if _, err := DecodeEnvelope(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
