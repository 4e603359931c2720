package battle

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// drawingPause is how long an ally must have drawn nothing for a line to be news.
const drawingPause = 10 * time.Second

// drawings sends the player's lines, and tells of the allies'. The board paints them.
type drawings struct {
	*live
	seen       int // the number of the last line
	quietUntil [order.MaxSeats]time.Duration
}

// listen raises one alert for a whole picture, which leads to its first line.
func (d *drawings) listen(a *app.App) {
	for _, line := range d.State.Drawings {
		if line.Number <= d.seen {
			continue
		}
		d.seen = line.Number
		if line.From != d.Seat && a.Now >= d.quietUntil[line.From] {
			text, middle := lang.Text("drawing.from", d.Player("Name", line.From)), line.Points[len(line.Points)/2]
			d.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now, Placed: true, Pos: middle})
			a.Sound.Play(sound.Notice)
		}
		d.quietUntil[line.From] = a.Now + drawingPause
	}
}

func (d *drawings) hasOwn() bool {
	own := func(line client.Drawing) bool { return line.From == d.Seat }
	return d.mayTalk() && slices.ContainsFunc(d.State.Drawings, own)
}

func (d *drawings) send(a *app.App, out control.Output) {
	switch {
	case !d.mayTalk():
	case out.EraseDrawings && !d.hasOwn():
		d.alert(a, lang.Text("drawing.none"), hud.News)
	case out.EraseDrawings || out.Stroke != nil:
		d.Send(client.Speech{ToTeam: true, Stroke: out.Stroke, Erase: out.EraseDrawings})
	}
}

// showEraser is a tile that shows while the player has lines on the map: above that for pings, or for fingers
// at the foot of the free room.
func (d *drawings) showEraser(a *app.App, l *board.Layout) {
	if !d.hasOwn() {
		return
	}
	var erase bool
	u := a.UI
	if l.Touch {
		row := l.Free.CutBottom(widget.Finger, board.TileGap)
		tile := board.Tile{Icon: widget.IconMinus, Word: "drawing.erase", Name: "drawing.erase", Tip: "drawing.erase_tip"}
		erase = tile.Show(u, row.CutLeft(54, 0), widget.Plain)
	} else {
		r := l.TeamRow.Cell(2, 3, 1, 4).Moved(0, -l.TeamRow.H-4)
		tip := board.WithKey(lang.Text("drawing.erase_tip"), a.Keys.Name(actions.EraseDrawings))
		u.Cover(r)
		erase = kit.WordTile(u, r, widget.Say("drawing.erase"), widget.Plain, tip)
	}
	if erase {
		d.Control.EraseDrawings()
	}
}
