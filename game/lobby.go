package game

import (
	"cmp"
	"errors"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
)

// lobbyScene is a network game from connecting to its start.
type lobbyScene struct {
	menu
	session *online.Session
	back    scene
	address string       // that is being joined
	form    *addressForm // which shows a failure; nil if the command line opened the lobby
	people  int
	code    linkCode
}

func (l *lobbyScene) leave(a *app) {
	closed := make(chan struct{})
	a.awaitAtEnd(closed)
	go func() {
		defer close(closed)
		l.session.Close()
	}()
}

func (l *lobbyScene) update(a *app) {
	l.behind(a, sheetDim)
	switch v := l.session.View(); v.Phase {
	case online.Connecting:
		l.connecting(a, v)
	case online.InLobby:
		l.gathering(a, v)
		l.code.showEnlarged(a.ui)
	case online.Started:
		a.play(match.Config{Setup: *v.Match.Setup()}, v.Match)
		if v.Notice != "" {
			a.tell("Rejoining", errors.New(v.Notice))
		}
		if l.address == "" && l.form == nil {
			a.launched, _ = a.scene.(*battle)
		}
	case online.Failed:
		if l.form != nil {
			l.form.fault = v.Err
		} else {
			a.report("No game", v.Err)
		}
		l.goBack(a)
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
	} else if v.Awaiting {
		text = "Connected. You will watch once the match starts."
	}
	u.Text(r.CutTop(20, 12), text, widget.Body())
	busyBar(u, r.CutTop(4, 0))
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutRight(buttonWidth, 0), "Cancel", widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
}

// busyBar shows a wait of unknown length.
func busyBar(u *widget.UI, r widget.Rect) {
	u.Bar(r, 0, widget.Accent)
	u.Fill(widget.Rect{X: r.X + r.W*0.75*u.Pulse(), Y: r.Y, W: r.W / 4, H: r.H}, 2, widget.Accent)
}

func (l *lobbyScene) gathering(a *app, v online.View) {
	u := a.ui
	people := 0
	for _, seat := range v.Seats {
		people += count(seat.Kind == lobby.Person)
	}
	if l.people != 0 && people != l.people {
		a.sound.Play(sound.Notice)
	}
	l.people = people

	seats := roster{editor: l.session, field: v.Map, seats: v.Seats, self: v.Self, hosting: v.Hosting, network: true}
	if v.Saved {
		seats.takeSeat = l.session.TakeSeat
	}
	footer, rest := seats.sheet(a, "Lobby")
	l.invitation(a, rest, v)
	if u.Button(footer.CutLeft(buttonWidth, 2*widget.Gap), "Leave", widget.Plain) {
		l.goBack(a)
	}
	button, obstacle := footer.CutRight(200, 2*widget.Gap), v.Obstacle()
	switch ready := v.Seats[v.Self].Ready; {
	case v.Hosting:
		if u.Button(button, "Start", widget.Primary|widget.Disabled.If(obstacle != nil || a.shelf.busy())) {
			l.session.Start()
		}
		u.Focus("Start")
	case ready:
		l.readyButton(u, button, "Not ready", widget.Plain, false)
	default:
		l.readyButton(u, button, "Ready", widget.Primary, true)
	}

	status := widget.Body().In(widget.Muted).At(widget.Right)
	switch {
	case v.Notice != "":
		footer = footer.Centred(footer.W, min(footer.H, u.Height(sentence(v.Notice), footer.W, widget.Small())))
		u.Paragraph(&footer, sentence(v.Notice), widget.Small().In(widget.Bad).At(widget.Right), 0)
	case !v.Hosting && !v.Seats[v.Self].Ready:
		u.Text(footer, "Press Ready when this set-up suits you.", status)
	case obstacle != nil:
		u.Text(footer, sentence(obstacle.Error()), status)
	case !v.Hosting:
		u.Text(footer, "Waiting for the host to start.", status)
	case v.Detour() != "":
		u.Text(footer, sentence(v.Detour()), widget.Small().At(widget.Right))
	}
}

func (l *lobbyScene) readyButton(u *widget.UI, r widget.Rect, label string, look widget.Look, ready bool) {
	if u.Button(r, label, look) {
		l.session.SetReady(ready)
	}
	u.Focus(label)
}

// invitation shows what friends must type.
func (l *lobbyScene) invitation(a *app, r widget.Rect, v online.View) {
	u := a.ui
	if v.Link != "" {
		l.code.update(a, r.CutRight(r.H, widget.Gap), v.Link)
	}
	u.Recess(r)
	r = r.Inset(12, 7)
	addresses := v.Addresses
	if len(addresses) == 0 && l.address != "" {
		addresses = []string{l.address}
	}
	line := r.CutTop(26, 2)
	if len(addresses) == 0 {
		u.Text(line, "You have joined", widget.Caption())
	} else {
		line.CutLeft(u.Text(line, "Friends join at", widget.Caption()), 12)
		line.CutLeft(u.Text(line, addresses[0], widget.Strong(20).In(widget.Accent)), 12)
	}
	if len(addresses) > 1 {
		u.Text(line, "or "+strings.Join(addresses[1:], ", "), widget.Small())
	}
	switch {
	case !v.Hosting:
		u.Paragraph(&r, "The host picks the map and starts the match. Any change asks everyone to be ready anew.", widget.Small(), 0)
	case v.NoBrowser != "":
		u.Paragraph(&r, sentence(v.NoBrowser), widget.Small(), 0)
	default:
		u.Paragraph(&r, "Without the game, they open "+v.Link+" in a browser, or scan the code.", widget.Small(), 0)
	}
}
