package game

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/rules"
)

// lobbyScene is a network game from connecting to its start.
type lobbyScene struct {
	menu
	pocket
	session *online.Session
	back    scene
	address string       // that is being joined
	form    *addressForm // which shows a failure; nil if the command line opened the lobby

	password string // as it is being typed
	sheet    setupSheet
	talk     lobbyTalk
	code     linkCode
	access   *accessDialog // while it is open

	rules    *rules.Rules // seen last
	ownRules bool         // they are not the game's
}

func (l *lobbyScene) leave(a *app) { a.closeSession(l.session) }

func (a *app) closeSession(s *online.Session) {
	closed := make(chan struct{})
	a.awaitAtEnd(closed)
	go func() {
		defer close(closed)
		s.Close()
	}()
}

// hostedLobby returns the session of the lobby that shows, if the player may change its map and its rules.
func (a *app) hostedLobby() *online.Session {
	if l, ok := a.scene.(*lobbyScene); ok && l.session.View().Hosting && !l.session.View().Saved {
		return l.session
	}
	return nil
}

func (l *lobbyScene) update(a *app) {
	l.behind(a, sheetDim)
	switch v := l.session.View(); v.Phase {
	case online.Connecting:
		if v.Challenge != nil {
			l.askPassword(a, v)
		} else {
			l.connecting(a, v)
		}
	case online.InLobby:
		l.gathering(a, v)
		l.code.showEnlarged(a.ui, v)
		if l.access != nil && !l.access.update(a.ui, l.session, v) {
			l.access = nil
		}
	case online.Started:
		l.play(a, v)
	case online.Failed:
		if l.form != nil {
			l.form.fault = v.Err
		} else {
			a.report("No game", v.Err)
		}
		l.goBack(a)
	}
}

func (l *lobbyScene) play(a *app, v online.View) {
	a.play(match.Config{Setup: *v.Match.Setup()}, v.Match)
	if v.Notice != "" {
		a.tell("Rejoining", errors.New(v.Notice))
	}
	if b, ok := a.scene.(*battle); ok {
		if b.rematch.past = l.session; l.address == "" && l.form == nil {
			a.launched = b
		}
	}
}

func (l *lobbyScene) goBack(a *app) {
	l.leave(a)
	a.show(l.back)
}

func (l *lobbyScene) connecting(a *app, v online.View) {
	u := a.ui
	r := u.Sheet("Connecting", 460, widget.SheetChrome+96)
	text := "Calling " + cmp.Or(l.address, "the host")
	if v.Hosting {
		text = "Opening the lobby"
	}
	u.Text(r.CutTop(20, 12), text, widget.Body())
	busyBar(u, r.CutTop(4, 0))
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutRight(buttonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
}

func (l *lobbyScene) askPassword(a *app, v online.View) {
	u := a.ui
	r := u.Sheet("Password", 460, widget.SheetChrome+136)
	text, style := "This game has a password. Ask its host.", widget.Body()
	if errors.Is(v.Challenge, lobby.ErrWrongPassword) {
		text, style = "That was not the password.", style.In(widget.Bad)
	}
	u.Text(r.CutTop(20, 12), text, style)
	entered := u.Field(r.CutTop(widget.RowHeight, 0), "Password", &l.password, "", lobby.MaxPassword)
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutLeft(buttonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
	if u.Button(footer.CutRight(buttonWidth, 0), "Enter", widget.Primary|widget.Disabled.If(l.password == "")) || entered && l.password != "" {
		l.session.Answer(l.password)
		u.Reset()
	}
	u.Focus("Password")
}

// busyBar shows a wait of unknown length.
func busyBar(u *widget.UI, r widget.Rect) {
	u.Bar(r, 0, widget.Accent)
	u.Fill(widget.Rect{X: r.X + r.W*0.75*u.Pulse(), Y: r.Y, W: r.W / 4, H: r.H}, 2, widget.Accent)
}

func (l *lobbyScene) gathering(a *app, v online.View) {
	u := a.ui
	if v.Rules != l.rules {
		l.rules, l.ownRules = v.Rules, !reflect.DeepEqual(v.Rules, assets.Rules())
	}
	l.talk.listen(a, v)
	seats := roster{
		editor: l.session, company: l.session, field: v.Map, options: v.Options,
		seats: v.Seats, self: v.Self, hosting: v.Hosting, saved: v.Saved,
	}
	p := l.sheet.show(a, &seats, "Lobby", l.talk.label())
	if p.banner.W > 0 {
		l.code.showBanner(a, p.banner, v, l.ownRules)
	}
	if p.rest.W > 0 {
		if v.Link != "" {
			l.code.showCard(u, p.rest.CutRight(min(p.rest.H, 176), widget.Gap), v)
		}
		l.talk.update(a, p.rest, l.session, v)
	}
	if u.Button(p.back, "Leave", widget.Plain) {
		l.goBack(a)
	}
	switch {
	case v.Hosting:
		if u.Button(p.aside, "Access", widget.Plain) {
			l.access = &accessDialog{}
		}
	case v.Self >= 0:
		if u.Button(p.aside, "Watch", widget.Disabled.If(v.Gate.NoSpectators)) {
			l.session.Watch()
		}
	}
	l.showAction(a, p.act, v)
	text, colour := lobbyStatus(v)
	showStatus(u, p.status, sentence(text), colour)
}

func (l *lobbyScene) showAction(a *app, r widget.Rect, v online.View) {
	label, look, act := "Ready", widget.Primary, func() { l.session.SetReady(true) }
	switch {
	case v.Hosting:
		label, act = "Start", l.session.Start
		look |= widget.Disabled.If(v.Obstacle() != nil || v.Starting || a.shelf.busy())
	case v.Self < 0:
		label, look, act = "Take a seat", widget.Disabled.If(v.Full()), func() { l.session.TakeSeat(v.Seats.FirstOpen()) }
	case v.Seats[v.Self].Ready:
		label, look, act = "Not ready", widget.Plain, func() { l.session.SetReady(false) }
	}
	if a.ui.Button(r, label, look) {
		act()
	}
	a.ui.Focus(label)
}

// lobbyStatus says what the player most needs to know.
func lobbyStatus(v online.View) (string, widget.Colour) {
	switch obstacle := v.Obstacle(); {
	case v.Starting:
		return "starting: waiting for everyone to answer", widget.Accent
	case v.Notice != "":
		return v.Notice, widget.Bad
	case v.ServerDown:
		return "the server cannot be reached: those who are here can play, but nobody new can come", widget.Accent
	case v.Firewall != "":
		return v.Firewall, widget.Accent
	case v.Self < 0:
		return "you will watch once the match starts", widget.Muted
	case !v.Hosting && !v.Seats[v.Self].Ready:
		return "press Ready when this set-up suits you", widget.Muted
	case obstacle != nil:
		return obstacle.Error(), widget.Muted
	case !v.Hosting:
		return "waiting for the host to start", widget.Muted
	}
	return cmp.Or(v.Detour(), "everyone is ready"), widget.Good
}
