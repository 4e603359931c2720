package menus

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// lobbyTalk is a lobby's chat, under the names of those who watch.
type lobbyTalk struct {
	draft       string
	heard, read int       // counts of lines
	rows        []chatRow // of this frame
	back        float64   // points scrolled away from the newest line
}

func (t *lobbyTalk) listen(a *app.App, v online.View) {
	if v.Chat.Count == t.heard {
		return
	}
	t.heard = v.Chat.Count
	a.Sound.Play(sound.Notice)
}

// label names the page that the chat is on, in a small window.
func (t *lobbyTalk) label() string {
	if unread := t.heard - t.read; unread > 0 {
		return fmt.Sprintf("Chat (%d)", min(unread, 99))
	}
	return "Chat, link"
}

func (t *lobbyTalk) update(a *app.App, r widget.Rect, session *online.Session, v online.View) {
	u := a.UI
	if len(v.Spectators) > 0 {
		showSpectators(u, r.CutTop(16, 4), v)
	}
	row := r.CutBottom(kit.If(u.SmallWindow(), 44.0, 30), 4)
	t.showLines(u, r, v)
	t.read = t.heard
	send := row.CutRight(72, 4)
	entered := u.Field(row, widget.Named("Message"), &t.draft, "Say something to everyone here", lobby.MaxLine)
	empty := t.draft == "" && u.Input().Composing == "" // a phone's keyboard finishes its word only with the tap
	if u.Button(send, widget.Named("Send"), widget.Disabled.If(empty)) || entered {
		session.Say(t.draft)
		t.draft, t.back = "", 0
	}
}

func showSpectators(u *widget.UI, r widget.Rect, v online.View) {
	r.CutLeft(u.Text(r, fmt.Sprint(len(v.Spectators), " watching"), widget.Caption()), 12)
	names := make([]string, len(v.Spectators))
	for i, s := range v.Spectators {
		if names[i] = s.Name; s.Peer == v.Peer {
			names[i] += " (you)"
		}
	}
	u.Text(r, strings.Join(names, "  ·  "), widget.Small().In(widget.Ink))
}

func (t *lobbyTalk) showLines(u *widget.UI, r widget.Rect, v online.View) {
	u.Recess(r)
	r = r.Inset(10, 4)
	lines := v.Chat.Lines
	if len(lines) == 0 {
		hint := r.Centred(r.W, min(r.H, 2*widget.Small().LineHeight()))
		u.Paragraph(&hint, invitation(v), widget.Small().At(widget.Centre), 0)
		return
	}
	var height float64
	t.rows = t.rows[:0]
	for i, line := range lines {
		row := measureRow(u, line, v.Seats, r.W)
		t.rows = append(t.rows, row)
		height += row.height
		if fresh := len(lines)-i <= t.heard-t.read; fresh && t.back >= 1 {
			t.back += row.height // what is being read stays where it is
		}
	}
	const page = 0.8 // of what shows
	t.back += r.H * (kit.If(u.Key(ebiten.KeyPageUp), page, 0) - kit.If(u.Key(ebiten.KeyPageDown), page, 0))
	newer := 0
	u.ScrollBack("chat", r, height, &t.back, func(log widget.Rect) {
		log = log.CutBottom(height, 0)
		for _, row := range t.rows {
			place := log.CutTop(row.height, 0)
			if place.Bottom() > r.Y && place.Y < r.Bottom() {
				row.show(u, place)
			}
			if place.Middle().Y > r.Bottom() {
				newer++
			}
		}
	})
	if newer > 0 {
		text, style := fmt.Sprint(newer, " newer"), widget.Small().In(widget.Accent).At(widget.Centre)
		r = r.CutBottom(18, 0)
		r = r.CutRight(u.Width(text, style)+16, 0)
		u.Fill(r, 9, widget.Surface)
		u.Text(r, text, style)
	}
}

// invitation is what to read until somebody speaks.
func invitation(v online.View) string {
	switch {
	case !v.Hosting:
		return "The host picks the map and starts the match.\nPick a free start on the map to land there."
	case v.NoBrowser != "":
		return kit.Sentence(v.NoBrowser)
	case v.Code != "":
		return "Friends open the link, scan the picture, or type the room's code into their game."
	}
	return "Friends with the game find this lobby in their list.\nThe others open the link in a browser, or scan the code."
}

// chatRow is a line of chat, measured for a width.
// The name stands in a column of its own, so no text can pass for another's or for the room's.
type chatRow struct {
	name, text     string
	bold, body     widget.Style
	indent, height float64
}

func measureRow(u *widget.UI, line lobby.Line, seats lobby.Seats, width float64) chatRow {
	row := chatRow{text: line.Text, bold: widget.Strong(13).In(widget.Muted), body: widget.Style{Size: 13, Colour: widget.Muted}}
	if seat := seats.Of(line.Peer); seat >= 0 {
		row.bold.Colour = kit.TeamColour(seats[seat].Colour).Mix(widget.White, 0.3)
	}
	if line.Name != "" {
		row.name, row.body.Colour = line.Name+":", widget.Ink
		row.indent = min(u.Width(row.name, row.bold)+6, width/2)
	}
	row.height = u.Height(row.text, width-row.indent, row.body)
	return row
}

func (row chatRow) show(u *widget.UI, r widget.Rect) {
	if row.name != "" {
		column := r.CutLeft(row.indent, 0)
		u.Text(column.CutTop(row.body.LineHeight(), 0), row.name, row.bold)
	}
	u.Paragraph(&r, row.text, row.body, 0)
}
