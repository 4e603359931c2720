package menus

import (
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
)

// accessDialog is where a host decides who may come in.
type accessDialog struct{ password string }

// update reports whether the dialog stays open.
func (d *accessDialog) update(u *widget.UI, session *online.Session, v online.View) bool {
	const columns, spectatorHeight = 3, 30
	rows := (len(v.Spectators) + columns - 1) / columns
	r := u.Dialog(widget.Named("Access"), 720, widget.SheetChrome+3*(widget.RowHeight+widget.Gap)+widget.Gap+float64(rows)*(spectatorHeight+4))
	footer := r.CutBottom(widget.RowHeight, 0)
	d.showPassword(u, kit.Labelled(u, &r, "Password"), session, v.Gate.Locked())

	chooseWatching(u, kit.Labelled(u, &r, "Late spectators"), session, v.Gate.Watching)
	list := r.CutTop(float64(rows)*(spectatorHeight+4)-4, 0)
	for i, s := range v.Spectators {
		u.Scope(fmt.Sprint("spectator ", i+1))
		cell := list.Cell(i, columns, rows, 4)
		if u.IconButton(cell.CutRight(spectatorHeight, 2), widget.Named("Kick"), widget.IconCross, widget.Danger) {
			session.Kick(s.Peer)
		}
		u.Recess(cell)
		cell = cell.Inset(widget.Gap, 0)
		roster.RoundTrip(u, cell.CutRight(46, 4), s.RoundTrip)
		u.Text(cell, s.Name, widget.Strong(13))
	}
	u.Scope("")

	if len(v.Gate.Banned) > 0 && u.Button(footer.CutLeft(250, 0), widget.Named("Let the kicked back in"), widget.Plain) {
		session.Forgive()
	}
	done := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Done"), widget.Primary)
	if done {
		d.set(session) // a password that was typed was meant
	}
	u.Focus("Password")
	return !done && !u.Key(ebiten.KeyEscape)
}

func (d *accessDialog) showPassword(u *widget.UI, row widget.Rect, session *online.Session, locked bool) {
	remove, set := row.CutRight(100, 6), row.CutRight(72, 6)
	example := kit.If(locked, "One is set. Type another to change it", "None: anyone can join")
	entered := u.Field(row, widget.Named("Password"), &d.password, example, lobby.MaxPassword)
	if u.Button(set, widget.Named("Set"), widget.Disabled.If(strings.TrimSpace(d.password) == "")) || entered {
		d.set(session)
	}
	if u.Button(remove, widget.Named("Remove"), widget.Disabled.If(!locked)) {
		d.password = ""
		session.SetPassword("")
	}
}

func (d *accessDialog) set(session *online.Session) {
	if strings.TrimSpace(d.password) != "" {
		session.SetPassword(d.password)
	}
	d.password = ""
}

// admissions are in the order of their values.
var admissions = widget.Options("If a player lets them in", "No spectators at all", "Anyone who can join")

func chooseWatching(u *widget.UI, row widget.Rect, session *online.Session, terms lobby.Watching) {
	const minute = time.Minute
	delay, look := terms.Delay(), widget.Disabled.If(terms.Admission == lobby.AdmitNone)
	label := func(d time.Duration) string { return kit.If(d == 0, "Live", lobby.DescribeDelay(d)) }
	who, _ := u.Choice(row.CutLeft(row.W*0.55, 6), widget.Named("Spectators"), admissions, int(terms.Admission), widget.Plain)
	kit.ChooseAmong(u, row, widget.Named("Delay"), look, &delay, label, 0, minute/2, minute, 2*minute, 5*minute, 10*minute)
	if chosen := (lobby.Watching{Admission: lobby.Admission(who)}).WithDelay(delay); chosen != terms {
		session.SetWatching(chosen)
	}
}

// showWatching tells everyone in a lobby the terms. They stand out where latecomers would see more than by default.
func showWatching(u *widget.UI, area *widget.Rect, terms lobby.Watching) {
	style := widget.Small()
	if terms.Admission == lobby.AdmitAnyone || terms.Admission == lobby.AdmitAsked && terms.Delay() < lobby.DefaultSpectatorDelay {
		style = style.In(widget.Energy)
	}
	u.Paragraph(area, kit.Sentence(terms.String()), style, 2)
}
