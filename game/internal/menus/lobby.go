package menus

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/battle"
	"github.com/ackack-rts/ackack/game/internal/kit"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/roster"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/rules"
)

// lobbyScene is a network game from connecting to its start.
type lobbyScene struct {
	*Menus
	app.Pocket
	session *online.Session
	back    app.Scene
	address string       // that is being joined
	form    *addressForm // which shows a failure; nil if the command line opened the lobby

	password string // as it is being typed
	sheet    roster.Sheet
	talk     lobbyTalk
	code     linkCode
	access   *accessDialog // while it is open

	rules    *rules.Rules // seen last
	ownRules bool         // they are not the game's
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
	switch v := l.session.View(); v.Phase {
	case online.Connecting:
		if v.Challenge != nil {
			l.askPassword(a, v)
		} else {
			l.connecting(a, v)
		}
	case online.InLobby:
		l.gathering(a, v)
		l.code.showEnlarged(a.UI, v)
		if l.access != nil && !l.access.update(a.UI, l.session, v) {
			l.access = nil
		}
	case online.Started:
		l.start(a, v)
	case online.Failed:
		if l.form != nil {
			l.form.fault = v.Err
		} else {
			a.Report("No game", v.Err)
		}
		l.goBack(a)
	}
}

func (l *lobbyScene) start(a *app.App, v online.View) {
	p := battle.Plan{Config: match.Config{Setup: *v.Match.Setup()}, Runner: v.Match, Lobby: l.session}
	if l.address == "" && l.form == nil {
		p.RecordPath = a.Launch.RecordPath
		l.launched = l.play(p)
	} else {
		l.play(p)
	}
	if v.Notice != "" {
		a.Tell("Rejoining", errors.New(v.Notice))
	}
}

func (l *lobbyScene) goBack(a *app.App) {
	l.Leave(a)
	a.Show(l.back)
}

func (l *lobbyScene) connecting(a *app.App, v online.View) {
	u := a.UI
	r := u.Sheet("Connecting", 460, widget.SheetChrome+96)
	text := "Calling " + cmp.Or(l.address, "the host")
	if v.Hosting {
		text = "Opening the lobby"
	}
	u.Text(r.CutTop(20, 12), text, widget.Body())
	kit.BusyBar(u, r.CutTop(4, 0))
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
}

func (l *lobbyScene) askPassword(a *app.App, v online.View) {
	u := a.UI
	r := u.Sheet("Password", 460, widget.SheetChrome+136)
	text, style := "This game has a password. Ask its host.", widget.Body()
	if errors.Is(v.Challenge, lobby.ErrWrongPassword) {
		text, style = "That was not the password.", style.In(widget.Bad)
	}
	u.Text(r.CutTop(20, 12), text, style)
	entered := u.Field(r.CutTop(widget.RowHeight, 0), "Password", &l.password, "", lobby.MaxPassword)
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), "Enter", widget.Primary|widget.Disabled.If(l.password == "")) || entered && l.password != "" {
		l.session.Answer(l.password)
		u.Reset()
	}
	u.Focus("Password")
}

func (l *lobbyScene) gathering(a *app.App, v online.View) {
	u := a.UI
	if v.Rules != l.rules {
		l.rules, l.ownRules = v.Rules, !reflect.DeepEqual(v.Rules, assets.Rules())
	}
	l.talk.listen(a, v)
	seats := roster.Roster{
		Shelf: &l.shelf, Editor: l.session, Company: l.session, Map: v.Map, Options: v.Options,
		Seats: v.Seats, Self: v.Self, Hosting: v.Hosting, Saved: v.Saved,
	}
	p := l.sheet.Show(a, &seats, "Lobby", l.talk.label())
	if p.Banner.W > 0 {
		l.code.showBanner(a, p.Banner, v, l.ownRules)
	}
	if p.Rest.W > 0 {
		if v.Link != "" {
			l.code.showCard(u, p.Rest.CutRight(min(p.Rest.H, 176), widget.Gap), v)
		}
		showWatching(u, &p.Rest, v.Gate.Watching)
		l.talk.update(a, p.Rest, l.session, v)
	}
	if u.Button(p.Back, "Leave", widget.Plain) {
		l.goBack(a)
	}
	switch {
	case v.Hosting:
		if u.Button(p.Aside, "Access", widget.Plain) {
			l.access = &accessDialog{}
		}
	case v.Self >= 0:
		if u.Button(p.Aside, "Watch", widget.Disabled.If(v.Gate.NoSpectators())) {
			l.session.Watch()
		}
	}
	l.showAction(a, p.Act, v)
	text, colour := lobbyStatus(v)
	roster.Status(u, p.Status, kit.Sentence(text), colour)
}

func (l *lobbyScene) showAction(a *app.App, r widget.Rect, v online.View) {
	label, look, act := "Ready", widget.Primary, func() { l.session.SetReady(true) }
	switch {
	case v.Hosting:
		label, act = "Start", l.session.Start
		look |= widget.Disabled.If(v.Obstacle() != nil || v.Starting || l.shelf.Busy())
	case v.Self < 0:
		label, look, act = "Take a seat", widget.Disabled.If(v.Full()), func() { l.session.TakeSeat(v.Seats.FirstOpen()) }
	case v.Seats[v.Self].Ready:
		label, look, act = "Not ready", widget.Plain, func() { l.session.SetReady(false) }
	}
	if a.UI.Button(r, label, look) {
		act()
	}
	a.UI.Focus(label)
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
