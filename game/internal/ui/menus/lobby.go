package menus

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/phrase"
	"github.com/ackack-rts/ackack/sim/rules"
)

// lobbyScene is a network game from connecting to its start.
type lobbyScene struct {
	*Menus
	app.SmallWindow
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
		l.entering(a, v)
	case online.InLobby:
		l.gathering(a, v)
		l.code.showEnlarged(a.UI, v)
		if l.access != nil && !l.access.update(a.UI, l.session, v) {
			l.access = nil
		}
	case online.Started:
		l.start(a, v)
	case online.Failed:
		if failure := l.adviseOn(v.Err); l.form != nil {
			l.form.fault = failure
		} else {
			a.Report("No game", failure)
		}
		l.goBack(a)
	}
}

func (l *lobbyScene) start(a *app.App, v online.View) {
	p := battle.Plan{Config: client.Config{Setup: *v.Setup}, Match: v.Match, Lobby: l.session}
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

// leave asks a host first, who would send everyone else away.
func (l *lobbyScene) leave(a *app.App, v online.View) {
	guests := len(v.Visitors()) - 1
	if !v.Hosting || guests == 0 {
		l.goBack(a)
		return
	}
	text := fmt.Sprintf("If you leave, it ends for everyone: that sends %s away.", phrase.Count(guests, "guest"))
	dialogs.AskToCloseLobby(a, text, func() { l.goBack(a) })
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
	if u.Button(p.Back, widget.Named("Leave"), widget.Plain) {
		l.leave(a, v)
	}
	switch {
	case v.Hosting:
		if u.Button(p.Aside, widget.Named("Access"), widget.Plain) {
			l.access = &accessDialog{}
		}
	case v.Self >= 0:
		if u.Button(p.Aside, widget.Named("Watch"), widget.Disabled.If(v.Gate.NoSpectators())) {
			l.session.Watch()
		}
	}
	l.showAction(a, p.Act, v)
	text, colour := lobbyStatus(v)
	roster.Status(u, p.Status, kit.Sentence(text), colour)
}

func (l *lobbyScene) showAction(a *app.App, r widget.Rect, v online.View) {
	label, look, act := "Ready", widget.Primary|widget.Disabled.If(v.Fetching), func() { l.session.SetReady(true) }
	switch {
	case v.Hosting:
		label, act = "Start", l.session.Start
		look |= widget.Disabled.If(v.Obstacle() != nil || v.Starting || l.shelf.Busy())
	case v.Self < 0:
		label, look, act = "Take a seat", widget.Disabled.If(v.Full()), func() { l.session.TakeSeat(v.Seats.FirstOpen()) }
	case v.Seats[v.Self].Ready:
		label, look, act = "Not ready", widget.Plain, func() { l.session.SetReady(false) }
	}
	if a.UI.Button(r, widget.Named(label), look) {
		act()
	}
	a.UI.Focus(label)
}

// lobbyStatus says what the player most needs to know.
func lobbyStatus(v online.View) (string, widget.Colour) {
	switch obstacle := v.Obstacle(); {
	case v.Fetching && v.Fetched > 0:
		return fmt.Sprintf("%s (%.0f%%)", v.Waiting, 100*v.Fetched), widget.Accent
	case v.Waiting != "":
		return v.Waiting, widget.Accent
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
