package board

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestACountNeverCoversItsPictureWhichStaysLegible(t *testing.T) {
	const width, legible = selectionWidth - 2*Inset, 24
	for types := 1; types <= rules.MaxTypes; types++ {
		for _, touch := range []bool{false, true} {
			grid := gridFor(types, width, touch)
			tile := widget.Rect{W: width, H: grid.height()}.Cell(0, grid.columns, grid.rows, TileGap)
			picture, count, bar := stackParts(tile)
			apart := picture.Bottom() <= count.Y && count.Bottom() <= bar.Y && bar.Bottom() <= tile.Bottom()
			if !apart || min(picture.W, picture.H) < legible || grid.columns*grid.rows < types {
				t.Errorf("%d types in %+v: the picture is at %v, and its count at %v", types, grid, picture, count)
			}
		}
	}
}

func TestAShortCountIsRoundedDown(t *testing.T) {
	for n, want := range map[int]string{7: "7", 9999: "9999", 10_999: "10k", 131_072: "131k"} {
		if got := shortCount(n); got != want {
			t.Errorf("%d is %q", n, got)
		}
	}
}

func TestEveryWayToSelectHasAFace(t *testing.T) {
	inScope := map[control.Scope]int{}
	for _, way := range control.Ways {
		inScope[way.Scope]++
		if wayFaces[way.Action].word == "" || way.Action.Row().Use == "" || inScope[way.Scope] > wayColumns {
			t.Errorf("%s lacks a face, a row among the actions or a place in the list", way.Action)
		}
	}
}
