// Package menus has every scene before a match: the title, the skirmish, hosting and
// joining, the lobby and the list of records. It also leads from scene to scene, as the [app.Router].
package menus

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
)

// Menus is what lasts from one menu to the next. Their scenes embed it.
type Menus struct {
	app       *app.App
	backdrop  backdrop
	shelf     roster.Shelf
	previews  previews
	skirmish  *skirmish      // as it was set up last
	rulesName string         // of a rules file that was dropped
	launched  *battle.Battle // the match that the command line asked for
	// unanswered are the matches that the player has tried in vain to rejoin.
	unanswered []string
}

// Open makes the menus the app's router, and shows the scene that the command line asked for.
func Open(a *app.App) (*Menus, error) {
	m := &Menus{app: a}
	a.Go = m
	forgetPasswords(a)
	m.Title()
	return m, m.begin(a)
}

// AtStake reports whether ending the program would interrupt a match, or close a lobby that others rely on.
func (m *Menus) AtStake() bool {
	switch scene := m.app.Scene().(type) {
	case *battle.Battle:
		return scene.AtStake() || scene.HostsRematch()
	case *lobbyScene:
		return scene.session.View().Hosting
	}
	return false
}

// End leaves what is running, when the program ends.
func (m *Menus) End() {
	m.backdrop.close(m.app)
	m.app.End()
}

// Scenery returns the battle behind the menus.
func (m *Menus) Scenery() *app.Viewport { return m.backdrop.stage }

// Leave has nothing to do for most menus.
func (*Menus) Leave(*app.App) {}

// sheetDim is how much the battle is dimmed behind a sheet.
const sheetDim = 0.45

// behind runs the battle behind a menu, dimmed by a share.
func (m *Menus) behind(a *app.App, dim float64) {
	m.backdrop.update(a)
	u, window, dark := a.UI, a.UI.Window(), 1-m.backdrop.light
	if dim > 0 {
		u.Fill(window, 0, widget.Night.Fade(dim))
	}
	if dark > 0 {
		u.Shade(window, 0, widget.Night.Fade(dark), widget.Surface.Fade(dark))
	}
	if s := m.backdrop.stage; s != nil && s.Baked < 1 && dim == 0 && !a.OffersFullScreen() { // it would show through a sheet
		line := widget.Rect{X: window.W - 224, Y: window.H - 48, W: 200, H: 24}
		u.Text(line.CutTop(16, 4), "Building machines", widget.Caption().In(widget.Faint).At(widget.Right))
		u.Bar(line.CutTop(2, 0), s.Baked, widget.Accent)
	}
}

// Title shows the first screen.
func (m *Menus) Title() { m.app.Show(&title{Menus: m}) }

// Host shows the form that opens a lobby for a saved match.
func (m *Menus) Host(saved client.Config) {
	m.app.Show(&hostForm{addressForm: addressForm{Menus: m}, saved: &saved})
}

// Rematch shows the lobby that follows a network match.
func (m *Menus) Rematch(session *online.Session) { m.enter(session, "the host") }

// enter shows a lobby that no form has led to. Those at the address are being called.
func (m *Menus) enter(session *online.Session, address string) {
	m.app.Show(&lobbyScene{Menus: m, session: session, back: &title{Menus: m}, address: address})
}

// Play starts a solo match.
func (m *Menus) Play(config client.Config) { m.play(battle.Plan{Config: config}) }

// play shows a match. It returns nil if that fails, which it reports.
func (m *Menus) play(p battle.Plan) *battle.Battle {
	a := m.app
	m.backdrop.close(a)
	b, err := battle.New(a, p)
	if a.Report("Cannot start the match", err) {
		if p.Match != nil {
			p.Match.Send(client.Leave{})
		}
		m.Title()
		return nil
	}
	a.Show(b)
	return b
}

// Watch leaves the scene for a replay.
func (m *Menus) Watch(rec *record.Match) {
	a := m.app
	viewer, err := a.Engine.Replay(rec)
	if a.Report("Cannot open the record", err) {
		return
	}
	a.Scene().Leave(a)
	m.backdrop.close(a)
	if r, err := replay.New(a, rec, viewer); a.Report("Cannot open the record", err) {
		viewer.Send(client.Leave{})
		m.Title()
	} else {
		a.Show(r)
	}
}
