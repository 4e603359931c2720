package battle

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	desyncWidth = 760
	copyLine    = 22 // of names in a copy's row
	copyNames   = 4  // in one line
)

// vote is the player's part in the vote after a desync, and has the reports of that.
type vote struct {
	*live
	saves *saves

	since   time.Duration // when it opened, or closed
	without bool          // the suspect
	leaving bool          // the match is being saved for that

	reports client.File // the newest that holds everyone's
	stored  bool
}

func (v *vote) follow(a *app.App) {
	d, before := &v.State.Desync, &v.Previous.Desync
	if d.Active() != before.Active() {
		v.since, v.leaving = a.Now, false
	}
	if d.Active() && !before.Active() {
		v.Control.Disarm()
		a.Sound.Play(sound.Notice)
	}
	v.without = v.without && d.Active() && d.Round == before.Round
}

func (v *vote) kept(f client.File, err error) {
	if f.Kind == client.AllReports {
		v.reports, v.stored = f, err == nil
	}
}

func (v *vote) whereReportsAre() string {
	return either(v.stored, "desync.saved", "desync.gathering", msg.Text("Name", v.reports.Name))
}

// showing reports whether the dialog shows. It gives way to the notice about a silent player.
func (v *vote) showing() bool {
	s := &v.State
	return s.Desync.Active() && len(s.Waiting) == 0 && !s.Joining.Active && v.Seat != view.Everyone
}

func (v *vote) show(a *app.App) {
	const inner, statusHeight = desyncWidth - 2*widget.Pad, 40
	u, d := a.UI, &v.State.Desync
	text, cause := lang.Text(explain(d)), cause(&v.State.Reports, d.Tick)
	suspect, repeated := v.suspect(d)
	height := 30 + u.Height(text, inner, widget.Body()) + 6 + u.Height(cause, inner, widget.Small())
	height += widget.Gap + statusHeight + widget.RowHeight + kit.If(repeated, 30.0, 0)
	for _, c := range d.Copies {
		height += copyHeight(c) + 3
	}
	r := u.Dialog(widget.Say("desync.title"), desyncWidth, widget.SheetChrome+height)
	footer, head := r.CutBottom(widget.RowHeight, 0), r.CutTop(24, 6)
	u.Icon(head.CutLeft(24, 12), widget.IconWarning, widget.Accent)
	heading := lang.Text("desync.heading", msg.Int("Tick", d.Tick), msg.Text("Time", hud.Clock(d.Tick)))
	u.Text(head, heading, widget.Strong(17))
	u.Paragraph(&r, text, widget.Body().In(widget.Muted), 6)
	u.Paragraph(&r, cause, widget.Small().In(widget.Energy), widget.Gap)

	locked := widget.Disabled.If(a.Now-v.since < reflexTime || v.leaving)
	amended := repeated && v.showSuspect(u, r.CutTop(24, 6), d, suspect)
	for i, c := range d.Copies {
		if v.showCopy(u, r.CutTop(copyHeight(c), 3), d, i, locked) || amended && slices.Contains(c.Voters, v.Seat) {
			v.Send(client.Vote{Round: d.Round, Copy: c.Claim, Expel: v.without, Suspect: suspect.Seat})
		}
	}
	v.showRecovery(u, r.CutTop(statusHeight, 0), d)

	button := func(name msg.Code) bool {
		return u.Button(footer.CutLeft(kit.ButtonWidth, widget.Gap), widget.Say(name), locked)
	}
	if button("saving.save_and_leave") {
		v.saveAndLeave(a, false)
	}
	if repeated && d.Duel && button("desync.go_on_alone") {
		v.saveAndLeave(a, true)
	}
	locked |= widget.Disabled.If(v.reports.Data == nil)
	if !app.InBrowser {
		u.Text(footer, v.whereReportsAre(), widget.Small().At(widget.Right))
	} else if u.Button(footer.CutRight(220, 0), widget.Say("desync.download_reports"), locked) {
		library.DownloadReport(v.reports.Name, v.reports.Data)
	}
	if d.Step == client.Voting {
		u.Scope(copyScope(d.Recommended))
		u.Focus("desync.vote")
		u.Scope("")
	}
}

func explain(d *client.Desync) msg.Code {
	switch {
	case d.Setback == client.Lost:
		return "desync.lost"
	case d.Setback == client.Unusable:
		return "desync.unusable"
	case d.Setback == client.Straggled:
		return "desync.straggled"
	case d.MindsOnly:
		return "desync.minds"
	}
	return "desync.worlds"
}

// cause is the short form of "desync diff".
func cause(r *client.Reports, tick fixed.Tick) string {
	switch {
	case r.Tick == tick && !r.Finding.IsZero():
		return lang.Text("desync.finding", msg.Part("Finding", r.Finding))
	case r.Gathering:
		return lang.Text("desync.searching")
	}
	return lang.Text("desync.no_finding")
}

// suspect is the player that the dialog names for repeated desyncs: another one, if there is any.
func (v *vote) suspect(d *client.Desync) (s client.Suspect, found bool) {
	for _, s = range d.Suspects {
		if s.Seat != v.Seat {
			break
		}
	}
	return s, len(d.Suspects) > 0
}

// showSuspect reports whether the player has had a change of mind about going on without it.
func (v *vote) showSuspect(u *widget.UI, r widget.Rect, d *client.Desync, s client.Suspect) (changed bool) {
	count := msg.Count(s.Times)
	text := lang.Text("desync.suspect", v.Player("Name", s.Seat), count)
	switch {
	case d.Duel:
		text = lang.Text("desync.duel", count)
	case s.Seat == v.Seat:
		text = lang.Text("desync.you_are_suspect", count)
	case d.Step == client.Voting:
		offer := r.CutRight(270, widget.Gap)
		changed = u.Toggle(offer.CutLeft(44, widget.Gap), widget.Say("desync.expel"), &v.without)
		tally := lang.Text("desync.expel_tally", msg.Int("Votes", len(s.Against)), msg.Count(d.Majority))
		u.Text(offer, tally, widget.Body())
	}
	u.Text(r, text, widget.Strong(13).In(widget.Accent))
	return changed
}

func copyLetter(i int) string { return string(rune('A' + i)) }
func copyScope(i int) string  { return "World " + copyLetter(i) }
func copyName(i int) string   { return lang.Text("desync.world", msg.Text("Letter", copyLetter(i))) }

func copyHeight(c client.Copy) float64 {
	return 6 + copyLine*float64((len(c.Holders)+copyNames-1)/copyNames)
}

// showCopy is a row of the players who agree with each other. It reports whether the player votes for it.
func (v *vote) showCopy(u *widget.UI, r widget.Rect, d *client.Desync, i int, locked widget.Look) (votes bool) {
	c, voting := d.Copies[i], d.Step == client.Voting
	u.Recess(r)
	if !voting && i == d.Master {
		u.Outline(r, 4, 1, widget.Good)
	}
	r = r.Inset(3, 3)
	u.Scope(copyScope(i))
	button := r.CutRight(84, 10)
	if slices.Contains(c.Voters, v.Seat) {
		u.Text(button, lang.Text("desync.your_vote"), widget.Strong(12).In(widget.Good).At(widget.Centre))
	} else if voting {
		look := locked | widget.Primary.If(i == d.Recommended)
		votes = u.Button(button.Centred(button.W, copyLine+2), widget.Say("desync.vote"), look)
	}
	u.Scope("")

	r.CutLeft(9, 0)
	u.Text(r.CutLeft(72, 0), copyName(i), widget.Caption())
	tally := kit.If(len(c.Voters) > 0, lang.Text("desync.votes", msg.Count(len(c.Voters))), "")
	u.Text(r.CutRight(52, 0), tally, widget.Small().At(widget.Right))
	remark := r.CutRight(96, 0)
	if i == d.Recommended && voting {
		u.Text(remark, lang.Text("desync.recommended"), widget.Small().In(widget.Accent).At(widget.Right))
	}
	columns := min(len(c.Holders), copyNames)
	for n, seat := range c.Holders {
		v.ShowName(u, r.Cell(n, columns, (len(c.Holders)+columns-1)/columns, 0), seat)
	}
	return votes
}

// showRecovery says what all are waiting for, above a bar that shows how long.
func (v *vote) showRecovery(u *widget.UI, r widget.Rect, d *client.Desync) {
	text, share, colour := lang.Text("desync.comparing"), 0.0, widget.Good
	awaited := v.awaited(d.Awaited, 2)
	switch {
	case d.Step == client.Voting:
		code := kit.If[msg.Code](d.Tied, "desync.default_by_lot", "desync.default")
		text = lang.Text(code, seconds(d.Countdown), msg.Text("World", copyName(d.Recommended)))
		if !slices.Contains(d.Awaited, v.Seat) {
			text = hud.Sentences(lang.Text("desync.awaiting_votes", awaited), text)
		}
		share, colour = float64(d.Countdown)/float64(client.VoteTime), widget.Accent
	case d.Step == client.Loading && slices.Contains(d.Awaited, v.Seat) && d.Progress < 1:
		share = float64(d.Progress)
		text = lang.Text("desync.receiving", msg.Text("Share", hud.Percent(share)))
	case d.Step == client.Loading:
		text, share = lang.Text("desync.awaiting_load", awaited), 1
	}
	u.Text(r.CutTop(24, 0), text, widget.Small())
	u.Bar(r.CutTop(5, 0), share, colour)
}

// saveAndLeave saves the player's own world, and leaves the seat to a computer. A player whose save fails stays.
func (v *vote) saveAndLeave(a *app.App, goOnAlone bool) {
	v.leaving = true
	name := lang.Text("desync.save_name", msg.Text("Name", v.saves.usualName()))
	v.saves.saveThen(a, name, func(f client.File, err error) {
		var rec *record.Match
		if err == nil && goOnAlone {
			rec, err = record.Open(record.Read(f.Data))
		}
		v.leaving = false
		if a.ShowError("saving.failed", err) || v.closed {
			return
		}
		v.stepOut(a)
		if rec != nil {
			dialogs.ResumeAlone(a, rec)
		}
	})
}

// showNotice tells a spectator of a recovery, and a player of the reports after one. It reports whether it does.
func (v *vote) showNotice(a *app.App, r widget.Rect) bool {
	active := v.State.Desync.Active()
	if active && v.Seat == view.Everyone {
		if notice(a.UI, r, widget.IconWarning, lang.Text("desync.title"), lang.Text("desync.spectator"), "ingame.leave") {
			v.askToLeave(a)
		}
		return true
	}
	life := kit.If(app.InBrowser, time.Minute, 12*time.Second)
	if active || v.since == 0 || a.Now-v.since > life || v.reports.Data == nil {
		return false
	}
	detail, action := v.whereReportsAre(), msg.Code("hud.close")
	if app.InBrowser {
		detail, action = either(v.stored, "desync.send_stored", "desync.send"), "desync.download"
	}
	if notice(a.UI, r, widget.IconCheck, lang.Text("desync.recovered"), detail, action) {
		v.since = 0
		if app.InBrowser {
			library.DownloadReport(v.reports.Name, v.reports.Data) // whether or not the page's storage has taken them
		}
	}
	return true
}
