package msg

import (
	"errors"
	"io"
	"reflect"
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
)

func TestAnErrorKeepsItsCodeAndArgumentsAcrossTheWire(t *testing.T) {
	const full Code = "lobby.full"
	sent := Of(Wrap(Error(full, Count(8)), "join.failed", Text("Host", "Ann")))
	var got Message
	if err := codec.Decode(codec.Encode(nil, sent.Walk), got.Walk); err != nil || !reflect.DeepEqual(got, sent) {
		t.Fatalf("got %v and %v, want %v", got, err, sent)
	}
	if !errors.Is(got.Err(), full) || errors.Is(got.Err(), Code("lobby.closed")) {
		t.Errorf("%v is not told by its codes", got)
	}
}

func TestWrappingKeepsTheCause(t *testing.T) {
	if err := Wrap(io.EOF, "file.unreadable"); !errors.Is(err, io.EOF) || Wrap(nil, "file.unreadable") != nil {
		t.Errorf("got %v", err)
	}
}

func TestAMessageNestedWithoutEndIsRefused(t *testing.T) {
	deep := Literal("")
	for range maxDepth {
		deep = New(Several, Part("Errors", deep))
	}
	if err := codec.Decode(codec.Encode(nil, deep.Walk), new(Message).Walk); err == nil {
		t.Error("it was read")
	}
}
