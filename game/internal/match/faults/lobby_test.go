package faults

import (
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

func TestLobbiesStartOnAgreedTermsOverBadLinks(t *testing.T) {
	for seed := range uint64(150) {
		if err := RunLobby(seed); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestPlantedLobbyFaultsAreFound(t *testing.T) {
	for want, plant := range map[string]func(*lobbyRun){
		"has not started": func(r *lobbyRun) {
			r.net.Tamper = func(d *wire.Datagram) bool { return wire.KindOf(d.Data[1:]) != wire.KindPiece }
		},
		"has lost its place": func(r *lobbyRun) {
			r.pass(time.Minute, func() bool { return r.guests[0].entered })
			r.host.Drop(r.guests[0].key)
			r.checkPlaces()
		},
		"has not readied for": func(r *lobbyRun) {
			r.host.eager = true
			r.pass(startWithin, r.allStarted)
			r.host.content = []byte("another map")
		},
	} {
		r := newLobbyRun(1)
		plant(r)
		if err := r.play(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a failure with %q", err, want)
		}
	}
}
