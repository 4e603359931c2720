package menus

import (
	"cmp"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// lobbyChat is a lobby's chat, under the names of those who watch.
type lobbyChat struct {
	draft       string
	heard, read int       // counts of lines
	rows        []chatRow // of this frame
	back        float64   // points scrolled away from the newest line
}

func (c *lobbyChat) listen(a *app.App, v online.View) {
	if v.Chat.Count != c.heard {
		c.heard = v.Chat.Count
		a.Sound.Play(sound.Notice)
	}
}

// label names the page that the chat is on, in a small window.
func (c *lobbyChat) label() string {
	if unread := c.heard - c.read; unread > 0 {
		return lang.Text("lobby_chat.unread", msg.Int("Unread", min(unread, 99)))
	}
	return lang.Text("lobby_chat.page")
}

func (c *lobbyChat) update(u *widget.UI, r widget.Rect, session *online.Session, v online.View) {
	if len(v.Spectators) > 0 {
		showSpectators(u, r.CutTop(16, 4), v)
	}
	row := r.CutBottom(kit.If(u.SmallWindow(), 44.0, 30), 4)
	c.showLines(u, r, v)
	c.read = c.heard
	send := row.CutRight(72, 4)
	entered := u.Field(row, widget.Say("lobby_chat.message"), &c.draft, lang.Text("lobby_chat.example"), lobby.MaxLine)
	empty := c.draft == "" && u.Input().Composing == "" // a phone's keyboard finishes its word only with the tap
	if u.Button(send, widget.Say("lobby_chat.send"), widget.Disabled.If(empty)) || entered {
		session.Say(c.draft)
		c.draft, c.back = "", 0
	}
}

func showSpectators(u *widget.UI, r widget.Rect, v online.View) {
	r.CutLeft(u.Text(r, lang.Text("lobby_chat.watching", msg.Count(len(v.Spectators))), widget.Caption()), 12)
	var names []string
	for _, s := range v.Spectators {
		names = append(names, kit.If(s.Peer == v.Peer, lang.Text("lobby_chat.you", msg.Text("Name", s.Name)), s.Name))
	}
	u.Text(r, strings.Join(names, "  ·  "), widget.Small().In(widget.Ink))
}

func (c *lobbyChat) showLines(u *widget.UI, r widget.Rect, v online.View) {
	u.Recess(r)
	r = r.Inset(10, 4)
	lines := v.Chat.Lines
	if len(lines) == 0 {
		hint := r.Centred(r.W, min(r.H, 2*widget.Small().LineHeight()))
		u.Paragraph(&hint, chatHint(v), widget.Small().At(widget.Centre), 0)
		return
	}
	var height float64
	c.rows = c.rows[:0]
	for i, line := range lines {
		row := measureRow(u, line, v.Seats, r.W)
		c.rows = append(c.rows, row)
		height += row.height
		if fresh := len(lines)-i <= c.heard-c.read; fresh && c.back >= 1 {
			c.back += row.height // what is being read stays where it is
		}
	}
	const page = 0.8 // of what shows
	c.back += r.H * (kit.If(u.Key(ebiten.KeyPageUp), page, 0) - kit.If(u.Key(ebiten.KeyPageDown), page, 0))
	newer := 0
	u.ScrollBack("chat", r, height, &c.back, func(log widget.Rect) {
		log = log.CutBottom(height, 0)
		for _, row := range c.rows {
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
		text, style := lang.Text("lobby_chat.newer", msg.Count(newer)), widget.Small().In(widget.Accent).At(widget.Centre)
		r = r.CutBottom(18, 0)
		r = r.CutRight(u.Width(text, style)+16, 0)
		u.Fill(r, 9, widget.Surface)
		u.Text(r, text, style)
	}
}

// chatHint is what to read until somebody speaks.
func chatHint(v online.View) string {
	switch {
	case !v.Hosting:
		return lang.Text("lobby_chat.guest_hint")
	case !v.NoLink.IsZero():
		return kit.Explain(v.NoLink.Err())
	case v.Code != "":
		return lang.Text("lobby_chat.room_hint")
	}
	return lang.Text("lobby_chat.lan_hint")
}

// chatRow is a line of chat, measured for a width.
// The name stands in a column of its own, so no text can pass for another's or for the room's.
type chatRow struct {
	name, text     string
	bold, body     widget.Style
	indent, height float64
}

func measureRow(u *widget.UI, line lobby.Line, seats lobby.Seats, width float64) chatRow {
	row := chatRow{bold: widget.Strong(13).In(widget.Muted), body: widget.Style{Size: 13, Colour: widget.Muted}}
	row.text = cmp.Or(line.Text, lang.Message(line.News))
	if seat := seats.Of(line.Peer); seat >= 0 {
		row.bold.Colour = kit.TeamColour(seats[seat].Colour).Mix(widget.White, 0.3)
	}
	if line.Name != "" {
		row.name = lang.Text("lobby_chat.speaker", msg.Text("Name", line.Name))
		row.body.Colour = widget.Ink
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
