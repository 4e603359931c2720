package record

import (
	"reflect"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestAutoGroupsAndBookmarksAreReadAsWrittenAndMayBeMissing(t *testing.T) {
	auto := AutoGroups{Seat: 1, Types: [][]rules.TypeID{{4, 250}, {7}}, Outsiders: []order.UnitID{9}}
	bookmarks := Bookmarks{Seat: 1, Views: []Camera{{}, {Seat: 1, Centre: fixed.Vec{X: 5, Y: 6}, Zoom: 700}}}
	w := begun()
	w.Add(entries(0, 20)...)
	w.Add(auto, bookmarks)
	w.End()
	r := mustRead(t, w.Bytes())
	if got := r.Notes(1, 20); !reflect.DeepEqual(got.AutoGroups, &auto) || !reflect.DeepEqual(got.Bookmarks, &bookmarks) {
		t.Errorf("got %+v and %+v", got.AutoGroups, got.Bookmarks)
	}
	if got := r.Notes(1, 10); got.Groups == nil || got.AutoGroups != nil || got.Bookmarks != nil {
		t.Errorf("before them, got %+v", got)
	}
}
