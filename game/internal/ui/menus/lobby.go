package menus

import (
	"cmp"
	"errors"
	"reflect"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// lobbyScene is a network game from connecting to its start.
type lobbyScene struct {
	*Menus
	app.SmallWindow
	session *online.Session
	back    app.Scene
	calling msg.Message  // whom; zero for a host, and for the command line's lobby
	form    *addressForm // which shows a failure; nil if none led here

	password   string // as it is being typed
	page       roster.Page
	chat       lobbyChat
	invitation invitation

	seenRules *rules.Rules
	ownRules  bool // they are not the game's
}

func (l *lobbyScene) Leave(a *app.App) { a.CloseSession(l.session) }

// hostedLobby returns the session of the lobby that shows, if the player may change its map and its rules.
func (m *Menus) hostedLobby() *online.Session {
	if l, ok := m.app.Scene().(*lobbyScene); ok && l.session.View().Hosting && !l.session.View().Saved {
		return l.session
	}
	return nil
}

func (l *lobbyScene) Update(a *app.App) {
	l.behind(a, sheetDim)
	switch v := l.session.View(); {
	case v.Phase == online.InLobby:
		l.showLobby(a, v)
	case v.Phase == online.Started:
		l.start(a, v)
	case v.Phase == online.Failed:
		failure := l.adviseOn(v.Err)
		if l.form != nil {
			l.form.fault = failure
		} else {
			a.ShowError("entry.failed", failure)
		}
		l.goBack(a)
	case v.Challenge == nil:
		l.showConnecting(a, v)
	case online.NoSeat(v.Challenge):
		l.offerToWatch(a, v)
	default:
		l.askPassword(a, v)
	}
}

func (l *lobbyScene) start(a *app.App, v online.View) {
	p := battle.Plan{Config: *v.Config, Match: v.Match, Lobby: l.session}
	if l.calling.IsZero() && l.form == nil {
		p.RecordPath = a.Launch.RecordPath
		l.launched = l.play(p)
	} else {
		l.play(p)
	}
	a.Warn("title.rejoining", v.Problem.Err())
}

func (l *lobbyScene) goBack(a *app.App) {
	l.Leave(a)
	a.Show(l.back)
}

func (l *lobbyScene) showConnecting(a *app.App, v online.View) {
	u := a.UI
	r := u.Sheet(widget.Say("entry.connecting"), 460, widget.SheetChrome+132)
	text := cmp.Or(lang.Message(l.calling), lang.Text("entry.calling_host"))
	u.Text(r.CutTop(20, 12), kit.If(v.Hosting, lang.Text("entry.opening"), text), widget.Body())
	bar := r.CutTop(4, widget.Gap)
	if v.Fetching {
		u.Bar(bar, float64(v.Fetched), widget.Accent)
	} else {
		kit.BusyBar(u, bar)
	}
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&r, kit.Sentence(lang.Message(v.WaitingFor)), widget.Small(), 0)
	if kit.Action(u, &footer, "kit.cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
}

func (l *lobbyScene) offerToWatch(a *app.App, v online.View) {
	const width = 460
	u := a.UI
	title, text := widget.Say("entry.full"), lang.Text("entry.full_help")
	if errors.Is(v.Challenge, lobby.ErrStarted) {
		title, text = widget.Say("entry.begun"), lang.Text("entry.begun_help")
	}
	height := u.Height(text, width-2*widget.Pad, widget.Body())
	r := u.Sheet(title, width, widget.SheetChrome+height+widget.Pad+widget.RowHeight)
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&r, text, widget.Body(), 0)
	if kit.Cancel(u, &footer, "kit.cancel") {
		l.goBack(a)
	}
	if kit.Action(u, &footer, "menus.watch", widget.Primary) {
		l.session.Answer("")
	}
	u.Focus("menus.watch")
}

func (l *lobbyScene) askPassword(a *app.App, v online.View) {
	u, label := a.UI, widget.Say("menus.password")
	r := u.Sheet(label, 460, widget.SheetChrome+136)
	text, style := lang.Text("entry.locked"), widget.Body()
	if errors.Is(v.Challenge, lobby.ErrWrongPassword) {
		text, style = lang.Text("entry.wrong_password"), style.In(widget.Bad)
	}
	u.Text(r.CutTop(20, 12), text, style)
	entered := u.Field(r.CutTop(widget.RowHeight, 0), label, &l.password, "", lobby.MaxPassword)
	footer, blank := r.CutBottom(widget.RowHeight, 0), l.password == ""
	if kit.Cancel(u, &footer, "kit.cancel") {
		l.goBack(a)
	}
	if kit.Action(u, &footer, "entry.enter", widget.Primary|widget.Disabled.If(blank)) || entered && !blank {
		l.session.Answer(l.password)
		u.Reset()
	}
	u.Focus(label.ID)
}

func (l *lobbyScene) showLobby(a *app.App, v online.View) {
	u := a.UI
	if v.Rules != l.seenRules {
		l.seenRules, l.ownRules = v.Rules, !reflect.DeepEqual(v.Rules, assets.Rules())
	}
	l.chat.listen(a, v)
	sheet := roster.Roster{
		Maps: &l.maps, Editor: l.session, Lobby: l.session, Map: v.Map, Options: v.Options,
		Seats: v.Seats, Self: v.Self, Hosting: v.Hosting, Saved: v.Saved,
	}
	p := sheet.Show(a, &l.page, "gathering.title", l.chat.label())
	enlarge := p.Banner.W > 0 && l.invitation.showBanner(u, p.Banner, v, l.ownRules)
	if p.Rest.W > 0 {
		if v.Link != "" {
			enlarge = l.invitation.showCard(u, p.Rest.CutRight(min(p.Rest.H, 176), widget.Gap), v) || enlarge
		}
		showWatching(u, &p.Rest, v.Access.Watching)
		l.chat.update(u, p.Rest, l.session, v)
	}
	if enlarge {
		a.Open(app.DialogFunc(func() bool { return l.invitation.showEnlarged(u, l.session.View()) }))
	}
	if u.Button(p.Back, widget.Say("gathering.leave"), widget.Plain) {
		l.leave(a, v)
	}
	switch {
	case v.Hosting && u.Button(p.Aside, widget.Say("access.title"), widget.Plain):
		a.Open(&accessDialog{session: l.session})
	case v.Hosting || v.Self < 0:
	case u.Button(p.Aside, widget.Say("menus.watch"), widget.Disabled.If(v.Access.NoSpectators())):
		l.session.Watch()
	}
	l.showAction(u, p.Act, v)
	status, colour := lobbyStatus(v)
	roster.Status(u, p.Status, kit.Sentence(lang.Message(status)), colour)
}

// leave asks a host first, who would send everyone else away.
func (l *lobbyScene) leave(a *app.App, v online.View) {
	if guests := len(v.Attendees()) - 1; v.Hosting && guests > 0 {
		dialogs.AskToCloseLobby(a, lang.Text("gathering.ends", msg.Count(guests)), func() { l.goBack(a) })
	} else {
		l.goBack(a)
	}
}

func (l *lobbyScene) showAction(u *widget.UI, r widget.Rect, v online.View) {
	button := func(label msg.Code, look widget.Look, act func()) {
		if u.Button(r, widget.Say(label), look) {
			act()
		}
		u.Focus(string(label))
	}
	switch {
	case v.Hosting:
		held := v.Obstacle() != nil || v.Starting || l.maps.Busy()
		button("menus.start", widget.Primary|widget.Disabled.If(held), l.session.Start)
	case v.Self < 0:
		button("menus.take_seat", widget.Disabled.If(v.Full()), func() { l.session.TakeSeat(v.Seats.FirstOpen()) })
	case v.Seats[v.Self].Ready:
		button("gathering.not_ready", widget.Plain, func() { l.session.SetReady(false) })
	default:
		button("gathering.ready", widget.Primary|widget.Disabled.If(v.Fetching), func() { l.session.SetReady(true) })
	}
}

// lobbyStatus says what the player most needs to know.
func lobbyStatus(v online.View) (msg.Message, widget.Colour) {
	switch obstacle := v.Obstacle(); {
	case v.Fetching && v.Fetched > 0:
		percent := msg.Int("Percent", int(100*v.Fetched+0.5))
		return msg.New("gathering.progress", msg.Part("Waiting", v.WaitingFor), percent), widget.Accent
	case !v.WaitingFor.IsZero():
		return v.WaitingFor, widget.Accent
	case v.Starting:
		return msg.New("gathering.starting"), widget.Accent
	case !v.Problem.IsZero():
		return v.Problem, widget.Bad
	case v.ServerDown:
		return msg.New("gathering.server_down"), widget.Accent
	case !v.FirewallHint.IsZero():
		return v.FirewallHint, widget.Accent
	case v.Self < 0:
		return msg.New("gathering.will_watch"), widget.Muted
	case !v.Hosting && !v.Seats[v.Self].Ready:
		return msg.New("gathering.press_ready"), widget.Muted
	case obstacle != nil:
		return msg.Of(obstacle), widget.Muted
	case !v.Hosting:
		return msg.New("gathering.host_starts"), widget.Muted
	case !v.MissingLink().IsZero():
		return v.MissingLink(), widget.Good
	}
	return msg.New("gathering.all_ready"), widget.Good
}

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
