package audience

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
)

func TestACrowdOfRefusedCallersDoesNotPushOutThoseWhoWatch(t *testing.T) {
	di := client.Spectator{Key: wire.Key{2}, Name: "Di"}
	a := New(client.Audience{Invited: []client.Spectator{di}})
	for i := range 3 * maxDecisions {
		a.Decide(0, client.Spectator{Key: wire.Key{1, byte(i)}}, false)
	}
	if got := a.Lookup(di, 1); got.Access != Live || len(a.decisions) != maxDecisions {
		t.Errorf("got %+v, among %d", got, len(a.decisions))
	}
}
