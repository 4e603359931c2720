package dialogs

import (
	"context"
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// GoOn continues a solo match from the end of its record. For any other it asks how.
func GoOn(a *app.App, rec *record.Match) { GoOnThen(a, rec, nil) }

// GoOnThen is [GoOn], and calls playing, unless that is nil, once the scene is a solo match.
func GoOnThen(a *app.App, rec *record.Match, playing func()) {
	r := newResumer(rec, rec.Seat, rec.Last())
	r.playing = playing
	if rec.Shared() || rec.Seat == view.Everyone || r.lost(rec.Seat) {
		a.Open(r)
	} else {
		r.playAlone(a)
	}
}

// GoOnAlone continues a network match that the player has just walked out of, from the end of its record.
func GoOnAlone(a *app.App, rec *record.Match) {
	r := newResumer(rec, rec.Seat, rec.Last())
	r.walkedOut = true
	r.playAlone(a)
}

// OfferTakeOver asks in which seat, and with whom, to go on from a tick of a record.
func OfferTakeOver(a *app.App, rec *record.Match, seat order.Seat, tick fixed.Tick) {
	a.Open(newResumer(rec, seat, tick))
}

// resumer is the dialog that takes a recorded match up again, in any seat that its fog allows.
type resumer struct {
	recording *record.Match
	seat      order.Seat
	ticks     []fixed.Tick // to choose from
	from      int
	fog       record.Secrecy
	walkedOut bool // this window is still leaving the recorded match
	playing   func()
}

// newResumer offers a tick, and the end too if the match goes on from there.
func newResumer(rec *record.Match, seat order.Seat, tick fixed.Tick) *resumer {
	r := &resumer{recording: rec, seat: seat, ticks: []fixed.Tick{tick}, fog: rec.Secrecy(time.Now())}
	if seat == view.Everyone {
		r.seat = 0
	}
	if r.lost(r.seat) {
		r.seat = (r.seat + 1) % order.Seat(len(rec.Setup.Seats))
	}
	if r.fog.Holds() {
		r.seat = r.fog.Seat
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

func (*resumer) Dismiss(*app.App) {}

func (r *resumer) Update(a *app.App) bool {
	const width = 560
	u, setup := a.UI, &r.recording.Setup
	text := r.explain()
	area := u.Dialog(widget.Named("Go on with the match"), width, widget.SheetChrome+u.Height(text, width-2*widget.Pad, widget.Body())+3*(widget.RowHeight+2*widget.Gap))
	footer := area.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&area, text, widget.Body(), 2*widget.Gap)

	seats, times := make([]widget.Option, len(setup.Seats)), make([]widget.Option, len(r.ticks))
	for i, seat := range setup.Seats {
		seats[i] = widget.Option{Label: setup.Name(order.Seat(i)), Remark: fmt.Sprint("Team ", seat.Team+1), Swatch: kit.TeamColour(seat.Colour)}
		if r.lost(order.Seat(i)) {
			seats[i].Label += " (defeated)"
		}
	}
	for i, tick := range r.ticks {
		if times[i].Label = hud.Clock(tick); tick == r.recording.Last() {
			times[i].Label += ", the end of the record"
		}
	}
	seat, _ := u.Choice(kit.Labelled(u, &area, "Your seat"), widget.Named("Your seat"), seats, int(r.seat), widget.Disabled.If(r.fog.Holds()))
	r.seat = order.Seat(seat)
	r.from, _ = u.Choice(kit.Labelled(u, &area, "From"), widget.Named("From"), times, r.from, widget.Disabled.If(len(times) == 1))

	cancelled := u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Cancel"), widget.Plain) || u.Key(ebiten.KeyEscape)
	hosts := r.recording.Shared()
	if u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("Play alone"), widget.Primary.If(!hosts)|widget.Disabled.If(r.fog.Contested)) {
		r.playAlone(a)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Host it"), widget.Primary.If(hosts)) {
		r.host(a)
	}
	if hosts {
		u.Focus("Host it")
	}
	u.Focus("Play alone")
	return !cancelled
}

func (r *resumer) explain() string {
	const (
		alone  = "If you play alone, computers take the other people's seats. "
		hosted = "If you host, friends can take the other seats, and are sent the match. "
		costs  = "Once it starts, you can no longer rejoin the old one."
	)
	switch {
	case r.fog.Contested:
		return kit.Sentence(r.fog.Reason()+" it goes on only in your own seat, and with another person") + " " + hosted + costs
	case r.fog.Holds():
		return kit.Sentence(r.fog.Reason()+" it goes on only in your own seat") + " " + alone + hosted + costs
	}
	return alone + hosted + "The record stays as it is."
}

func (r *resumer) playAlone(a *app.App) {
	r.resume(a, func(c client.Config) {
		a.Report("The old match", a.Player().Data.GiveUpSeat(r.recording))
		c.Seat = r.seat
		c.Setup.Alone(c.Seat)
		c.Practice = c.Seat == 0 && len(c.Setup.Seats) == 2 && r.recording.Progress(c.Seat, r.ticks[r.from]).Lesson > 0
		if c.Seat != r.recording.Seat {
			c.Setup.Seats[c.Seat].Name = a.PlayerName()
			for i := range c.Setup.Seats {
				if seat := &c.Setup.Seats[i]; seat.Computer && seat.Name == a.PlayerName() {
					seat.Name = "" // the player's old seat
				}
			}
		}
		a.Go.Play(c)
		if r.playing != nil {
			r.playing()
		}
	})
}

func (r *resumer) host(a *app.App) {
	r.resume(a, func(c client.Config) {
		c.Seat, c.Setup.Seats[r.seat].Computer = r.seat, false
		a.Go.Host(c)
	})
}

// resume prepares the match as it stood at the chosen tick, while the player waits.
func (r *resumer) resume(a *app.App, then func(client.Config)) {
	rec, tick, data := r.recording, r.ticks[r.from], a.Player().Data
	engine := a.Engine
	a.Await("Loading the match", func(ctx context.Context) func() {
		resumed, err := engine.Resume(ctx, rec, tick)
		if err == nil && !r.walkedOut {
			err = data.CheckVacant(rec)
		}
		return func() {
			if !a.Report("Cannot go on from the record", err) {
				a.Scene().Leave(a)
				a.Resumed = rec
				then(client.Config{Setup: resumed, Seat: rec.Seat, Past: rec})
			}
		}
	})
}
