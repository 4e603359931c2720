package wasm

import (
	"errors"
	"strings"
	"testing"
)

func sized(content string) string { return string(appendSized(nil, []byte(content))) }

func list(items ...string) string { return string(rune(len(items))) + strings.Join(items, "") }

func sectionOf(id byte, items ...string) string { return string(id) + sized(list(items...)) }

const (
	memory = "\x05\x03\x01\x00\x01"
	// "cd" at address 64, which as a signed number takes two bytes, then "ab" at 3.
	twoSegments = "\x0b\x10\x02" + "\x00\x41\xc0\x00\x0b\x02cd" + "\x00\x41\x03\x0b\x02ab"
	custom      = "\x00\x02\x01x"
)

func TestDataSegmentsBecomeOneWithTheSameMemory(t *testing.T) {
	image := "\x00\x00\x00ab" + strings.Repeat("\x00", 59) + "cd"
	want := header + memory + "\x0b\x48\x01\x00\x41\x00\x0b\x42" + image + custom
	if got, err := Rearrange([]byte(header + memory + twoSegments + custom)); string(got) != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

// lookalikes has a call of function 2 in the operands of each kind of instruction, where it is none.
const lookalikes = "\x41\x90\x10\x02\x40" + // i32.const, block
	"\x28\x10\x02" + // i32.load
	"\x0e\x02\x10\x10\x10\x02\x40" + // br_table, block
	"\x11\x10\x02" + // call_indirect
	"\x43\x10\x02\x10\x02" + // f32.const
	"\x44\x10\x02\x10\x02\x10\x02\x10\x02" + // f64.const
	"\x42\xff\xff\xff\xff\xff\xff\xff\xff\x10\x02\x40" + // i64.const, block
	"\xfc\x0a\x10\x02" + // memory.copy
	"\xfc\x0b\x10\x02\x40\xfc\x07" // memory.fill, block, i64.trunc_sat_f64_u

// body declares 16 locals, which looks like a call too.
func body(instructions string) string { return sized("\x01\x10\x7e" + instructions + "\x0b") }

func TestFunctionsThatAreAlikeMeetAndAllReferencesFollow(t *testing.T) {
	imports := sectionOf(importSection, "\x02go\x01f\x00\x00")
	exports := func(run string) string { return sectionOf(exportSection, "\x03run\x00"+run, "\x03mem\x02\x02") }
	table := func(indices ...string) string { return sectionOf(elementSection, "\x00\x41\x02\x0b"+list(indices...)) }
	given := header + imports + sectionOf(functionSection, "\x05", "\x06", "\x07") +
		exports("\x02") + table("\x01", "\x02", "\x03") +
		sectionOf(codeSection, body(lookalikes+"\x10\x02"), body("\x10\x00\x10\x03"), body(lookalikes+"\x10\x01"))
	want := header + imports + sectionOf(functionSection, "\x05", "\x07", "\x06") +
		exports("\x03") + table("\x01", "\x03", "\x02") +
		sectionOf(codeSection, body(lookalikes+"\x10\x03"), body(lookalikes+"\x10\x01"), body("\x10\x00\x10\x02"))
	if got, err := Rearrange([]byte(given)); string(got) != want || err != nil {
		t.Errorf("got %v and\n%q, want\n%q", err, got, want)
	}
}

func TestAProgramOfAnotherLayoutIsRefused(t *testing.T) {
	only := func(instructions string) string {
		return header + sectionOf(functionSection, "\x00") + sectionOf(codeSection, body(instructions))
	}
	if _, err := Rearrange([]byte(only("\x10\x00"))); err != nil {
		t.Fatal(err)
	}
	for name, program := range map[string]string{
		"empty":                    "",
		"cut short":                header + twoSegments[:10],
		"a passive segment":        header + "\x0b\x05\x01\x01\x02ab",
		"a global address":         header + strings.Replace(twoSegments, "\x41\x03", "\x23\x03", 1),
		"an imported memory":       header + sectionOf(importSection, "\x02go\x01m\x02\x00\x01"),
		"a tail call":              only("\x12\x00"),
		"a call of nothing":        only("\x10\x01"),
		"an instruction cut short": only("\x44"),
		"a start function":         only("") + "\x08\x01\x00",
		"names":                    only("") + "\x00\x05\x04name",
	} {
		if _, err := Rearrange([]byte(program)); !errors.Is(err, errLayout) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
