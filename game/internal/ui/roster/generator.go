package roster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
)

// mapGenerator is the controls of a generated map. Every change makes the map anew.
type mapGenerator struct {
	recipe   maps.Recipe
	seedText string
	pending  bool          // the map in the set-up is not yet the recipe's
	due      time.Duration // when typing has paused for long enough
	making   app.Job[generated]
}

type generated struct {
	recipe maps.Recipe
	field  *grid.Map
	err    error
}

// begin asks for a map in the place of m: the last one again, or at first one for as many players.
func (g *mapGenerator) begin(m *grid.Map) {
	if g.recipe == (maps.Recipe{}) {
		players := max(maps.MinPlayers, len(m.Starts))
		g.recipe = maps.Recipe{Style: maps.Styles()[rand.N(len(maps.Styles()))], Players: players, Size: maps.SizeFor(players)}
		g.roll()
	}
	g.pending = true
}

func (g *mapGenerator) stop() { g.pending = false }

// roll picks a seed that is short enough to read out.
func (g *mapGenerator) roll() {
	g.recipe.Seed = rand.Uint64N(100_000)
	g.seedText = fmt.Sprint(g.recipe.Seed)
}

// update describes the controls at the top of an area, and returns the recipe's map when that is made.
func (g *mapGenerator) update(a *app.App, area *widget.Rect) *grid.Map {
	before := g.recipe
	shape, seed := area.CutTop(seatHeight, seatGap), area.CutTop(seatHeight, widget.Gap)
	g.showShape(a.UI, shape.Cell(0, 2, 1, seatGap), shape.Cell(1, 2, 1, seatGap), seed.CutLeft(100, seatGap))
	g.showSeed(a, seed)
	g.pending = g.pending || g.recipe != before

	if made, done := g.making.Poll(); done && g.pending && made.recipe == g.recipe {
		g.pending = false
		a.Report("Cannot generate the map", made.err)
		return made.field
	}
	if recipe := g.recipe; g.pending && !g.making.Running() && a.Now >= g.due {
		g.making.Start(func() generated {
			m, err := maps.Generate(recipe)
			return generated{recipe, m, err}
		})
	}
	return nil
}

func (g *mapGenerator) showShape(u *widget.UI, forStyle, forPlayers, forSize widget.Rect) {
	r := &g.recipe
	var styles, players, sizes []widget.Option
	for _, style := range maps.Styles() {
		styles = append(styles, widget.Option{Label: strings.ToUpper(style[:1]) + style[1:]})
	}
	style, _ := u.Choice(forStyle, widget.Named("Style"), styles, slices.Index(maps.Styles(), r.Style), widget.Plain)
	r.Style = maps.Styles()[style]

	for n := maps.MinPlayers; n <= grid.MaxStarts; n++ {
		players = append(players, widget.Option{Label: fmt.Sprint(n, " players")})
	}
	if i, changed := u.Choice(forPlayers, widget.Named("Players"), players, r.Players-maps.MinPlayers, widget.Plain); changed {
		if r.Size == maps.SizeFor(r.Players) { // the player has not chosen one
			r.Size = maps.SizeFor(maps.MinPlayers + i)
		}
		r.Players = maps.MinPlayers + i
	}

	sides := []int{maps.MinSize, 112, 144, 176, 208, 240, 272, 304, 336, 384, 448, maps.MaxSize}
	for _, side := range sides {
		sizes = append(sizes, widget.Option{Label: fmt.Sprint(side, " cells")})
	}
	size, _ := slices.BinarySearch(sides, r.Size)
	size, _ = u.Choice(forSize, widget.Named("Size"), sizes, size, widget.Plain)
	r.Size = sides[size]
}

func (g *mapGenerator) showSeed(a *app.App, row widget.Rect) {
	const longestSeed, typingPause = 19, 300 * time.Millisecond // so many digits always fit
	u := a.UI
	if u.IconButton(row.CutRight(seatHeight, seatGap), widget.Named("Another"), widget.IconRepeat, widget.Plain) {
		g.roll()
	}
	u.Text(row.CutLeft(40, 0), "Seed", widget.Caption())
	u.Field(row, widget.Named("Seed"), &g.seedText, "0", longestSeed)
	g.seedText = strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, g.seedText)
	if seed, _ := strconv.ParseUint(g.seedText, 10, 64); seed != g.recipe.Seed { // no digits are 0
		g.recipe.Seed, g.due = seed, a.Now+typingPause
	}
}
