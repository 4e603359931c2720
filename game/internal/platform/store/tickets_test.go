//go:build !js

package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestTicketsOfSeveralSeatsShareAFolder(t *testing.T) {
	dir := t.TempDir()
	first, second := Ticket{Match: "ab", Seat: 1, Secret: "01"}, Ticket{Match: "ab", Seat: 2, Addresses: []string{"10.0.0.2:7717"}}
	for _, ticket := range []Ticket{first, second, {Match: "ab", Seat: 1, Secret: "01", Incarnation: 4}} {
		if err := OpenTickets(dir).Keep(ticket); err != nil {
			t.Fatal(err)
		}
	}
	tickets := OpenTickets(dir)
	got := tickets.List()
	slices.SortFunc(got, func(a, b Ticket) int { return a.Seat - b.Seat })
	if len(got) != 2 || got[0].Incarnation != 4 || got[0].Secret != "01" || !slices.Equal(got[1].Addresses, second.Addresses) {
		t.Fatalf("got %+v", got)
	}
	for range 2 {
		if err := tickets.Discard(first); err != nil {
			t.Fatal(err)
		}
	}
	if got := tickets.List(); len(got) != 1 || got[0].Seat != 2 {
		t.Fatalf("got %+v", got)
	}
}

func TestOldTicketsGoAndUnreadableOnesAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	tickets, old := OpenTickets(dir), Ticket{Match: "../up", Seat: 3}
	if err := tickets.Keep(old); err != nil {
		t.Fatal(err)
	}
	path, broken := filepath.Join(dir, old.file()), filepath.Join(dir, "seat-broken.toml")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	data = bytes.Replace(data, fmt.Append(nil, "kept = ", time.Now().UTC().Year()), []byte("kept = 2004"), 1)
	for name, content := range map[string][]byte{path: data, broken: []byte("=")} {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := tickets.List(); len(got) != 0 {
		t.Errorf("got %+v", got)
	}
	if names := tickets.files.names(); !slices.Equal(names, []string{"seat-broken.toml"}) {
		t.Errorf("the folder holds %v", names)
	}
}
