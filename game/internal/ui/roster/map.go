package roster

import (
	"context"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// showMap fills an area with the map's picture, on which the starts are picked.
func (r *Roster) showMap(a *app.App, area widget.Rect) {
	u, m := a.UI, r.Map
	picture := r.Maps.show(a, m, area.CutTop(min(area.W, area.H-20), 4))
	facts := lang.Text(kit.If[msg.Code](area.W < 260, "roster.map_facts_short", "roster.map_facts"),
		msg.Int("Width", m.Width), msg.Int("Height", m.Height), msg.Text("Players", playerCount(len(m.Starts))),
		msg.Part("Spots", msg.New("roster.spot_count", msg.Count(len(m.Spots)))))
	u.Text(area.CutTop(16, 0), facts, widget.Small().At(widget.Centre))
	for i, start := range m.Starts {
		at := kit.OnPicture(picture, m, start)
		if seat := r.Seats.At(i); seat >= 0 && !r.Seats[seat].Closed {
			seatBadge(u, at, seat, r.Seats[seat])
		} else {
			u.Ring(at, 9, 2, widget.Ink.Fade(0.6))
		}
	}
	if r.Self >= 0 && !r.Saved {
		r.pickStarts(u, picture, m)
	}
}

func playerCount(n int) string { return lang.Text("roster.player_count", msg.Count(n)) }

// pickStarts lets a click on a start move the player there, and a drag move anyone whom the player may.
func (r *Roster) pickStarts(u *widget.UI, picture widget.Rect, m *grid.Map) {
	const badgeSide = 26
	spot := func(start int) widget.Rect { return kit.OnPicture(picture, m, m.Starts[start]).Around(badgeSide) }
	for start := range r.Seats {
		if !r.mayHave(r.Self, lobby.Start, start) {
			continue
		}
		s, seat := u.Spot(fmt.Sprint("Start ", start+1), spot(start)), r.Seats.At(start)
		u.Ring(spot(start).Middle(), 16, 2, widget.Accent.Fade(s.Glow))
		switch {
		case s.Clicked:
			r.ChangeSeat(r.Self, lobby.Start, start)
		case !s.Held || s.Hovered || r.Seats[seat].Closed || !r.mayMove(seat):
		case u.Input().Left.Released:
			for to := range r.Seats {
				if spot(to).Inset(-6, -6).Contains(u.Pointer()) {
					r.ChangeSeat(seat, lobby.Start, to)
				}
			}
		default:
			seatBadge(u, u.Pointer(), seat, r.Seats[seat])
		}
	}
}

// show paints a map's picture in a frame, and returns where the picture lies.
func (l *MapList) show(a *app.App, m *grid.Map, frame widget.Rect) widget.Rect {
	area := frame.Inset(1, 1).Fitted(float64(m.Width), float64(m.Height))
	ready := l.pictures.want(a, l.see(m), m, a.Pixels(max(area.W, area.H)))
	stale := !ready || l.Busy()
	a.UI.Fill(area, 0, widget.Well)
	if len(l.pictures.kept) > 0 {
		a.UI.Picture(area, l.pictures.kept[0].image, widget.White.Fade(kit.If(stale, 0.4, 1)))
	}
	frame = area.Inset(-1, -1)
	a.UI.Outline(frame, 0, 1, widget.Edge)
	if stale {
		kit.BusyBar(a.UI, frame.CutBottom(4, 0))
	}
	return area
}

// mapPictures keeps the pictures of the last few maps, the latest first.
type mapPictures struct {
	kept    []mapPicture
	drawing app.Task
}

type mapPicture struct {
	id    mapID
	image *ebiten.Image
}

// want puts a map's picture first, or has it drawn. It reports whether that is there.
func (p *mapPictures) want(a *app.App, id mapID, m *grid.Map, side int) bool {
	const mostKept = 12
	isWanted := func(k mapPicture) bool { return k.id == id }
	i, has := slices.IndexFunc(p.kept, isWanted), image.Point{}
	if i >= 0 {
		p.kept[0], p.kept[i] = p.kept[i], p.kept[0]
		has = p.kept[0].image.Bounds().Size()
	}
	// While the window is dragged larger, a picture that is nearly large enough will do.
	if (i < 0 || max(has.X, has.Y) < side*9/10) && !p.drawing.Running() {
		DrawMap(a, &p.drawing, m, side, func(picture *ebiten.Image) {
			p.kept = slices.DeleteFunc(p.kept, isWanted)
			p.kept = slices.Insert(p.kept[:min(len(p.kept), mostKept-1)], 0, mapPicture{id, picture})
		})
	}
	return i >= 0
}

// DrawMap has a task draw a map's picture, with so many pixels on its longer side. If that fails, the picture is blank.
func DrawMap(a *app.App, t *app.Task, m *grid.Map, side int, then func(*ebiten.Image)) {
	t.Start(a, func(ctx context.Context) func() {
		picture, err := bake.Picture(ctx, m, side)
		if err != nil {
			picture = image.NewRGBA(image.Rect(0, 0, side, side))
		}
		return func() { then(ebiten.NewImageFromImage(picture)) }
	})
}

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
