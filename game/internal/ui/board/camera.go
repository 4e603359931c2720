package board

import (
	"math"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Viewpoint is where the camera looks, and from how near. The zero value is none.
type Viewpoint struct {
	Centre fixed.Vec
	Zoom   float64
}

// Viewpoint returns the camera's.
func (b *Board) Viewpoint() Viewpoint {
	v := b.View.Camera.View()
	return Viewpoint{v.Centre().Vec(), v.Zoom()}
}

// GoTo gives the camera a viewpoint.
func (b *Board) GoTo(v Viewpoint) {
	b.View.Camera.SetZoom(v.Zoom)
	b.LookAt(v.Centre)
}

// LookAt centres the camera on a place. It then follows no unit.
func (b *Board) LookAt(at fixed.Vec) {
	b.Control.StopTracking()
	b.View.Camera.LookAt(camera.PlaceOf(at))
}

// Visit looks at a place, from near enough to tell units apart.
func (b *Board) Visit(at fixed.Vec) {
	const farthest, working, baseCells = 14, 20, 18 // points to a cell; and what a low screen should still show
	if v := b.View.Camera.View(); v.Zoom() < farthest {
		b.View.Camera.SetZoom(max(farthest+1, min(working, v.Height/v.Density/baseCells)))
	}
	b.LookAt(at)
}

// pan moves the view by so many pixels. It then follows no unit.
func (b *Board) pan(east, south float64) {
	b.Control.StopTracking()
	b.View.Camera.Pan(east, south)
}

// Tracking reports whether the camera follows units.
func (b *Board) Tracking() bool { return len(b.Control.Tracked()) > 0 }

// zoomAnchor returns the pixel of the window to zoom about: that of the pointer, or of the units being followed.
func (b *Board) zoomAnchor(pointer camera.Pixel) camera.Pixel {
	if b.Tracking() {
		return b.View.Sight().Pixel(b.View.Camera.View().Centre())
	}
	return pointer
}

// track eases the camera after the units that it follows, as they are drawn between two ticks.
func (b *Board) track(a *app.App) {
	// The lag smooths out a crowd's jostling. It shrinks with the ticks, or a fast replay would outrun the camera.
	const longestLag = 0.12 // seconds
	if !b.Tracking() {
		return
	}
	frame := b.View.Frame
	before, now := b.Control.Track()
	goal := towards(camera.PlaceOf(before), camera.PlaceOf(now), float64(frame.Blend(client.Now())))
	lag := longestLag
	if frame.Period > 0 {
		lag = min(lag, frame.Period.Seconds())
	}
	b.View.Camera.LookAt(towards(b.View.Camera.View().Centre(), goal, 1-math.Exp(-a.Elapsed.Seconds()/lag)))
}

func towards(from, to camera.Place, share float64) camera.Place {
	return camera.Place{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

// showTracking says what the camera follows.
func (b *Board) showTracking(u *widget.UI, l *Layout) {
	tracked := b.Control.Tracked()
	if len(tracked) == 0 || b.Control.ListsWays() {
		return
	}
	name := b.Setup.Rules.Type(b.Control.Frame().Unit(tracked[0]).Type).Name
	text := lang.Text("camera.following", msg.Text("Unit", name))
	if len(tracked) > 1 {
		text = lang.Text("camera.following_many", msg.Text("Number", hud.Count(len(tracked))))
	}
	l.Banner(u, text, widget.Muted)
}

// pressBookmarks takes the keys of the bookmarks.
func (b *Board) pressBookmarks(a *app.App) {
	for i := range b.Bookmarks {
		if a.Keys.Hit(actions.StoreBookmark.At(i + 1)) {
			b.storeBookmark(a, i)
		} else if a.Keys.Hit(actions.Bookmark.At(i + 1)) {
			b.goToBookmark(a, i)
		}
	}
}

func (b *Board) storeBookmark(a *app.App, i int) {
	b.Bookmarks[i] = b.Viewpoint()
	key := msg.Text("Key", a.Keys.Name(actions.Bookmark.At(i+1)))
	b.tellOfBookmark(a, kit.ByDevice(a.UI, "camera.stored", "camera.stored_touch", msg.Int("Number", i+1), key))
}

func (b *Board) goToBookmark(a *app.App, i int) {
	if b.Bookmarks[i] != (Viewpoint{}) {
		b.GoTo(b.Bookmarks[i])
		return
	}
	key := msg.Text("Key", a.Keys.Name(actions.StoreBookmark.At(i+1)))
	b.tellOfBookmark(a, lang.Text("camera.no_bookmark", msg.Int("Number", i+1), key))
}

func (b *Board) tellOfBookmark(a *app.App, text string) {
	b.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now, Topic: "camera.bookmark"})
}

// bookmarkSide is that of a bookmark's number on the minimap.
const bookmarkSide = 11

func (m *minimap) showBookmarks(u *widget.UI) {
	for i, v := range m.Bookmarks {
		if v != (Viewpoint{}) {
			r := m.bookmarkRect(v)
			u.Fill(r, 2, widget.Night.Fade(0.7))
			u.Outline(r, 2, 1, widget.Ink.Fade(0.7))
			u.Text(r, hud.Digits(i+1), widget.Strong(9).At(widget.Centre))
		}
	}
}

func (m *minimap) bookmarkRect(v Viewpoint) widget.Rect {
	return kit.OnPicture(m.area, m.Setup.Map, m.Setup.Map.Clamp(v.Centre)).Around(bookmarkSide)
}

// bookmarkAt returns the one whose number a finger is on, or none.
func (m *minimap) bookmarkAt(p widget.Point) Viewpoint {
	const slack = 3
	for _, v := range m.Bookmarks {
		if v != (Viewpoint{}) && m.bookmarkRect(v).Inset(-slack, -slack).Contains(p) {
			return v
		}
	}
	return Viewpoint{}
}
