package battle

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	noteEvery = 2 * time.Second
	zoomUnit  = 1000 // of record.Camera.Zoom
)

// notes keeps the camera, its bookmarks, the control groups and the player's progress in the record,
// and brings them back from it.
type notes struct {
	*live
	tutorial *hud.Tutorial // or nil

	// What the record has.
	camera    record.Camera
	groups    [control.Groups][]order.UnitID
	auto      record.AutoGroups
	bookmarks [actions.Bookmarks]board.Viewpoint
	progress  record.Progress
	sentAt    time.Duration
	recalls   bool // the notes of an earlier record are being looked for
}

func (n *notes) follow(a *app.App) {
	if a.Now-n.sentAt >= noteEvery {
		n.send(a)
	}
}

// send tells the record what has changed.
func (n *notes) send(a *app.App) {
	if !n.View.Ready() || n.recalls {
		return
	}
	n.sentAt = a.Now
	n.sendCamera()
	n.sendGroups()
	n.sendAutoGroups()
	progress := record.Progress{Seat: n.Seat, Defeated: n.Seat != view.Everyone && n.Frame().Players[n.Seat].Defeated}
	if n.tutorial != nil {
		progress.Lesson = int32(n.tutorial.Step())
	}
	if progress != n.progress {
		n.progress = progress
		n.Send(client.NoteProgress(progress))
	}
}

func (n *notes) sendCamera() {
	noted := func(v board.Viewpoint) record.Camera {
		return record.Camera{Seat: n.Seat, Centre: v.Centre, Zoom: int32(v.Zoom * zoomUnit)}
	}
	if now := noted(n.Viewpoint()); now != n.camera {
		n.camera = now
		n.Send(client.NoteCamera(now))
	}
	if n.Bookmarks != n.bookmarks {
		n.bookmarks = n.Bookmarks
		note := client.NoteBookmarks{Seat: n.Seat}
		for _, v := range n.Bookmarks {
			note.Views = append(note.Views, noted(v))
		}
		n.Send(note)
	}
}

func (n *notes) sendAutoGroups() {
	now := record.AutoGroups{Seat: n.Seat}
	for i := range control.Groups {
		if types := n.Control.Recruits(i); len(types) > 0 {
			now.Types = append(now.Types, make([][]rules.TypeID, i-len(now.Types))...)
			now.Types = append(now.Types, slices.Clone(types))
		}
	}
	if now.Types != nil {
		now.Outsiders = n.Control.Outsiders()
	}
	if !slices.EqualFunc(now.Types, n.auto.Types, slices.Equal) || !slices.Equal(now.Outsiders, n.auto.Outsiders) {
		n.auto = now
		n.Send(client.NoteAutoGroups(now))
	}
}

func (n *notes) sendGroups() {
	changed := false
	for i := range n.groups {
		if group := n.Control.Group(i); !slices.Equal(group, n.groups[i]) {
			n.groups[i], changed = slices.Clone(group), true
		}
	}
	if changed {
		n.Send(client.NoteGroups{Seat: n.Seat, Units: slices.Clone(n.groups[:])})
	}
}

// recall brings back the camera and the groups when a saved match goes on. A
// guest was sent only the world, and looks for a record of its own.
func (n *notes) recall(a *app.App, tick fixed.Tick) {
	seed, seat := n.Setup.Seed, n.Seat
	if n.Setup.Minds == nil {
		return
	}
	fits := func(rec *record.Match) bool {
		return rec.Setup.Seed == seed && rec.Seat == seat && rec.First() <= tick && (n.solo || rec.Shared())
	}
	if rec := n.plan.Config.Past; rec != nil && fits(rec) {
		n.restore(rec.Notes(seat, tick))
		if n.tutorial != nil {
			n.tutorial.GoTo(int(rec.Progress(seat, tick).Lesson))
		}
		return
	}
	if n.solo {
		return
	}
	n.recalls = true
	a.Later(func() func() {
		// Without it, the player only has to make the groups again.
		found, _ := findRecord(a.Library, func(_ library.Entry, rec *record.Match) bool { return fits(rec) })
		return func() {
			n.recalls = false
			if found.recording != nil && !n.closed {
				n.restore(found.recording.Notes(seat, tick))
			}
		}
	})
}

func (n *notes) restore(past record.Controls) {
	viewpoint := func(c record.Camera) board.Viewpoint {
		return board.Viewpoint{Centre: c.Centre, Zoom: float64(c.Zoom) / zoomUnit}
	}
	if past.Camera != nil {
		n.GoTo(viewpoint(*past.Camera))
	}
	if past.Bookmarks != nil {
		for i, c := range past.Bookmarks.Views[:min(len(past.Bookmarks.Views), len(n.Bookmarks))] {
			n.Bookmarks[i] = viewpoint(c)
		}
	}
	if past.Groups != nil {
		n.Control.RestoreGroups(past.Groups.Units)
	}
	if auto := past.AutoGroups; auto != nil {
		n.Control.RestoreRecruits(auto.Types, auto.Outsiders)
		n.auto.Types = [][]rules.TypeID{nil} // like no note, so the next is sent even if it has turned them all off
	}
}
