package msg

import "slices"

// Several is the code of errors that were joined.
const Several Code = "common.several"

// Words gives an error's text. Package lang sets it, until every reader of errors asks lang itself.
var Words = func(m Message) string { return string(m.Append(nil)) }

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

func (c Code) Error() string { return Words(c.Message()) }

func (f *failure) Message() Message { return f.message }
func (f *failure) Error() string    { return Words(f.message) }
func (f *failure) Unwrap() error    { return f.cause }

// Is looks into the message, so that a code is still found in one that came from a peer.
func (f *failure) Is(target error) bool {
	code, ok := target.(Code)
	return ok && f.message.Has(code)
}
