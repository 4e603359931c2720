package battle

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// resultDelay lets a commander's explosion be seen before the scores cover it.
const resultDelay = 3500 * time.Millisecond

// ending follows a match from the player's defeat, if that comes first, to its result.
type ending struct {
	out, over bool
	tick      fixed.Tick    // at which the later of those came about
	due       time.Duration // when the result is to show, or 0
	shown     bool
	blast     fixed.Vec // where a commander was last seen to die
	blastTick fixed.Tick
	scores    []view.Player // as the match was decided; its epilogue does not count
	course    hud.Course    // likewise
	page      string        // of the result: a graph's name, or "" for the first
}

func (e *ending) observe(f *view.Frame, r *rules.Rules) {
	if f.Outcome.Over && e.scores == nil {
		e.scores, e.course = slices.Clone(f.Players), hud.CourseOf(f)
	}
	for _, event := range f.Events {
		if event.Kind == view.Died && event.Type == r.Commander {
			e.blast, e.blastTick = event.Pos.Flat(), f.Tick
		}
	}
}

// conclude opens the result when the player is out, and again when the match is over.
func (b *Battle) conclude(a *app.App) {
	e, f := &b.ending, b.Frame()
	over := f.Outcome.Over || b.status.Phase == client.Over
	out := over || b.Seat != view.Everyone && f.Players[b.Seat].Defeated
	if out != e.out || over != e.over {
		e.out, e.over, e.due, e.tick = out, over, a.Now+resultDelay, min(f.Tick, b.status.Tick)
	}
	if e.due != 0 && e.blastTick > 0 && e.tick-e.blastTick < 3*fixed.Second {
		b.View.Camera.LookAt(camera.PlaceOf(e.blast))
		e.blastTick = 0
	}
	if e.due == 0 || a.Now < e.due || over && b.status.Phase == client.Playing { // the others have yet to confirm the end
		return
	}
	e.due, e.shown = 0, true
	a.Open(nil)
	b.open(resultDialog)
	switch heading, _, _ := b.verdict(); heading {
	case "Victory":
		a.Sound.Play(sound.Victory)
	case "Defeat":
		a.Sound.Play(sound.Defeat)
	}
}

func (b *Battle) verdict() (heading, detail string, colour widget.Colour) {
	f, setup := b.Frame(), b.Setup
	var winners []order.Seat
	for seat, p := range f.Players {
		if p.Team == f.Outcome.Winner {
			winners = append(winners, order.Seat(seat))
		}
	}
	clock := " after " + hud.Clock(b.ending.tick) + " on " + kit.MapName(setup.Map)
	won := setup.Names(winners) + " won" + clock
	if len(winners) > 3 { // their names would not fit
		won = fmt.Sprint("Team ", f.Outcome.Winner+1, " won", clock)
	}
	switch {
	case f.Outcome.Draw:
		return "Draw", "Nobody won" + clock, widget.Ink
	case !f.Outcome.Over && b.ending.over:
		return "Time is up", "Undecided" + clock, widget.Ink
	case !f.Outcome.Over:
		return "Defeat", "You are out" + clock + ". The others fight on.", widget.Bad
	case b.Seat == view.Everyone:
		return "Match over", won, widget.Accent
	case f.Players[b.Seat].Team == f.Outcome.Winner:
		return "Victory", won, widget.Accent
	}
	return "Defeat", won, widget.Bad
}

func (b *Battle) showResult(a *app.App) {
	u := a.UI
	graphs, height := len(b.ending.course.Ticks) > 0, 568.0
	graduated := b.config.Practice && b.Frame().Players[1].Defeated && !b.Frame().Outcome.Draw
	if graduated {
		height = 484
	} else if !graphs {
		height = 196 + board.ScoresHeight(len(b.Frame().Players))
	}
	crown, size, pad := 104.0, 40.0, float64(widget.Pad)
	if u.Window().H < widget.MinHeight-1 {
		height, crown, size, pad = min(height, u.Window().H-2*widget.Gap), 68, 24, 10
	}
	r := u.BareDialog(980, height)
	b.showVerdict(u, r.CutTop(crown, 0), size, pad)
	r = r.Inset(widget.Pad, 0)
	r.CutBottom(pad, 0)
	footer := r.CutBottom(widget.RowHeight, pad*2/3)
	switch {
	case graduated:
		showGraduation(a, r)
		if kit.RightButton(u, &footer, 220, widget.Named("Play an easy skirmish"), widget.Primary) {
			b.close(a)
			a.Go.EasySkirmish()
			return
		}
	case graphs:
		b.showCourse(u, r)
	default:
		b.showTotals(u, r)
	}
	b.showWaysOn(a, footer, graduated)
}

// showVerdict is the result's head, in letters of a size.
func (b *Battle) showVerdict(u *widget.UI, banner widget.Rect, size, pad float64) {
	heading, detail, colour := b.verdict()
	u.Shade(banner.Inset(1, 1), -9, colour.Fade(0.16), colour.Fade(0))
	rule := widget.Rect{X: banner.Middle().X - 300, Y: banner.Y, W: 300, H: 2}
	u.Sweep(rule, colour.Fade(0), colour)
	u.Sweep(rule.Moved(300, 0), colour, colour.Fade(0))
	banner.CutTop(pad*3/4, 0)
	u.Text(banner.CutTop(size*1.2, size/10), heading, widget.Heading(size).In(colour).At(widget.Centre))
	u.Text(banner.CutTop(22, 0).Inset(widget.Pad, 0), detail, widget.Body().In(widget.Muted).At(widget.Centre))
}

// showWaysOn is the result's row of buttons.
func (b *Battle) showWaysOn(a *app.App, footer widget.Rect, graduated bool) {
	u, look := a.UI, kit.If(b.ending.over, "Look around", "Watch on")
	if kit.LeftButton(u, &footer, kit.ButtonWidth, widget.Named(look), widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.View.Match.Send(client.Watch(view.Everyone))
		b.open(noDialog)
	}
	if b.ending.over && kit.LeftButton(u, &footer, 190, widget.Named(kit.If(kit.Cramped(u), "Replay", "Watch the replay")), widget.Plain) {
		b.leaveRematch(a, func() { a.OpenRecord(b.ownRecord(a), a.Go.Watch) })
	}
	switch {
	case kit.RightButton(u, &footer, kit.ButtonWidth, widget.Named("Main menu"), widget.Primary.If(!graduated && !b.rematch.offered(b))):
		b.leaveRematch(a, func() { b.exit(a) })
	case b.rematch.offered(b):
		b.offerLobby(a, footer.CutRight(kit.ButtonRoom(u, widget.Named("Back to the lobby"), 200), 0))
	case b.solo && !graduated && kit.RightButton(u, &footer, kit.ButtonWidth, widget.Named("Play again"), widget.Plain):
		b.playAgain(a)
	}
	u.Focus("Main menu")
}

func (b *Battle) playAgain(a *app.App) {
	b.Leave(a)
	config := b.config
	config.Setup.Seed, config.Past = rand.Uint64(), nil
	if setup := &config.Setup; setup.Minds != nil { // a saved match begins anew, not where it was saved
		setup.World, setup.Minds, setup.Pending = nil, nil, nil
	}
	a.Go.Play(config)
}

// ownRecord is the source of the record that a finished match has written.
func (b *Battle) ownRecord(a *app.App) app.Source {
	written, seed, seat, path := b.View.Match.Done(), b.Setup.Seed, b.Seat, b.recordPath
	return func() (string, []byte, error) {
		if <-written; path != "" {
			return app.File(os.DirFS(filepath.Dir(path)), filepath.Base(path))()
		}
		found, err := findRecord(a.Library, func(e library.Entry, rec *record.Match) bool {
			return e.Kind == library.Automatic && rec.Setup.Seed == seed && rec.Seat == seat
		})
		if found.recording == nil {
			return "This match", nil, cmp.Or(err, errors.New("it was not recorded"))
		}
		return found.name, found.data, nil
	}
}

// showTotals has the scores as the match was decided, or as they stand.
func (b *Battle) showTotals(u *widget.UI, r widget.Rect) {
	b.ShowScores(u, r, b.Frame(), kit.If(b.ending.scores != nil, b.ending.scores, b.Frame().Players))
}
