package battle

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	desyncWidth = 760
	copyLine    = 22 // of names in a copy's row
	copyNames   = 4  // in one line
	// reflexTime is how long the dialog takes no clicks: it opens under a busy pointer.
	reflexTime = 700 * time.Millisecond
)

// ballot is the player's part in the vote after a desync.
type ballot struct {
	open    bool
	since   time.Duration // when it opened, or closed
	round   uint32
	without bool // the suspect
	leaving bool // the match is being saved for that
}

// followDesync is called in every frame.
func (b *Battle) followDesync(a *app.App) {
	d, v := &b.status.Desync, &b.ballot
	if open := d.Active(); open != v.open {
		if *v = (ballot{open: open, since: a.Now}); open {
			b.Control.Disarm()
			a.Sound.Play(sound.Notice)
		}
	}
	if d.Active() && d.Round != v.round {
		v.round, v.without = d.Round, false
	}
}

// voting reports whether the dialog shows. It gives way to the notice about a silent player.
func (b *Battle) voting() bool {
	s := &b.status
	return s.Desync.Active() && len(s.Waiting) == 0 && !s.Joining.Active && b.Seat != view.Everyone
}

func (b *Battle) showDesync(a *app.App) {
	const inner, statusHeight = desyncWidth - 2*widget.Pad, 40
	u, d := a.UI, &b.status.Desync
	text, cause := b.explainDesync(d), cause(&b.status.Reports, d.Tick)
	suspect, repeated := b.suspect(d)
	height := 30 + u.Height(text, inner, widget.Body()) + 6 + u.Height(cause, inner, widget.Small()) + widget.Gap + statusHeight + widget.RowHeight
	for _, c := range d.Copies {
		height += copyHeight(c) + 3
	}
	if repeated {
		height += 30
	}
	r := u.Dialog(widget.Named("Out of sync"), desyncWidth, widget.SheetChrome+height)
	footer, head := r.CutBottom(widget.RowHeight, 0), r.CutTop(24, 6)
	u.Icon(head.CutLeft(24, 12), widget.IconWarning, widget.Accent)
	u.Text(head, fmt.Sprintf("The games differ from tick %d (%s)", d.Tick, hud.Clock(d.Tick)), widget.Strong(17))
	u.Paragraph(&r, text, widget.Body().In(widget.Muted), 6)
	u.Paragraph(&r, cause, widget.Small().In(widget.Energy), widget.Gap)

	locked := widget.Disabled.If(a.Now-b.ballot.since < reflexTime || b.ballot.leaving)
	amended := repeated && b.showSuspect(u, r.CutTop(24, 6), d, suspect)
	for i, c := range d.Copies {
		if b.showCopy(u, r.CutTop(copyHeight(c), 3), d, i, locked) || amended && slices.Contains(c.Voters, b.Seat) {
			b.View.Match.Send(client.Vote{Round: d.Round, Copy: c.Claim, Expel: b.ballot.without, Suspect: suspect.Seat})
		}
	}
	b.showRecovery(u, r.CutTop(statusHeight, 0), d)

	if u.Button(footer.CutLeft(kit.ButtonWidth, widget.Gap), widget.Named("Save and leave"), locked) {
		b.stepOutOfSync(a, false)
	}
	if repeated && d.Duel && u.Button(footer.CutLeft(kit.ButtonWidth, widget.Gap), widget.Named("Go on alone"), locked) {
		b.stepOutOfSync(a, true)
	}
	if !app.InBrowser {
		u.Text(footer, b.reports.whereabouts(), widget.Small().At(widget.Right))
	} else if u.Button(footer.CutRight(220, 0), widget.Named("Download the reports"), locked|widget.Disabled.If(b.reports.newest.Data == nil)) {
		b.reports.download()
	}
	if d.Step == client.Voting {
		u.Scope(copyName(d.Recommended))
		u.Focus("Vote")
		u.Scope("")
	}
}

func (b *Battle) explainDesync(d *client.Desync) string {
	switch d.Setback {
	case client.Lost:
		return "The players who had the chosen world have gone. Vote again for the world to go on with."
	case client.Unusable:
		return "The chosen world did not arrive as it was announced, or is not fit to play. Vote again for the world to go on with."
	case client.Straggled:
		return "Not everyone could load the chosen world. Vote again for the world to go on with."
	}
	what := "The players' games no longer hold the same world"
	if d.MindsOnly {
		what = "The computer players no longer think alike in all games"
	}
	return what + ". That is a fault in the game, not in your network. Vote for the world to go on with: everyone loads it, and no order is lost."
}

// suspect is the player that the dialog names for repeated desyncs: another one, if there is any.
func (b *Battle) suspect(d *client.Desync) (s client.Suspect, found bool) {
	for _, s = range d.Suspects {
		if found = true; s.Seat != b.Seat {
			break
		}
	}
	return s, found
}

// showSuspect reports whether the player has had a change of mind about going on without it.
func (b *Battle) showSuspect(u *widget.UI, r widget.Rect, d *client.Desync, s client.Suspect) (changed bool) {
	name := b.Setup.Name(s.Seat)
	text := fmt.Sprintf("%s has been out of step %d times.", name, s.Times)
	switch {
	case d.Duel:
		text = fmt.Sprintf("This has happened %d times. You can go on alone, and a computer takes the other seat.", s.Times)
	case s.Seat == b.Seat:
		text = fmt.Sprintf("Your game has been out of step %d times. The others may vote to go on without you.", s.Times)
	case d.Step == client.Voting:
		offer := r.CutRight(270, widget.Gap)
		changed = u.Toggle(offer.CutLeft(44, widget.Gap), widget.Named("Go on without"), &b.ballot.without)
		u.Text(offer, fmt.Sprintf("Go on without it (%d of %d votes)", len(s.Against), d.Majority), widget.Body())
	}
	u.Text(r, text, widget.Strong(13).In(widget.Accent))
	return changed
}

func copyName(i int) string { return fmt.Sprintf("World %c", 'A'+i) }

func copyHeight(c client.Copy) float64 {
	return 6 + copyLine*float64((len(c.Holders)+copyNames-1)/copyNames)
}

// showCopy is a row of the players who agree with each other. It reports whether the player votes for it.
func (b *Battle) showCopy(u *widget.UI, r widget.Rect, d *client.Desync, i int, locked widget.Look) (votes bool) {
	c, voting := d.Copies[i], d.Step == client.Voting
	if u.Recess(r); !voting && i == d.Master {
		u.Outline(r, 4, 1, widget.Good)
	}
	r = r.Inset(3, 3)
	u.Scope(copyName(i))
	if button := r.CutRight(84, 10); slices.Contains(c.Voters, b.Seat) {
		u.Text(button, "Your vote", widget.Strong(12).In(widget.Good).At(widget.Centre))
	} else if voting {
		votes = u.Button(button.Centred(button.W, copyLine+2), widget.Named("Vote"), locked|widget.Primary.If(i == d.Recommended))
	}
	u.Scope("")

	r.CutLeft(9, 0)
	u.Text(r.CutLeft(72, 0), copyName(i), widget.Caption())
	u.Text(r.CutRight(52, 0), [...]string{"", "1 vote", fmt.Sprint(len(c.Voters), " votes")}[min(len(c.Voters), 2)], widget.Small().At(widget.Right))
	if remark := r.CutRight(96, 0); i == d.Recommended && voting {
		u.Text(remark, "recommended", widget.Small().In(widget.Accent).At(widget.Right))
	}
	columns := min(len(c.Holders), copyNames)
	for n, seat := range c.Holders {
		b.ShowName(u, r.Cell(n, columns, (len(c.Holders)+columns-1)/columns, 0), seat)
	}
	return votes
}

// showRecovery says what all are waiting for, above a bar that shows how long.
func (b *Battle) showRecovery(u *widget.UI, r widget.Rect, d *client.Desync) {
	text, share, colour := "Comparing the worlds", 0.0, widget.Good
	awaited := b.Setup.Names(d.Awaited)
	if len(d.Awaited) > 2 {
		awaited = fmt.Sprint(len(d.Awaited), " players")
	}
	switch {
	case d.Step == client.Voting:
		why := "the largest group's"
		if d.Tied {
			why = "drawn by lot"
		}
		text = fmt.Sprintf("In %d s, silence counts for %s, %s.", seconds(d.Countdown), copyName(d.Recommended), why)
		if !slices.Contains(d.Awaited, b.Seat) {
			text = "Waiting for " + awaited + ". " + text
		}
		share, colour = float64(d.Countdown)/float64(client.VoteTime), widget.Accent
	case d.Step == client.Loading && slices.Contains(d.Awaited, b.Seat) && d.Progress < 1:
		text, share = fmt.Sprintf("Receiving the chosen world: %.0f%%", 100*d.Progress), float64(d.Progress)
	case d.Step == client.Loading:
		text, share = "Waiting for "+awaited+" to load the chosen world", 1
	}
	u.Text(r.CutTop(24, 0), text, widget.Small())
	u.Bar(r.CutTop(5, 0), share, colour)
}

// stepOutOfSync saves the player's own world, and leaves the seat to a computer.
func (b *Battle) stepOutOfSync(a *app.App, alone bool) {
	name := b.saveName() + ", out of sync"
	b.ballot.leaving = true
	b.saveThen(a, name, func(f client.File, err error) {
		var rec *record.Match
		if err == nil && alone {
			rec, err = record.Open(record.Read(f.Data))
		}
		b.leaveSaved(a, rec, err)
	})
}

// leaveSaved goes on alone with rec, unless that is nil. A player whose save has failed stays.
func (b *Battle) leaveSaved(a *app.App, rec *record.Match, err error) {
	if b.ballot.leaving = false; a.Report("Not saved", err) || a.Scene() != b {
		return
	}
	b.View.Match.Send(client.StepOut{})
	if b.exit(a); rec != nil {
		dialogs.GoOnAlone(a, rec)
	}
}

// showSync is a spectator's notice of a recovery, and a player's after one. It reports whether there is one.
func (b *Battle) showSync(a *app.App, r widget.Rect) bool {
	if b.status.Desync.Active() && b.Seat == view.Everyone {
		if notice(a.UI, r, widget.IconWarning, "Out of sync", "The players are choosing the world to go on with.", "Leave") {
			b.askToLeave(a)
		}
		return true
	}
	life, detail, action := 12*time.Second, b.reports.whereabouts(), "Close"
	if app.InBrowser {
		life, detail, action = time.Minute, "The reports help to mend the fault. Please send them in.", "Download"
		if b.reports.stored {
			detail = "Please send the reports in. They wait under Saves and replays."
		}
	}
	if v := &b.ballot; v.open || v.since == 0 || a.Now-v.since > life || b.reports.newest.Data == nil {
		return false
	}
	if notice(a.UI, r, widget.IconCheck, "Back in sync", detail, action) {
		if b.ballot.since = 0; app.InBrowser {
			b.reports.download()
		}
	}
	return true
}
