package battle

import (
	"cmp"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	chatLife  = 15 * time.Second // of a line, unless the player is typing
	pingLife  = 6 * time.Second
	chatKept  = 64
	chatWidth = 440
)

// chat is what has been said, and what the player is typing.
type chat struct {
	*live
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

// toggle opens the field, or closes it. It addresses the team if another person is on it, unless all are asked for.
func (c *chat) toggle(toAll bool) { c.typing, c.toTeam = !c.typing, !toAll && c.hasAlly(true) }

// follow comes before all that reads keys, since it takes them while the player types.
func (c *chat) follow(a *app.App) {
	u, l := a.UI, board.LayOut(a.UI)
	c.listen(a)
	c.typing = c.typing && c.mayTalk()
	if !c.typing && c.mayTalk() && (u.Key(ebiten.KeyEnter) || u.Key(ebiten.KeyNumpadEnter)) {
		c.toggle(u.Input().Shift)
	}
	l.Chat.W = chatWidth
	row := l.Chat.CutBottom(30, 4)
	if c.typing && !u.Modal() {
		c.showDraft(u, kit.If(l.Touch, l.Toolbar, row)) // at the top, the keyboard on the screen does not hide it
		c.typing = c.typing && !u.Key(ebiten.KeyEscape)
		in := u.Input()
		in.Pressed, in.Repeated = nil, nil
		in.Held = nil
	}
	if !l.Touch {
		c.showLines(a, l.Chat)
	}
}

// listen takes the new lines, and puts a beacon on each recent ping.
func (c *chat) listen(a *app.App) {
	for _, m := range c.State.Chat {
		if m.Number <= c.heard {
			continue
		}
		c.heard = m.Number
		m.Text = cmp.Or(m.Text, lang.Message(m.Message))
		c.lines = append(c.lines[max(0, len(c.lines)+1-chatKept):], chatLine{m, a.Now})
		if m.Ping && m.From != c.Seat {
			text := lang.Text("talk.ping_from", c.Player("Name", m.From))
			c.Alerts.Add(hud.Alert{Text: text, Urgency: hud.News, At: a.Now, Placed: true, Pos: m.Pos})
		}
		a.Sound.Play(sound.Notice)
	}
	for _, line := range c.lines {
		if line.Ping && a.Now-line.at < pingLife {
			c.Beacons = append(c.Beacons, board.Beacon{At: line.Pos, Colour: c.Ink(line.From), Label: c.Name(line.From)})
		}
	}
}

func (c *chat) showDraft(u *widget.UI, r widget.Rect) {
	touch := u.Touch()
	audience, prompt := lang.Text("talk.to_all"), either(touch, "", "talk.keys")
	if c.toTeam {
		audience = lang.Text("talk.to_team")
	} else if c.State.Onlooker {
		audience, prompt = lang.Text("talk.aside"), lang.Text("talk.aside_prompt")
	}
	var closer, send widget.Rect
	if touch {
		u.Cover(r)
		closer, send = r.CutRight(r.H, board.TileGap), r.CutRight(64, board.TileGap)
	}
	tile := r.CutLeft(kit.If(touch, 64.0, 70), kit.If(touch, board.TileGap, 4.0))
	tip := either(touch, "", "talk.audience_tip")
	label := widget.Label{ID: "Audience", Text: audience}
	if kit.WordTile(u, tile, label, widget.Lit.If(c.toTeam), tip) || u.Key(ebiten.KeyTab) {
		c.toTeam = !c.toTeam
	}
	entered := u.Field(r, widget.Say("talk.message"), &c.draft, prompt, client.MaxChat)
	u.Edit("talk.message")
	if touch && kit.WordTile(u, send, widget.Say("talk.send"), widget.Primary, "") || entered {
		c.Send(client.Speech{Text: c.draft, ToTeam: c.toTeam})
		c.typing, c.draft = false, ""
	}
	if touch && kit.IconTile(u, closer, widget.Say("talk.close"), widget.IconCross, lang.Text("hud.close")) {
		c.typing = false
	}
}

func (c *chat) showLines(a *app.App, r widget.Rect) {
	r.W = min(r.W, chatWidth)
	for _, line := range slices.Backward(c.lines) {
		opacity := kit.If(c.typing, 1, min(1, (chatLife-(a.Now-line.at)).Seconds()))
		if opacity <= 0 || !line.Ping && !c.showLine(a.UI, &r, line, opacity) {
			break
		}
	}
}

// showLine cuts a message off the bottom of the area, and reports whether there was room.
// The name stands in a column of its own, so no text can pass for another player's.
func (c *chat) showLine(u *widget.UI, area *widget.Rect, line chatLine, opacity float64) bool {
	name, body := c.Name(line.From), widget.Style{Size: 13, Colour: widget.Ink}
	switch {
	case line.Gift:
		body.Colour = widget.Good
	case line.ToTeam:
		name = lang.Text("talk.said_to_team", msg.Text("Name", name))
	case line.Aside:
		name = lang.Text("talk.said_aside", msg.Text("Name", name))
	default:
		name = lang.Text("talk.said", msg.Text("Name", name))
	}
	bold := widget.Strong(13).In(c.Ink(line.From).Fade(opacity))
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
