// Package menus has every scene before a match: the title, the skirmish, hosting and
// joining, the lobby and the list of records. It also leads from scene to scene, as the [app.Router].
package menus

import (
	"cmp"
	"math/rand/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Menus is what lasts from one menu to the next. Their scenes embed it.
type Menus struct {
	app       *app.App
	backdrop  backdrop
	maps      roster.MapList
	previews  previews
	skirmish  *skirmish      // as it was set up last
	givenMap  *grid.Map      // as an argument or dropped, to offer first; or nil
	rules     *rules.Rules   // of any match that is set up
	rulesName string         // of their file, if it was dropped
	launched  *battle.Battle // the match that the command line asked for
	// unanswered are the matches that the player has tried in vain to rejoin.
	unanswered []string
}

// Open makes the menus the app's router, and shows the scene that the command line asked for.
func Open(a *app.App) (*Menus, error) {
	m := &Menus{app: a, givenMap: a.Launch.Map, rules: a.Launch.Rules}
	a.Go = m
	forgetPasswords(a)
	m.Title()
	return m, m.begin(a)
}

// begin opens the scene that the command line asked for.
func (m *Menus) begin(a *app.App) error {
	// To open a server's page is to name it.
	a.Settings.Server = cmp.Or(a.Launch.PageServer, a.Settings.Server)
	switch l := a.Launch; {
	case l.Fault != nil:
		a.ShowError("drop.cannot_open", l.Fault)
	case l.Skirmish != nil:
		m.launched = m.play(battle.Plan{Config: m.named(*l.Skirmish), RecordPath: l.RecordPath})
	case l.Recording != nil:
		a.WatchOpened(l.RecordingName, l.Recording)
	case l.Connect != nil:
		session, err := l.Connect(a.PlayerName(), a.Sink(l.RecordPath))
		if err != nil {
			return err
		}
		m.enter(session, msg.Message{})
	case l.Map != nil:
		a.Show(m.setUp())
	case l.Invited: // joining there also takes a seat again, if its match is still running
		a.Show(m.newJoinForm())
	}
	return nil
}

// ReachedLimit reports whether the command line's match has run the ticks that it asked for.
func (m *Menus) ReachedLimit() bool {
	b := m.launched
	if b == nil || m.app.Scene() != b || b.PlaysScene() { // whose result waits to be read
		return false
	}
	return b.Setup.MaxTicks > 0 && b.Status().Phase == client.Over
}

// Launched returns the solo match that the command line asked for, or nil.
func (m *Menus) Launched() client.Match {
	if m.launched == nil || m.app.Launch.Skirmish == nil {
		return nil
	}
	return m.launched.View.Match
}

// freshSetup returns a new match, without seats, on the map that was given or else the first.
func (m *Menus) freshSetup() setup.Match {
	field := m.givenMap
	if field == nil {
		field = m.maps.First()
	}
	return setup.Match{Rules: m.rules, Map: field, Seed: rand.Uint64()}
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
func (m *Menus) Scenery() *app.Viewport { return m.backdrop.view }

// Leave has nothing to do for most menus.
func (*Menus) Leave(*app.App) {}

// sheetDim is how much the battle is dimmed behind a sheet.
const sheetDim = 0.45

// behind runs the battle behind a menu, dimmed by a share.
func (m *Menus) behind(a *app.App, dim float64) {
	m.backdrop.update(a)
	u, window := a.UI, a.UI.Window()
	if dim > 0 {
		u.Fill(window, 0, widget.Night.Fade(dim))
	}
	if dark := 1 - m.backdrop.light; dark > 0 {
		u.Shade(window, 0, widget.Night.Fade(dark), widget.Surface.Fade(dark))
	}
	// The progress would show through a sheet.
	if s := m.backdrop.view; s != nil && s.Baked < 1 && dim == 0 && !a.OffersFullScreen() {
		line := widget.Rect{X: window.W - 224, Y: window.H - 48, W: 200, H: 24}
		u.Text(line.CutTop(16, 4), lang.Text("title.baking"), widget.Caption().In(widget.Faint).At(widget.Right))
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
func (m *Menus) Rematch(session *online.Session) { m.enter(session, msg.New("entry.calling_host")) }

// enter shows a lobby that no form has led to. Calling is zero for the command line's.
func (m *Menus) enter(session *online.Session, calling msg.Message) {
	m.app.Show(&lobbyScene{Menus: m, session: session, back: &title{Menus: m}, calling: calling})
}

// Play starts a solo match.
func (m *Menus) Play(config client.Config) { m.play(battle.Plan{Config: config}) }

// play shows a match.
func (m *Menus) play(p battle.Plan) *battle.Battle {
	a := m.app
	m.backdrop.close(a)
	b := battle.New(a, p)
	a.Show(b)
	return b
}

// Watch leaves the scene for a replay.
func (m *Menus) Watch(rec *record.Match) {
	a := m.app
	viewer, err := a.Engine.Replay(rec)
	if a.ShowError("records.cannot_open", err) {
		return
	}
	a.Scene().Leave(a)
	m.backdrop.close(a)
	a.Show(replay.New(a, rec, viewer))
}
