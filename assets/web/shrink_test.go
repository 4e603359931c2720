//go:build !js

package web

import (
	"errors"
	"strings"
	"testing"
)

const (
	header = "\x00asm\x01\x00\x00\x00"
	memory = "\x05\x03\x01\x00\x01"
	// "cd" at address 64, which as a signed number takes two bytes, then "ab" at 3.
	twoSegments = "\x0b\x10\x02" + "\x00\x41\xc0\x00\x0b\x02cd" + "\x00\x41\x03\x0b\x02ab"
	custom      = "\x00\x02\x01x"
)

func TestDataSegmentsBecomeOneWithTheSameMemory(t *testing.T) {
	image := "\x00\x00\x00ab" + strings.Repeat("\x00", 59) + "cd"
	want := header + memory + "\x0b\x48\x01\x00\x41\x00\x0b\x42" + image + custom
	if got, err := joinData([]byte(header + memory + twoSegments + custom)); string(got) != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestAProgramOfAnotherLayoutIsRefused(t *testing.T) {
	for name, wasm := range map[string]string{
		"empty":             "",
		"cut short":         header + twoSegments[:10],
		"a passive segment": header + "\x0b\x05\x01\x01\x02ab",
		"a global address":  header + strings.Replace(twoSegments, "\x41\x03", "\x23\x03", 1),
	} {
		if _, err := joinData([]byte(wasm)); !errors.Is(err, errNotWasm) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
