package cli

import (
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/msg"
)

// flag is one option: --name on the command line, and a parameter of that name in a link.
type flag struct {
	name     string
	help     msg.Message // a word in back quotes names the value
	isSwitch bool        // it needs no value
	parse    func(text string) error
}

// set gives a flag its value.
func (e *env) set(f flag, text string) error {
	e.given[f.name] = true
	if err := f.parse(text); err != nil {
		return usageError{msg.Wrap(err, "cli.usage.bad_value", typed("Text", text), msg.Text("Flag", f.name))}
	}
	return nil
}

// refuse returns a usage error if any of the flags was given. The code's placeholder Flag names it.
func (e *env) refuse(code msg.Code, flags ...string) error {
	for _, name := range flags {
		if e.given[name] {
			return usageError{msg.Error(code, msg.Text("Flag", name))}
		}
	}
	return nil
}

// parser reads a flag's value. Its error says what the value should be.
type parser[T any] func(text string) (T, error)

func valueFlag[T any](name string, help msg.Code, target *T, parse parser[T], helpArgs ...msg.Arg) flag {
	return flag{name: name, help: msg.New(help, helpArgs...), parse: func(text string) (err error) {
		*target, err = parse(text)
		return err
	}}
}

func textFlag(name string, help msg.Code, target *string, helpArgs ...msg.Arg) flag {
	return valueFlag(name, help, target, func(text string) (string, error) { return text, nil }, helpArgs...)
}

func switchFlag(name string, help msg.Code, target *bool) flag {
	f := valueFlag(name, help, target, func(text string) (bool, error) {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return false, msg.Error("cli.value.not_bool")
		}
		return on, nil
	})
	f.isSwitch = true
	return f
}

// intFlag takes a whole number from low to high. Its help may use Min, Max and Default, which is what target holds.
func intFlag[T ~int | ~int32](name string, help msg.Code, target *T, low, high int) flag {
	parse := func(text string) (T, error) {
		n, err := parseInt(text, low, high)
		return T(n), err
	}
	return valueFlag(name, help, target, parse, msg.Int("Min", low), msg.Int("Max", high), msg.Int("Default", *target))
}

func parseInt(text string, low, high int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < low || n > high {
		return 0, msg.Error("cli.value.not_in_range", typed("Text", text), msg.Int("Min", low), msg.Int("Max", high))
	}
	return n, nil
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, msg.Error("cli.value.not_seed")
	}
	return seed, nil
}

// listOf reads items with commas between them.
func listOf[T any](parse parser[T]) parser[[]T] {
	return func(text string) (items []T, err error) {
		for word := range strings.SplitSeq(text, ",") {
			item, err := parse(word)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
}
