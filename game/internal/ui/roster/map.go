package roster

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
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
		picture, err := bake.Picture.Result(ctx, bake.Thumbnail{Map: m, Side: side})
		if err != nil {
			picture = image.NewRGBA(image.Rect(0, 0, side, side))
		}
		return func() { then(ebiten.NewImageFromImage(picture)) }
	})
}
