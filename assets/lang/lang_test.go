package lang

import (
	"errors"
	"io"
	"testing"

	"github.com/ackack-rts/ackack/sim/msg"
)

func TestMessagesBecomeSentences(t *testing.T) {
	ann, bo, cy := msg.Literal("Ann"), msg.Literal("Bo"), msg.Literal("Cy")
	for want, m := range map[string]msg.Message{
		"":                  {},
		"{{.Text}} <b>%d":   msg.Literal("{{.Text}} <b>%d"),
		"Ann":               msg.New(msg.Verbatim, msg.Part("Text", ann)),
		"Ann, Bo and Cy":    msg.New(msg.Verbatim, msg.Part("Text", ann, bo, cy)),
		"Ann, Bo, Cy":       msg.New(msg.Verbatim, msg.List("Text", []string{"Ann", "Bo", "Cy"})),
		"ann":               msg.New("cli.bot.searching", msg.Part("Doing", ann)),
		"EOF\nshort write":  msg.Of(errors.Join(io.EOF, io.ErrShortWrite)),
		"future.news Age=3": msg.New("future.news", msg.Int("Age", 3)),
	} {
		if got := Message(m); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnEmptyListSaysNothing(t *testing.T) {
	if got := List(nil); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestASentenceThatIsAskedForAgainCostsNoMemory(t *testing.T) {
	name := "Ann"
	if got := testing.AllocsPerRun(10, func() { Text(msg.Verbatim, msg.Text("Text", name)) }); got > 0 {
		t.Errorf("got %v allocations", got)
	}
}
