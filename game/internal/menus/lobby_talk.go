package menus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/kit"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
)

// lobbyTalk is a lobby's chat, under the names of those who watch.
type lobbyTalk struct {
	draft       string
	heard, read int     // counts of lines
	back        float64 // lines scrolled away from the newest
}

func (t *lobbyTalk) listen(a *app.App, v online.View) {
	if v.Chat.Count == t.heard {
		return
	}
	if t.back >= 1 { // what is being read stays where it is
		t.back += float64(v.Chat.Count - t.heard)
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
	t.read = t.heard
	if len(v.Spectators) > 0 {
		showSpectators(u, r.CutTop(16, 4), v)
	}
	row := r.CutBottom(kit.If(u.Pocket(), 44.0, 30), 4)
	t.showLines(u, r, v)
	send := row.CutRight(72, 4)
	entered := u.Field(row, "Message", &t.draft, "Say something to everyone here", lobby.MaxLine)
	if u.Button(send, "Send", widget.Disabled.If(t.draft == "")) || entered {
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
	const page = 3
	u.Recess(r)
	if r.Contains(u.Pointer()) && !u.Modal() {
		t.back += u.Input().Wheel
	}
	t.back += kit.If(u.Key(ebiten.KeyPageUp), page, 0.0) - kit.If(u.Key(ebiten.KeyPageDown), page, 0.0)
	lines := v.Chat.Lines
	t.back = max(0, min(t.back, float64(len(lines)-1)))
	if r = r.Inset(10, 4); t.back >= 1 {
		u.Text(r.CutBottom(16, 0), fmt.Sprint(int(t.back), " newer"), widget.Small().In(widget.Accent).At(widget.Right))
	}
	if len(lines) == 0 {
		hint := r.Centred(r.W, min(r.H, 2*widget.Small().LineHeight()))
		u.Paragraph(&hint, invitation(v), widget.Small().At(widget.Centre), 0)
	}
	for _, line := range slices.Backward(lines[:len(lines)-int(t.back)]) {
		if !showLobbyLine(u, &r, line, v.Seats) {
			break
		}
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

// showLobbyLine cuts a line off the bottom of the area, and reports whether there was room.
// The name stands in a column of its own, so no text can pass for another's or for the room's.
func showLobbyLine(u *widget.UI, area *widget.Rect, line lobby.Line, seats lobby.Seats) bool {
	body, bold, name := widget.Style{Size: 13, Colour: widget.Ink}, widget.Strong(13).In(widget.Muted), line.Name+":"
	if seat := seats.Of(line.Peer); seat >= 0 {
		bold.Colour = kit.TeamColour(seats[seat].Colour).Mix(widget.White, 0.3)
	}
	indent := min(u.Width(name, bold)+6, area.W/2)
	if line.Name == "" {
		body.Colour, indent = widget.Muted, 0
	}
	if area.H < body.LineHeight() {
		return false
	}
	height := u.Height(line.Text, area.W-indent, body)
	r := area.CutBottom(min(height, area.H), 0)
	if column := r.CutLeft(indent, 0); indent > 0 {
		u.Text(column.CutTop(body.LineHeight(), 0), name, bold)
	}
	u.Paragraph(&r, line.Text, body, 0)
	return true
}
