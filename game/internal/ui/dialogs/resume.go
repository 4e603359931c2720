package dialogs

import (
	"context"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Resume continues a solo match from the end of its record. For any other it asks how.
func Resume(a *app.App, rec *record.Match) { ResumeThen(a, rec, nil) }

// ResumeThen is [GoOn], and calls playing, unless that is nil, once the scene is a solo match.
func ResumeThen(a *app.App, rec *record.Match, playing func()) {
	r := newResumer(rec, rec.Seat, rec.Last())
	r.playing = playing
	if rec.Shared() || rec.Seat == view.Everyone || r.lost(rec.Seat) {
		a.Open(r)
	} else {
		r.playAlone(a)
	}
}

// ResumeAlone continues a network match that the player has just walked out of, from the end of its record.
func ResumeAlone(a *app.App, rec *record.Match) {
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
	tick      fixed.Tick
	ticks     []fixed.Tick // to choose from
	fog       record.Secrecy
	walkedOut bool // this window is still leaving the recorded match
	playing   func()
}

// newResumer offers a tick, and the end too if the match goes on from there.
func newResumer(rec *record.Match, seat order.Seat, tick fixed.Tick) *resumer {
	r := &resumer{recording: rec, seat: seat, tick: tick, ticks: []fixed.Tick{tick}, fog: rec.Secrecy(time.Now())}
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
	return r.recording.Progress(seat, r.tick).Defeated
}

func (*resumer) Dismiss(*app.App) {}

func (r *resumer) Update(a *app.App) bool {
	const width = 560
	u, text := a.UI, r.explain()
	height := widget.SheetChrome + u.Height(text, width-2*widget.Pad, widget.Body()) + 3*(widget.RowHeight+2*widget.Gap)
	area := u.Dialog(widget.Say("resume.title"), width, height)
	footer := area.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&area, text, widget.Body(), 2*widget.Gap)

	seat, from := widget.Say("resume.seat"), widget.Say("resume.from")
	seats := r.recording.Setup.AllSeats()
	kit.Choose(u, kit.Labelled(u, &area, seat.Text), seat, widget.Disabled.If(r.fog.Holds()), &r.seat, seats, r.seatOption)
	look := widget.Disabled.If(len(r.ticks) == 1)
	kit.Choose(u, kit.Labelled(u, &area, from.Text), from, look, &r.tick, r.ticks, r.tickOption)

	cancelled, shared := kit.Cancel(u, &footer, "kit.cancel"), r.recording.Shared()
	if kit.Action(u, &footer, "resume.alone", widget.Primary.If(!shared)|widget.Disabled.If(r.fog.Contested)) {
		r.playAlone(a)
	}
	if kit.Action(u, &footer, "resume.host", widget.Primary.If(shared)) {
		r.resume(a, func(c client.Config) {
			c.Setup.Seats[c.Seat].Computer = false
			a.Go.Host(c)
		})
	}
	u.Focus(kit.If(shared, "resume.host", "resume.alone"))
	return !cancelled
}

func (r *resumer) seatOption(seat order.Seat) widget.Option {
	name, player := r.recording.Setup.Label(seat), r.recording.Setup.Seats[seat]
	if r.lost(seat) {
		name = msg.New("resume.defeated", msg.Part("Name", name))
	}
	team := lang.Text("menus.team", msg.Int("Team", player.Team+1))
	return widget.Option{Label: lang.Message(name), Remark: team, Swatch: kit.TeamColour(player.Colour)}
}

func (r *resumer) tickOption(tick fixed.Tick) widget.Option {
	if tick == r.recording.Last() {
		return widget.Option{Label: lang.Text("resume.end", msg.Text("Clock", hud.Clock(tick)))}
	}
	return widget.Option{Label: hud.Clock(tick)}
}

func (r *resumer) explain() string {
	if !r.fog.Holds() {
		return lang.Text("resume.help")
	}
	return kit.Sentence(lang.Message(r.fog.OnResuming()))
}

func (r *resumer) playAlone(a *app.App) {
	r.resume(a, func(c client.Config) {
		a.ShowError("resume.old_match", a.Player().Data.GiveUpSeat(r.recording))
		c.Setup.Alone(c.Seat)
		c.Practice = c.Seat == 0 && len(c.Setup.Seats) == 2 && r.recording.Progress(c.Seat, r.tick).Lesson > 0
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

// resume prepares the match as it stood at the chosen tick, while the player waits.
func (r *resumer) resume(a *app.App, then func(client.Config)) {
	rec, tick := r.recording, r.tick
	data := a.Player().Data
	a.Await("resume.loading", func(ctx context.Context) func() {
		resumed, err := a.Engine.Resume(ctx, rec, tick)
		if err == nil && !r.walkedOut {
			err = data.CheckVacant(rec)
		}
		return func() {
			if !a.ShowError("resume.failed", err) {
				a.Scene().Leave(a)
				then(client.Config{Setup: resumed, Seat: r.seat, Past: rec})
			}
		}
	})
}
