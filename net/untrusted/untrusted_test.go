package untrusted

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

func TestAPeersMessageIsBoundedAndCannotSteerATerminal(t *testing.T) {
	part := msg.New("a\x1b[2J", msg.Text("b\x1b", "\x1b\u202e"+strings.Repeat("x", 200)))
	hostile := msg.New("c", msg.Part("d", slices.Repeat([]msg.Message{part}, 15)...))
	m, err := Decode(codec.Encode(nil, hostile.Walk))
	shown := string(m.Append(nil))
	if err != nil || strings.ContainsAny(shown, "\x1b\\") || strings.Count(shown, "x") != MaxText {
		t.Errorf("got %q, %v", shown, err)
	}
	for _, bad := range []msg.Message{{}, {Code: "\x1b"}, msg.New("c", msg.Part("d", hostile, hostile))} {
		if _, err := Decode(codec.Encode(nil, bad.Walk)); err == nil {
			t.Errorf("%.40q was read", bad.Append(nil))
		}
	}
}

func TestWhatIsEncodedCanBeDecoded(t *testing.T) {
	long, wide := strings.Repeat("x", 999), strings.Repeat("😀", 999)
	m := msg.New(msg.Code(long), slices.Repeat([]msg.Arg{msg.Text(long, wide)}, 99)...)
	if _, err := Decode(Encode(m)); err != nil {
		t.Error(err)
	}
}
