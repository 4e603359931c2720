package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// goOn continues a solo match from the end of its record. For any other it returns the dialog that asks how.
func (a *app) goOn(rec *match.Recording) *resumer {
	r := newResumer(rec, rec.Seat, rec.Last())
	if rec.Shared() || rec.Seat == view.Everyone || r.lost(rec.Seat) {
		return r
	}
	r.playAlone(a)
	return nil
}

// resumer is the dialog that takes a recorded match up again, in any seat.
type resumer struct {
	recording *match.Recording
	seat      order.Seat
	ticks     []fixed.Tick // to choose from
	from      int
	speed     match.Speed // or 0 for the record's own
}

// newResumer offers a tick, and the end too if the match goes on from there.
func newResumer(rec *match.Recording, seat order.Seat, tick fixed.Tick) *resumer {
	r := &resumer{recording: rec, seat: seat, ticks: []fixed.Tick{tick}}
	if seat == view.Everyone {
		r.seat = 0
	}
	if r.lost(r.seat) {
		r.seat = (r.seat + 1) % order.Seat(len(rec.Setup.Seats))
	}
	if tick < rec.Last() && !rec.Outcome().Over {
		r.ticks = append(r.ticks, rec.Last())
	}
	return r
}

// lost reports whether a seat is known to be out at the tick that is chosen.
func (r *resumer) lost(seat order.Seat) bool {
	return r.recording.Progress(seat, r.ticks[r.from]).Defeated
}

// update reports whether the dialog stays open.
func (r *resumer) update(a *app) bool {
	const width = 560
	u, setup := a.ui, &r.recording.Setup
	text := "The record stays as it is. If you play alone, computers take the other people's seats. If you host, friends can take them, and are sent the match."
	area := u.Dialog("Go on with the match", width, widget.SheetChrome+u.Height(text, width-2*widget.Pad, widget.Body())+3*(widget.RowHeight+2*widget.Gap))
	footer := area.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&area, text, widget.Body(), 2*widget.Gap)

	seats, times := make([]widget.Option, len(setup.Seats)), make([]widget.Option, len(r.ticks))
	for i, seat := range setup.Seats {
		seats[i] = widget.Option{Label: setup.Name(order.Seat(i)), Remark: fmt.Sprint("Team ", seat.Team+1), Swatch: teamColour(seat.Colour)}
		if r.lost(order.Seat(i)) {
			seats[i].Label += " (defeated)"
		}
	}
	for i, tick := range r.ticks {
		if times[i].Label = hud.Clock(tick); tick == r.recording.Last() {
			times[i].Label += ", the end of the record"
		}
	}
	seat, _ := u.Choice(labelled(u, &area, "Your seat"), "Your seat", seats, int(r.seat), widget.Plain)
	r.seat = order.Seat(seat)
	r.from, _ = u.Choice(labelled(u, &area, "From"), "From", times, r.from, widget.Disabled.If(len(times) == 1))

	cancelled := u.Button(footer.CutLeft(buttonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape)
	hosts := r.recording.Shared()
	if u.Button(footer.CutRight(buttonWidth, widget.Gap), "Play alone", widget.Primary.If(!hosts)) {
		r.playAlone(a)
	}
	if u.Button(footer.CutRight(buttonWidth, 0), "Host it", widget.Primary.If(hosts)) {
		r.host(a)
	}
	if hosts {
		u.Focus("Host it")
	}
	u.Focus("Play alone")
	return !cancelled
}

func (r *resumer) playAlone(a *app) {
	a.resume(r.recording, r.ticks[r.from], func(c match.Config) {
		c.Seat, c.Setup.Speed = r.seat, cmp.Or(r.speed, c.Setup.Speed)
		c.Setup.Alone(c.Seat)
		c.Practice = c.Seat == 0 && len(c.Setup.Seats) == 2 && r.recording.Progress(c.Seat, r.ticks[r.from]).Lesson > 0
		if c.Seat != r.recording.Seat {
			c.Setup.Seats[c.Seat].Name = a.playerName()
			for i := range c.Setup.Seats {
				if seat := &c.Setup.Seats[i]; seat.Computer && seat.Name == a.playerName() {
					seat.Name = "" // the player's old seat
				}
			}
		}
		a.play(c, nil)
	})
}

func (r *resumer) host(a *app) {
	a.resume(r.recording, r.ticks[r.from], func(c match.Config) {
		c.Seat, c.Setup.Seats[r.seat].Computer = r.seat, false
		a.show(&hostForm{saved: &c})
	})
}

// lastMatch is the title's offer to go on with the newest match, unless that is decided or the player is out of it.
type lastMatch struct {
	asked   bool
	entry   *library.Entry
	resumer *resumer
}

// update reports whether there is an offer.
func (l *lastMatch) update(a *app) (offered bool) {
	if !l.asked {
		l.asked = true
		a.listRecords(func(entries []library.Entry, _ error) { // the list of records says what is wrong
			if i := slices.IndexFunc(entries, func(e library.Entry) bool { return e.Kind != library.Bots && !e.Busy }); i >= 0 {
				l.entry = &entries[i]
			}
		})
	}
	if l.entry == nil {
		return false
	}
	if p := a.records.previews.of(a, *l.entry); p != nil && p.err == nil && !p.over && !p.progress.Defeated && p.length > 0 {
		l.offer(a, p)
		offered = true
	}
	if l.resumer != nil && !l.resumer.update(a) {
		l.resumer = nil
	}
	return offered
}

func (l *lastMatch) offer(a *app, p *preview) {
	u := a.ui
	r := titleCard(u, 140)
	u.Panel(r)
	r = r.Inset(12, 12)
	a.records.previews.show(u, r.CutLeft(r.H, 14), p)
	switch {
	case p.damage != nil:
		u.Text(r.CutTop(16, 4), "This match was interrupted", widget.Caption().In(widget.Accent))
	case p.progress.Lesson > 0:
		u.Text(r.CutTop(16, 4), fmt.Sprint("The tutorial, at lesson ", p.progress.Lesson), widget.Caption())
	default:
		u.Text(r.CutTop(16, 4), "Your last match", widget.Caption())
	}
	u.Text(r.CutTop(22, 2), p.place(), widget.Strong(17))
	u.Text(r.CutTop(18, 0), p.players(), widget.Small())
	if u.Button(r.CutBottom(widget.RowHeight, 0), "Continue", widget.Primary.If(p.damage != nil)) {
		a.openRecord(a.records.from(*l.entry), func(rec *match.Recording) { l.resumer = a.goOn(rec) })
	}
}
