//go:build !js

package store

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTicketsOfSeveralSeatsShareAFolder(t *testing.T) {
	dir := t.TempDir()
	first := Ticket{Match: "ab", Seat: 1, Secret: "01"}
	second := Ticket{Match: "ab", Seat: 2, Addresses: []string{"10.0.0.2:7717"}}
	for _, ticket := range []Ticket{first, second, {Match: "ab", Seat: 1, Secret: "01", Incarnation: 4}} {
		check(t, OpenTickets(dir).Keep(ticket))
	}
	tickets := OpenTickets(dir)
	got := tickets.List()
	slices.SortFunc(got, func(a, b Ticket) int { return a.Seat - b.Seat })
	if len(got) != 2 || got[0].Incarnation != 4 || got[0].Secret != "01" ||
		!slices.Equal(got[1].Addresses, second.Addresses) {
		t.Fatalf("got %+v", got)
	}
	for range 2 {
		check(t, tickets.Discard(first))
	}
	if got := tickets.List(); len(got) != 1 || got[0].Seat != 2 {
		t.Fatalf("got %+v", got)
	}
}

func TestOldTicketsGoAndUnreadableOnesAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	tickets, old := OpenTickets(dir), Ticket{Match: "../up", Seat: 3}
	check(t, tickets.Keep(old))
	kept := fmt.Sprint("kept = ", time.Now().UTC().Year())
	put(t, dir, old.file(), strings.Replace(contentOf(t, dir, old.file()), kept, "kept = 2004", 1))
	put(t, dir, "seat-broken.toml", "=")
	if got := tickets.List(); len(got) != 0 {
		t.Errorf("got %+v", got)
	}
	if names := tickets.files.names(""); !slices.Equal(names, []string{"seat-broken.toml"}) {
		t.Errorf("the folder holds %v", names)
	}
}
