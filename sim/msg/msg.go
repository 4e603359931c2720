// Package msg is what the game has to say, before it has words: a code and its arguments.
//
// The simulation, the protocols and the match make messages. They are plain data,
// which can be compared, stored and sent. Package lang turns them into sentences
// where a player reads them.
package msg

import (
	"errors"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/codec"
)

// Code names a sentence of the catalogue, such as "lobby.full". A constant Code
// serves as a sentinel: [errors.Is] finds it in any error made from it.
type Code string

// Verbatim is the code of text that is shown as it is, such as the system's own errors.
const Verbatim Code = "common.verbatim"

// Message is a sentence to be. The zero Message says nothing.
type Message struct {
	Code Code
	Args []Arg
}

// Kind says which field of an [Arg] holds its value.
type Kind uint8

// The kinds of argument.
const (
	KindText Kind = iota
	KindNumber
	KindMessages
	KindList // also in Messages
)

// Arg fills the placeholder of its name.
type Arg struct {
	Name     string
	Kind     Kind
	Text     string
	Number   int64
	Messages []Message
}

// New returns a message.
func New(code Code, args ...Arg) Message { return Message{code, args} }

// Text is an argument that is never translated: a player's name, a path, a key of a file.
func Text(name, text string) Arg { return Arg{Name: name, Text: text} }

// Int is an argument that is a number.
func Int[T codec.Integer | ~int](name string, n T) Arg {
	return Arg{Name: name, Kind: KindNumber, Number: int64(n)}
}

// Count is the number that picks a sentence's plural form. Its placeholder is Count.
func Count[T codec.Integer | ~int](n T) Arg { return Int("Count", n) }

// Part is an argument that has words of its own. Several parts make a list.
func Part(name string, parts ...Message) Arg {
	return Arg{Name: name, Kind: KindMessages, Messages: parts}
}

// List is an argument that lists texts with commas alone, so that scripts can split it.
func List(name string, texts []string) Arg {
	list := Arg{Name: name, Kind: KindList, Messages: make([]Message, len(texts))}
	for i, text := range texts {
		list.Messages[i] = Literal(text)
	}
	return list
}

// Literal returns text as a message, for a list of names.
func Literal(text string) Message { return New(Verbatim, Text("Text", text)) }

// IsZero reports whether m says nothing.
func (m Message) IsZero() bool { return m.Code == "" }

// Append adds the message as a log has it, to dst. Equal messages, and only those, give equal bytes.
func (m Message) Append(dst []byte) []byte {
	dst = append(dst, m.Code...)
	for _, arg := range m.Args {
		dst = append(append(append(dst, ' '), arg.Name...), '=')
		switch arg.Kind {
		case KindText:
			dst = strconv.AppendQuote(dst, arg.Text)
		case KindNumber:
			dst = strconv.AppendInt(dst, arg.Number, 10)
		case KindList:
			dst = append(dst, ',')
			fallthrough
		case KindMessages:
			for _, part := range arg.Messages {
				dst = append(part.Append(append(dst, '(')), ')')
			}
		}
	}
	return dst
}

// Limits of a message that is read. No sentence comes near them.
const (
	maxName  = 64
	maxText  = 4096
	maxArgs  = 16
	maxParts = 256
	maxDepth = 8
)

// Walk visits the message, to write or to read it.
func (m *Message) Walk(w *codec.Walker) { m.walk(w, maxDepth) }

func (m *Message) walk(w *codec.Walker, depth int) {
	if depth == 0 && w.Reading() {
		w.Fail(errors.New("a message is nested too deeply"))
		return
	}
	w.String("code", (*string)(&m.Code), maxName)
	codec.Slice(w, "args", &m.Args, maxArgs, func(arg *Arg, w *codec.Walker) {
		w.String("name", &arg.Name, maxName)
		codec.Int(w, "kind", &arg.Kind)
		w.String("text", &arg.Text, maxText)
		codec.Int(w, "number", &arg.Number)
		codec.Slice(w, "parts", &arg.Messages, maxParts, func(part *Message, w *codec.Walker) {
			part.walk(w, depth-1)
		})
	})
}

// Several is the code of errors that were joined.
const Several Code = "common.several"

// failure is a message as an error.
type failure struct {
	message Message
	cause   error // or nil
}

// Error returns an error that says the message.
func Error(code Code, args ...Arg) error { return &failure{message: New(code, args...)} }

// Wrap returns an error whose sentence has cause in its placeholder Cause, or nil for nil.
func Wrap(cause error, code Code, args ...Arg) error {
	if cause == nil {
		return nil
	}
	return &failure{New(code, append(slices.Clip(args), Part("Cause", Of(cause)))...), cause}
}

// Err returns the message as an error, and nil for the zero message.
func (m Message) Err() error {
	if m.IsZero() {
		return nil
	}
	return &failure{message: m}
}

// Of returns what an error says. One from outside the game is quoted as it is.
func Of(err error) Message {
	switch err := err.(type) { //nolint:errorlint // a wrapper has words of its own, which must not be skipped
	case nil:
		return Message{}
	case codec.NewerError:
		return New("common.newer", Int("Format", err.Format), Int("Newest", err.Newest))
	case interface{ Message() Message }:
		return err.Message()
	case interface{ Unwrap() []error }:
		var parts []Message
		for _, part := range err.Unwrap() {
			parts = append(parts, Of(part))
		}
		if len(parts) == 1 {
			return parts[0]
		}
		return New(Several, Part("Errors", parts...))
	}
	return Literal(err.Error())
}

// Has reports whether the message, or a part of it, has that code.
func (m Message) Has(code Code) bool {
	return m.Code == code || slices.ContainsFunc(m.Args, func(arg Arg) bool {
		return slices.ContainsFunc(arg.Messages, func(part Message) bool { return part.Has(code) })
	})
}

// Message returns the code as a message without arguments.
func (c Code) Message() Message { return Message{Code: c} }

// Error gives the code, for a log. Package lang has the words.
func (c Code) Error() string { return string(c) }

func (f *failure) Message() Message { return f.message }
func (f *failure) Error() string    { return string(f.message.Append(nil)) }
func (f *failure) Unwrap() error    { return f.cause }

// Is looks into the message, so that a code is still found in one that came from a peer.
func (f *failure) Is(target error) bool {
	code, ok := target.(Code)
	return ok && f.message.Has(code)
}
