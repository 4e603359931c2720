package roster

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

var landscapeNames = map[string]msg.Code{
	"highlands": "generator.highlands", "rivers": "generator.rivers", "islands": "generator.islands",
	"crater": "generator.crater", "canyons": "generator.canyons", "lakes": "generator.lakes",
}

// generator is the controls of a generated map.
type generator struct {
	recipe   maps.Recipe
	seedText string
}

// begin keeps the last recipe, or at first picks one for as many players as m has.
func (g *generator) begin(m *grid.Map) {
	if g.recipe == (maps.Recipe{}) {
		players, styles := max(maps.MinPlayers, len(m.Starts)), maps.Styles()
		g.recipe = maps.Recipe{Style: styles[rand.N(len(styles))], Players: players, Size: maps.SizeFor(players)}
		g.roll()
	}
}

// roll picks a seed that is short enough to read out.
func (g *generator) roll() {
	g.recipe.Seed = rand.Uint64N(100_000)
	g.seedText = fmt.Sprint(g.recipe.Seed)
}

// canShow reports whether the controls can show a recipe.
func canShow(r maps.Recipe) bool {
	return r.Players >= maps.MinPlayers && r.Players <= lobby.MaxSeats && r.Size >= maps.MinSize && r.Size <= maps.MaxSize
}

// update describes the controls at the top of an area, and reports whether the seed was typed.
func (g *generator) update(u *widget.UI, area *widget.Rect) (typed bool) {
	const longestSeed = 19 // so many digits always fit
	shape, row := area.CutTop(seatHeight, seatGap), area.CutTop(seatHeight, widget.Gap)
	g.chooseShape(u, shape.Cell(0, 2, 1, seatGap), shape.Cell(1, 2, 1, seatGap), row.CutLeft(100, seatGap))
	if u.IconButton(row.CutRight(seatHeight, seatGap), widget.Say("generator.another"), widget.IconRepeat, widget.Plain) {
		g.roll()
	}
	u.Text(row.CutLeft(40, 0), lang.Text("generator.seed"), widget.Caption())
	u.Field(row, widget.Say("generator.seed"), &g.seedText, "0", longestSeed)
	g.seedText = strings.Map(func(r rune) rune { return kit.If(r >= '0' && r <= '9', r, -1) }, g.seedText)
	before := g.recipe.Seed
	g.recipe.Seed, _ = strconv.ParseUint(g.seedText, 10, 64) // no digits are 0
	return g.recipe.Seed != before
}

func (g *generator) chooseShape(u *widget.UI, forStyle, forPlayers, forSize widget.Rect) {
	r := &g.recipe
	kit.Choose(u, forStyle, widget.Say("roster.style"), widget.Plain, &r.Style, maps.Styles(), kit.Named(landscapeNames))

	var counts []int
	for n := maps.MinPlayers; n <= grid.MaxStarts; n++ {
		counts = append(counts, n)
	}
	usualSize := r.Size == maps.SizeFor(r.Players) // the player has not chosen one
	kit.ChooseAmong(u, forPlayers, widget.Say("roster.players"), widget.Plain, &r.Players, playerCount, counts...)
	if usualSize {
		r.Size = maps.SizeFor(r.Players)
	}

	sides := []int{maps.MinSize, 112, 144, 176, 208, 240, 272, 304, 336, 384, 448, maps.MaxSize}
	cells := func(side int) string { return lang.Text("generator.cells", msg.Count(side)) }
	kit.ChooseAmong(u, forSize, widget.Say("generator.size"), widget.Plain, &r.Size, cells, sides...)
}
