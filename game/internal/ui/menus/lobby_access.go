package menus

import (
	"fmt"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// accessDialog is where a host decides who may come in.
type accessDialog struct {
	session  *online.Session
	password string
}

func (*accessDialog) Dismiss(*app.App) {}

func (d *accessDialog) Update(a *app.App) bool {
	const columns, spectatorHeight = 3, 30
	u, v := a.UI, d.session.View()
	rows := (len(v.Spectators) + columns - 1) / columns
	height := float64(rows) * (spectatorHeight + 4)
	r := u.Dialog(widget.Say("access.title"), 720, widget.SheetChrome+3*(widget.RowHeight+widget.Gap)+widget.Gap+height)
	footer := r.CutBottom(widget.RowHeight, 0)
	d.showPassword(u, kit.Labelled(u, &r, lang.Text("menus.password")), v.Gate.Locked())
	d.chooseWatching(u, kit.Labelled(u, &r, lang.Text("access.spectators")), v.Gate.Watching)
	list := r.CutTop(height-4, 0)
	for i, s := range v.Spectators {
		u.Scope(fmt.Sprint("spectator ", i+1))
		cell := list.Cell(i, columns, rows, 4)
		if u.IconButton(cell.CutRight(spectatorHeight, 2), widget.Say("roster.kick"), widget.IconCross, widget.Danger) {
			d.session.Kick(s.Peer)
		}
		u.Recess(cell)
		cell = cell.Inset(widget.Gap, 0)
		roster.RoundTrip(u, cell.CutRight(46, 4), s.RoundTrip)
		u.Text(cell, s.Name, widget.Strong(13))
	}
	u.Scope("")

	if len(v.Gate.Banned) > 0 && u.Button(footer.CutLeft(250, 0), widget.Say("access.forgive"), widget.Plain) {
		d.session.Forgive()
	}
	done := kit.Action(u, &footer, "menus.done", widget.Primary)
	if done {
		d.setPassword() // one that was typed was meant
	}
	u.Focus("menus.password")
	return !done && !u.Key(ebiten.KeyEscape)
}

func (d *accessDialog) showPassword(u *widget.UI, row widget.Rect, locked bool) {
	remove, set := row.CutRight(100, 6), row.CutRight(72, 6)
	example := lang.Text(kit.If[msg.Code](locked, "access.password_set", "menus.no_password"))
	entered := u.Field(row, widget.Say("menus.password"), &d.password, example, lobby.MaxPassword)
	if u.Button(set, widget.Say("access.set"), widget.Disabled.If(strings.TrimSpace(d.password) == "")) || entered {
		d.setPassword()
	}
	if u.Button(remove, widget.Say("access.remove"), widget.Disabled.If(!locked)) {
		d.password = ""
		d.session.SetPassword("")
	}
}

func (d *accessDialog) setPassword() {
	if strings.TrimSpace(d.password) != "" {
		d.session.SetPassword(d.password)
	}
	d.password = ""
}

func (d *accessDialog) chooseWatching(u *widget.UI, row widget.Rect, terms lobby.Watching) {
	delays := []time.Duration{0, time.Minute / 2, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute}
	admissions := widget.Options(lang.Text("access.ask"), lang.Text("access.none"), lang.Text("access.anyone"))
	label := func(d time.Duration) string {
		return lang.Message(kit.If(d == 0, msg.New("access.live"), lobby.DelayMessage(d)))
	}
	delay, look := terms.Delay(), widget.Disabled.If(terms.Admission == lobby.AdmitNone)
	left := row.CutLeft(row.W*0.55, 6)
	who, _ := u.Choice(left, widget.Say("access.spectators"), admissions, int(terms.Admission), widget.Plain)
	kit.ChooseAmong(u, row, widget.Say("access.delay"), look, &delay, label, delays...)
	if chosen := (lobby.Watching{Admission: lobby.Admission(who)}).WithDelay(delay); chosen != terms {
		d.session.SetWatching(chosen)
	}
}

// showWatching tells everyone in a lobby the terms. They stand out where latecomers would see more than by default.
func showWatching(u *widget.UI, area *widget.Rect, terms lobby.Watching) {
	style, sooner := widget.Small(), terms.Delay() < lobby.DefaultSpectatorDelay
	if terms.Admission == lobby.AdmitAnyone || terms.Admission == lobby.AdmitAsked && sooner {
		style = style.In(widget.Energy)
	}
	u.Paragraph(area, kit.Sentence(lang.Message(terms.Message())), style, 2)
}
