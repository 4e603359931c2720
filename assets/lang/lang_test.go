package lang

import (
	"errors"
	"io"
	"testing"

	"github.com/ackack-rts/ackack/sim/msg"
)

func TestMessagesBecomeSentences(t *testing.T) {
	for want, m := range map[string]msg.Message{
		"":                  {},
		"{{.Text}} <b>%d":   msg.Literal("{{.Text}} <b>%d"),
		"Ann":               msg.New(msg.Verbatim, Names("Text", "Ann")),
		"Ann, Bo and Cy":    msg.New(msg.Verbatim, Names("Text", "Ann", "Bo", "Cy")),
		"EOF\nshort write":  msg.Of(errors.Join(io.EOF, io.ErrShortWrite)),
		"future.news Age=3": msg.New("future.news", msg.Int("Age", 3)),
	} {
		if got := Message(m); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASentenceThatIsAskedForAgainCostsNoMemory(t *testing.T) {
	name := "Ann"
	if got := testing.AllocsPerRun(10, func() { Text(msg.Verbatim, msg.Text("Text", name)) }); got > 0 {
		t.Errorf("got %v allocations", got)
	}
}
