package battle

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// resultDelay lets a commander's explosion be seen before the scores cover it.
const resultDelay = 3500 * time.Millisecond

const resultWidth = 980

// result follows a match from the player's defeat, if that comes first, to its scores and the ways on from there.
type result struct {
	*live
	rematch rematch

	out, over bool
	tick      fixed.Tick    // at which the later of those came about
	due       time.Duration // when the result is to show, or 0
	shown     bool
	lifted    bool      // the fog has been
	blast     fixed.Vec // where a commander was last seen to die
	blastTick fixed.Tick
	sheet     *scores.Sheet // nil until it is shown
}

func (r *result) observe(f *view.Frame) {
	for _, event := range f.Events {
		if event.Kind == view.Died && event.Type == r.Setup.Rules.Commander {
			r.blast, r.blastTick = event.Pos.Flat(), f.Tick
		}
	}
}

// follow opens the result when the player is out, and again when the match is over.
func (r *result) follow(a *app.App) {
	f := r.Frame()
	over := f.Outcome.Over || r.State.Phase == client.Over
	out := over || r.Seat != view.Everyone && f.Players[r.Seat].Defeated
	delay := resultDelay
	if r.PlaysScene() { // only its last second ends it
		over = r.State.Phase == client.Over
		out, delay = over, sceneDelay
	}
	if out != r.out || over != r.over {
		r.out, r.over = out, over
		r.due, r.tick = a.Now+delay, r.clock()
	}
	if r.due != 0 && !r.PlaysScene() && r.blastTick > 0 && r.tick-r.blastTick < 3*fixed.Second {
		r.LookAt(r.blast)
		r.blastTick = 0
	}
	unconfirmed := over && r.State.Phase == client.Playing // by the other peers
	if r.due == 0 || a.Now < r.due || unconfirmed {
		return
	}
	r.due, r.shown = 0, true
	r.sheet = scores.NewSheet(&r.watcher.History, r.Setup, r.Board, r.Seat)
	a.Open(nil)
	r.open(resultDialog)
	switch heading, _, _ := r.verdict(); heading {
	case "result.victory":
		a.Sound.Play(sound.Victory)
	case "result.defeat":
		a.Sound.Play(sound.Defeat)
	}
}

func (r *result) verdict() (heading msg.Code, detail string, colour widget.Colour) {
	if r.PlaysScene() {
		return r.sceneVerdict()
	}
	f := r.Frame()
	var winners []order.Seat
	for seat, p := range f.Players {
		if p.Team == f.Outcome.Winner {
			winners = append(winners, order.Seat(seat))
		}
	}
	length, field := msg.Text("Time", hud.Clock(r.tick)), msg.Text("Map", kit.MapName(r.Setup.Map))
	won := lang.Text("result.won", r.Players("Names", winners), msg.Count(len(winners)), length, field)
	if len(winners) > 3 { // their names would not fit
		won = lang.Text("result.team_won", msg.Int("Number", f.Outcome.Winner+1), length, field)
	}
	switch {
	case f.Outcome.Draw:
		return "result.draw", lang.Text("result.nobody_won", length, field), widget.Ink
	case !f.Outcome.Over && r.over:
		return "result.time_is_up", lang.Text("result.undecided", length, field), widget.Ink
	case !f.Outcome.Over:
		return "result.defeat", lang.Text("result.out", length, field), widget.Bad
	case r.Seat == view.Everyone:
		return "result.over", won, widget.Accent
	case f.Players[r.Seat].Team == f.Outcome.Winner:
		return "result.victory", won, widget.Accent
	}
	return "result.defeat", won, widget.Bad
}

func (r *result) show(a *app.App) {
	u, f := a.UI, r.Frame()
	height := 568.0
	tutorialWon := r.plan.Config.Practice && f.Players[1].Defeated && !f.Outcome.Draw
	switch {
	case r.PlaysScene():
		height = min(height, 196+r.expectationsHeight(u, min(resultWidth, u.Window().W)-4*widget.Pad))
	case tutorialWon:
		height = 484
	case !r.sheet.Sampled():
		height = 196 + scores.TableHeight(len(f.Players))
	}
	low := u.Window().H < widget.MinHeight-1
	pad := kit.If(low, 10.0, widget.Pad)
	if low {
		height = min(height, u.Window().H-2*widget.Gap)
	}
	area := u.BareDialog(resultWidth, height)
	r.showVerdict(u, area.CutTop(kit.If(low, 68.0, 104), 0), kit.If(low, 24.0, 40), pad)
	area = area.Inset(widget.Pad, 0)
	area.CutBottom(pad, 0)
	footer := area.CutBottom(widget.RowHeight, pad*2/3)
	switch {
	case r.PlaysScene():
		r.showExpectations(u, area)
	case tutorialWon:
		showTips(u, area)
		if kit.RightButton(u, &footer, 220, widget.Say("result.easy_skirmish"), widget.Primary) {
			r.close(a)
			a.Go.EasySkirmish()
			return
		}
	default:
		r.sheet.Show(u, area)
	}
	r.showButtons(a, footer, tutorialWon)
}

// showVerdict is the result's head, in letters of a size.
func (r *result) showVerdict(u *widget.UI, banner widget.Rect, size, pad float64) {
	heading, detail, colour := r.verdict()
	u.Shade(banner.Inset(1, 1), -9, colour.Fade(0.16), colour.Fade(0))
	rule := widget.Rect{X: banner.Middle().X - 300, Y: banner.Y, W: 300, H: 2}
	u.Sweep(rule, colour.Fade(0), colour)
	u.Sweep(rule.Moved(300, 0), colour, colour.Fade(0))
	banner.CutTop(pad*3/4, 0)
	u.Text(banner.CutTop(size*1.2, size/10), lang.Text(heading), widget.Heading(size).In(colour).At(widget.Centre))
	u.Text(banner.CutTop(22, 0).Inset(widget.Pad, 0), detail, widget.Body().In(widget.Muted).At(widget.Centre))
}

func (r *result) showButtons(a *app.App, footer widget.Rect, tutorialWon bool) {
	u, stay := a.UI, widget.Say(kit.If[msg.Code](r.over, "result.look_around", "result.watch_on"))
	if kit.LeftButton(u, &footer, kit.ButtonWidth, stay, widget.Plain) || u.Key(ebiten.KeyEscape) {
		r.watchOn()
	}
	replay := widget.Say(kit.If[msg.Code](kit.Cramped(u), "result.replay_short", "result.replay"))
	if r.over && kit.LeftButton(u, &footer, 190, replay, widget.Plain) {
		r.forgoRematch(a, func() { a.OpenRecord(r.ownRecord(a), a.Go.Watch) })
	}
	switch look := widget.Primary.If(!tutorialWon && !r.offersRematch()); {
	case kit.RightButton(u, &footer, kit.ButtonWidth, widget.Say("result.main_menu"), look):
		r.forgoRematch(a, func() { r.exit(a) })
	case r.offersRematch():
		look := widget.Primary | widget.Disabled.If(!r.rematch.possible())
		if kit.RightButton(u, &footer, 200, widget.Say("result.lobby"), look) {
			r.returnToLobby(a)
		}
		u.Focus("result.lobby")
	case r.solo && !tutorialWon && kit.RightButton(u, &footer, kit.ButtonWidth, widget.Say("result.again"), widget.Plain):
		r.playAgain(a)
	}
	u.Focus("result.main_menu")
}

// watchOn lifts the fog the first time that is allowed. From then on the view is the watcher's to choose.
func (r *result) watchOn() {
	if !r.lifted && (r.over || r.Control.Watches()) { // a spectator's frame would end the command of an ally's units
		r.lifted = r.State.MaySeeAll
		r.Send(client.Watch(view.Everyone))
	}
	if !r.PlaysScene() {
		r.watcher.Begin()
	}
	r.open(noDialog)
}

func (r *result) playAgain(a *app.App) {
	r.Leave(a)
	config := r.plan.Config
	config.Setup.Seed, config.Past = rand.Uint64(), nil
	if match := &config.Setup; match.Minds != nil { // a saved match begins anew, not where it was saved
		match.World, match.Minds = nil, nil
		match.Pending = nil
	}
	a.Go.Play(config)
}

// ownRecord is the source of the record that a finished match has written.
func (r *result) ownRecord(a *app.App) app.Source {
	written, seed, seat, path := r.View.Match.Done(), r.Setup.Seed, r.Seat, r.plan.RecordPath
	return func() (string, []byte, error) {
		<-written
		if path != "" {
			return app.File(os.DirFS(filepath.Dir(path)), filepath.Base(path))()
		}
		found, err := findRecord(a.Library, func(e library.Entry, rec *record.Match) bool {
			return e.Kind == library.Automatic && rec.Setup.Seed == seed && rec.Seat == seat
		})
		if found.recording == nil {
			return lang.Text("result.this_match"), nil, cmp.Or(err, msg.Error("result.not_recorded"))
		}
		return found.name, found.data, nil
	}
}

// rematch leads from a network match back to its lobby.
type rematch struct {
	past *online.Session // that the match came from; nil for a solo one
	// The host opens the lobby as soon as the match is over, so the others need not wait while it reads the scores.
	next  *online.Session
	fault error
}

// possible holds once the match has given up its links and its port.
func (r *rematch) possible() bool { return r.past != nil && !kit.IsOpen(r.past.View().Match.Done()) }

func (r *rematch) prepare(a *app.App, phase client.Phase) {
	if phase == client.Over && r.next == nil && r.fault == nil && r.possible() && r.past.View().HostsRematch() {
		r.open(a)
	}
}

func (r *rematch) open(a *app.App) {
	player := a.Player()
	r.next, r.fault = r.past.Rematch(player.Record, player.Data)
}

func (r *rematch) abandon(a *app.App) {
	if r.next != nil {
		a.CloseSession(r.next)
	}
	*r = rematch{}
}

func (r *result) offersRematch() bool { return r.rematch.past != nil && r.over }

func (r *result) hostsRematch() bool {
	m := &r.rematch
	if !r.offersRematch() || m.fault != nil || !m.past.View().HostsRematch() {
		return false
	}
	return len(m.past.View().Attendees()) != 1 || m.next != nil && len(m.next.View().Attendees()) > 1
}

// forgoRematch takes a step that leads away from the lobby, once a host has agreed to end that for everyone.
func (r *result) forgoRematch(a *app.App, step func()) {
	if r.hostsRematch() {
		dialogs.AskToCloseLobby(a, lang.Text("result.closes_lobby"), step)
	} else {
		step()
	}
}

func (r *result) returnToLobby(a *app.App) {
	m := &r.rematch
	if m.next == nil {
		m.open(a)
	}
	if a.ShowError("result.no_rematch", m.fault) {
		return
	}
	next := m.next
	m.next = nil
	r.close(a)
	a.Go.Rematch(next)
}

// showTips ends the tutorial in place of the scores, which say little about a target that stood still.
func showTips(u *widget.UI, r widget.Rect) {
	height := kit.If(u.SmallWindow(), 44.0, 36)
	paint := func(r widget.Rect) {
		u.Paragraph(&r, lang.Text("tips.well_done"), widget.Body(), 16)
		tip := func(icon widget.Icon, name msg.Code, text string) {
			row := r.CutTop(height, 4)
			u.Recess(row)
			row = row.Inset(12, 0)
			board.CutIcon(u, &row, 20, 12, icon, widget.Accent)
			u.Text(row.CutLeft(140, 0), lang.Text(name), widget.Strong(14))
			kit.CentreParagraph(u, row, text, widget.Body().In(widget.Muted))
		}
		tip(widget.IconEnergy, "tips.flow_title", lang.Text("tips.flow"))
		tip(widget.IconRepeat, "command.repeat", kit.ByDevice(u, "tips.repeat", "tips.repeat_touch"))
		tip(widget.IconReclaim, "command.reclaim", kit.ByDevice(u, "tips.reclaim", "tips.reclaim_touch"))
		tip(widget.IconUpgrade, "build_grid.upgrade", lang.Text("tips.upgrade"))
		tip(widget.IconGuard, "tips.air_title", lang.Text("tips.air"))
		tip(widget.IconHelp, "tips.ask_title", kit.ByDevice(u, "tips.ask", "tips.ask_touch"))
	}
	if u.SmallWindow() {
		u.Scroll("tips", r, r.W, 66+6*48, paint)
	} else {
		paint(r.Inset(60, 0))
	}
}
