// Package untrusted bounds the text and the messages that come from other peers, and makes them safe to show.
package untrusted

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// MaxText is the most characters in a version, or in all the arguments of one message.
	MaxText = 300
	// maxMarks is how many accents one letter may carry. Piles of them would cover the lines around it.
	maxMarks = 4
	// A message keeps maxItems of its arguments and parts. With names of maxName characters, those fit maxEncoded bytes.
	maxItems, maxName = 12, 64
	maxEncoded        = 4 << 10
)

// Text returns one line of at most limit characters, none of which steers a terminal or the direction of other text.
func Text(text string, limit int) string {
	marks := 0
	text = strings.Map(func(r rune) rune {
		switch {
		case !unicode.IsSpace(r) && (unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\ufeff'):
			return -1
		case !unicode.IsMark(r):
			marks = 0
		case marks == maxMarks:
			return -1
		default:
			marks++
		}
		return r
	}, text)
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}

// WalkText writes a text, or reads it as [Text] leaves it.
func WalkText(w *codec.Walker, name string, text *string, limit int) {
	w.String(name, text, limit*utf8.UTFMax)
	if w.Reading() {
		*text = Text(*text, limit)
	}
}

// Encode returns a message as bytes, cut to what a receiver keeps.
func Encode(m msg.Message) []byte {
	m = clean(m)
	return codec.Encode(nil, m.Walk)
}

// Decode returns a message that is never zero, and whose every text is as [Text] leaves it.
func Decode(data []byte) (m msg.Message, err error) {
	if len(data) > maxEncoded {
		return m, errors.New("a message is too long")
	}
	err = codec.Decode(data, m.Walk)
	m = clean(m)
	if err == nil && m.IsZero() {
		err = errors.New("a message has no code")
	}
	return m, err
}

// WalkMessage is [Encode] or [Decode], as part of a walk.
func WalkMessage(w *codec.Walker, name string, m *msg.Message) {
	data := Encode(*m)
	codec.Bytes(w, name, &data, maxEncoded)
	if w.Reading() {
		var err error
		if *m, err = Decode(data); err != nil {
			w.Fail(err)
		}
	}
}

// budget is what is left for the rest of a message.
type budget struct{ items, characters int }

func clean(m msg.Message) msg.Message { return (&budget{maxItems, MaxText}).clean(m) }

func (b *budget) clean(m msg.Message) msg.Message {
	kept := msg.Message{Code: msg.Code(Text(string(m.Code), maxName))}
	for i := 0; i < len(m.Args) && b.items > 0; i++ {
		b.items--
		arg, parts := m.Args[i], m.Args[i].Messages
		arg.Name, arg.Text = Text(arg.Name, maxName), Text(arg.Text, b.characters)
		b.characters -= utf8.RuneCountInString(arg.Text)
		arg.Messages = nil
		for j := 0; j < len(parts) && b.items > 0; j++ {
			b.items--
			arg.Messages = append(arg.Messages, b.clean(parts[j]))
		}
		kept.Args = append(kept.Args, arg)
	}
	return kept
}
