package library

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/record"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(text string) []byte { return record.NewWriter(record.Header{Setup: []byte(text)}).Bytes() }

func list(t *testing.T, l *Library) []Entry {
	t.Helper()
	entries, err := l.List()
	check(t, err)
	return entries
}

func requireContent(t *testing.T, l *Library, e Entry, want string) {
	t.Helper()
	if data, err := l.Read(e); err != nil || !slices.Equal(data, content(want)) {
		t.Errorf("%q holds %q (%v), want %q", e.Name, data, err, want)
	}
}

func begin(t *testing.T, l *Library, path string, kind Kind, text string) record.File {
	t.Helper()
	file, err := l.Destination(path, kind, nil).Begin("Meadow", content(text))
	check(t, err)
	return file
}
