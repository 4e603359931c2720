package menus

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/kit"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/roster"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
)

// accessDialog is where a host decides who may come in.
type accessDialog struct{ password string }

// update reports whether the dialog stays open.
func (d *accessDialog) update(u *widget.UI, session *online.Session, v online.View) bool {
	const columns, spectatorHeight = 3, 30
	rows := (len(v.Spectators) + columns - 1) / columns
	r := u.Dialog("Access", 720, widget.SheetChrome+3*(widget.RowHeight+widget.Gap)+widget.Gap+float64(rows)*(spectatorHeight+4))
	footer := r.CutBottom(widget.RowHeight, 0)
	d.showPassword(u, kit.Labelled(u, &r, "Password"), session, v.Gate.Locked())

	row, allowed := kit.Labelled(u, &r, "Spectators"), !v.Gate.NoSpectators
	if u.Toggle(row.CutLeft(44, 12), "Spectators", &allowed) {
		session.AllowSpectators(allowed)
	}
	u.Text(row, kit.If(allowed, "Anyone who can join can watch, without fog.", "Nobody can watch, now or during the match."), widget.Small())
	list := r.CutTop(float64(rows)*(spectatorHeight+4)-4, 0)
	for i, s := range v.Spectators {
		u.Scope(fmt.Sprint("spectator ", i+1))
		cell := list.Cell(i, columns, rows, 4)
		if u.IconButton(cell.CutRight(spectatorHeight, 2), "Kick", widget.IconCross, widget.Danger) {
			session.Kick(s.Peer)
		}
		u.Recess(cell)
		cell = cell.Inset(widget.Gap, 0)
		roster.RoundTrip(u, cell.CutRight(46, 4), s.RoundTrip)
		u.Text(cell, s.Name, widget.Strong(13))
	}
	u.Scope("")

	if len(v.Gate.Barred) > 0 && u.Button(footer.CutLeft(250, 0), "Let the kicked back in", widget.Plain) {
		session.Forgive()
	}
	done := u.Button(footer.CutRight(kit.ButtonWidth, 0), "Done", widget.Primary)
	if done {
		d.set(session) // a password that was typed was meant
	}
	u.Focus("Password")
	return !done && !u.Key(ebiten.KeyEscape)
}

func (d *accessDialog) showPassword(u *widget.UI, row widget.Rect, session *online.Session, locked bool) {
	remove, set := row.CutRight(100, 6), row.CutRight(72, 6)
	example := kit.If(locked, "One is set. Type another to change it", "None: anyone can join")
	entered := u.Field(row, "Password", &d.password, example, lobby.MaxPassword)
	if u.Button(set, "Set", widget.Disabled.If(strings.TrimSpace(d.password) == "")) || entered {
		d.set(session)
	}
	if u.Button(remove, "Remove", widget.Disabled.If(!locked)) {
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
