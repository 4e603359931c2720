package battle

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	chatLife   = 15 * time.Second // of a line, unless the player is typing
	pingLife   = 6 * time.Second
	chatKept   = 64
	chatWidth  = 440
	chatHeight = 190
)

// chat is what has been said, and what the player is typing.
type chat struct {
	lines  []chatLine
	heard  int // the number of the last message taken
	typing bool
	toTeam bool
	draft  string
}

type chatLine struct {
	client.ChatLine
	at time.Duration
}

// mayTalk holds for the defeated too, but not for spectators.
func (b *Battle) mayTalk() bool { return b.Seat != view.Everyone && b.status.Phase == client.Playing }

// openChat addresses the team if another person is on it, unless all are asked for.
func (b *Battle) openChat(toAll bool) {
	seats := b.Setup.Seats
	b.chat.typing, b.chat.toTeam = true, false
	for i, seat := range seats {
		if !toAll && order.Seat(i) != b.Seat && !seat.Computer && seat.Team == seats[b.Seat].Team {
			b.chat.toTeam = true
		}
	}
}

// showChat comes before all that reads keys, since it takes them while the player types.
func (b *Battle) showChat(a *app.App) {
	u, c := a.UI, &b.chat
	b.listen(a)
	if c.typing = c.typing && b.mayTalk(); !c.typing && b.mayTalk() && (u.Key(ebiten.KeyEnter) || u.Key(ebiten.KeyNumpadEnter)) {
		b.openChat(u.Input().Shift)
	}
	r := widget.Rect{X: board.MinimapSide + 2*board.Margin, Y: u.Window().H - board.ConsoleHeight - board.StripHeight - 3*board.Margin - chatHeight, W: chatWidth, H: chatHeight}
	if row := r.CutBottom(30, 4); c.typing && !u.Modal() {
		if u.Touch() {
			b.showTouchDraft(u)
		} else {
			b.showDraft(u, row)
		}
		c.typing = c.typing && !u.Key(ebiten.KeyEscape)
		in := u.Input()
		in.Pressed, in.Repeated, in.Held = nil, nil, nil
	}
	if !u.Touch() {
		b.showChatLines(a, r)
	}
}

func (b *Battle) showChatLines(a *app.App, r widget.Rect) {
	u, c := a.UI, &b.chat
	for _, line := range slices.Backward(c.lines) {
		opacity := min(1, (chatLife - (a.Now - line.at)).Seconds())
		if c.typing {
			opacity = 1
		}
		if opacity <= 0 || !line.Ping && !b.showLine(u, &r, line, opacity) {
			break
		}
	}
}

func (b *Battle) listen(a *app.App) {
	c := &b.chat
	for _, m := range b.status.Chat {
		if m.Number <= c.heard {
			continue
		}
		c.heard, c.lines = m.Number, append(c.lines[max(0, len(c.lines)+1-chatKept):], chatLine{m, a.Now})
		if m.Ping && m.From != b.Seat {
			b.Alerts.Add(hud.Alert{Text: "Ping from " + b.Name(m.From), Urgency: hud.News, At: a.Now, Placed: true, Pos: m.Pos})
		}
		a.Sound.Play(sound.Notice)
	}
}

func (b *Battle) audience() string {
	switch {
	case b.chat.toTeam:
		return "To team"
	case b.status.Onlooker:
		return "Aside"
	}
	return "To all"
}

// chatPrompt stands in the empty field.
func (b *Battle) chatPrompt(otherwise string) string {
	if b.status.Onlooker && !b.chat.toTeam {
		return "Those who still play cannot read this"
	}
	return otherwise
}

func (b *Battle) sendChat() {
	c := &b.chat
	b.View.Match.Send(client.Speech{Text: c.draft, ToTeam: c.toTeam})
	c.typing, c.draft = false, ""
}

func (b *Battle) showDraft(u *widget.UI, r widget.Rect) {
	c := &b.chat
	tile := r.CutLeft(70, 4)
	s := kit.WordTile(u, tile, "Audience", b.audience(), widget.Lit.If(c.toTeam))
	u.TextTooltip(s, tile, "Who reads it  ( Tab )")
	if s.Clicked || u.Key(ebiten.KeyTab) {
		c.toTeam = !c.toTeam
	}
	if u.Field(r, widget.Named("Message"), &c.draft, b.chatPrompt("Enter sends, Tab changes who reads it, Esc closes"), client.MaxChat) {
		b.sendChat()
	}
	u.Focus("Message")
}

// showLine cuts a message off the bottom of the area, and reports whether there was room.
// The name stands in a column of its own, so no text can pass for another player's.
func (b *Battle) showLine(u *widget.UI, area *widget.Rect, line chatLine, opacity float64) bool {
	name, body := b.Name(line.From), widget.Style{Size: 13, Colour: widget.Ink}
	switch {
	case line.Gift:
		body.Colour = widget.Good
	case line.ToTeam:
		name = hud.Words(name, " to team:")
	case line.Aside:
		name = hud.Words(name, " aside:")
	default:
		name = hud.Words(name, ":")
	}
	bold := widget.Strong(13).In(b.ColourOf(line.From).Fade(opacity))
	nameWidth := min(u.Width(name, bold)+1, area.W/2)
	textWidth := min(u.Width(line.Text, body)+2, area.W-nameWidth-22)
	height := u.Height(line.Text, textWidth, body) + 6
	if height > area.H {
		return false
	}
	r := area.CutBottom(height, 2)
	r.W = nameWidth + textWidth + 22
	u.Fill(r, 4, widget.Night.Fade(0.75*opacity))
	r.CutLeft(8, 0)
	r.CutTop(3, 0)
	column := r.CutLeft(nameWidth, 6)
	u.Text(column.CutTop(body.LineHeight(), 0), name, bold)
	r.W = textWidth
	u.Paragraph(&r, line.Text, body.In(body.Colour.Fade(opacity)), 0)
	return true
}

// showTouchDraft is the chat's field, at the top, where the keyboard on the screen does not hide it.
func (b *Battle) showTouchDraft(u *widget.UI) {
	c, r := &b.chat, board.LayOutForTouch(u).Top
	u.Cover(r)
	if kit.WordTile(u, r.CutLeft(64, board.TileGap), "Audience", b.audience(), widget.Lit.If(c.toTeam)).Clicked {
		c.toTeam = !c.toTeam
	}
	closer, send := r.CutRight(r.H, board.TileGap), r.CutRight(64, board.TileGap)
	entered := u.Field(r, widget.Named("Message"), &c.draft, b.chatPrompt(""), client.MaxChat)
	u.Edit("Message")
	if kit.WordTile(u, send, "Send", "Send", widget.Primary).Clicked || entered {
		b.sendChat()
	}
	if kit.IconTile(u, closer, widget.Named("Close the chat"), widget.IconCross, "Close") {
		c.typing = false
	}
}
