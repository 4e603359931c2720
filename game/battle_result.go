package game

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

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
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
func (b *battle) conclude(a *app) {
	e, f := &b.ending, b.frame()
	over := f.Outcome.Over || b.status.Phase == match.Over
	out := over || b.seat != view.Everyone && f.Players[b.seat].Defeated
	if out != e.out || over != e.over {
		e.out, e.over, e.due, e.tick = out, over, a.now+resultDelay, min(f.Tick, b.status.Tick)
	}
	if e.due != 0 && e.blastTick > 0 && e.tick-e.blastTick < 3*fixed.Second {
		b.view.camera.LookAt(camera.PlaceOf(e.blast))
		e.blastTick = 0
	}
	if e.due == 0 || a.now < e.due || over && b.status.Phase == match.Playing { // the others have yet to confirm the end
		return
	}
	e.due, e.shown, a.options = 0, true, nil
	a.closeGuide()
	b.open(resultDialog)
	switch heading, _, _ := b.verdict(); heading {
	case "Victory":
		a.sound.Play(sound.Victory)
	case "Defeat":
		a.sound.Play(sound.Defeat)
	}
}

func (b *battle) verdict() (heading, detail string, colour widget.Colour) {
	f, setup := b.frame(), &b.config.Setup
	var winners []order.Seat
	for seat, p := range f.Players {
		if p.Team == f.Outcome.Winner {
			winners = append(winners, order.Seat(seat))
		}
	}
	clock := " after " + hud.Clock(b.ending.tick) + " on " + mapName(setup.Map)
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
	case b.seat == view.Everyone:
		return "Match over", won, widget.Accent
	case f.Players[b.seat].Team == f.Outcome.Winner:
		return "Victory", won, widget.Accent
	}
	return "Defeat", won, widget.Bad
}

const scoreRow = 34

func scoresHeight(players int) float64 { return 30 + float64(players)*(scoreRow+4) }

func (b *battle) showResult(a *app) {
	u := a.ui
	graphs, height := len(b.ending.course.Ticks) > 0, 568.0
	graduated := b.config.Practice && b.frame().Players[1].Defeated && !b.frame().Outcome.Draw
	if graduated {
		height = 484
	} else if !graphs {
		height = 196 + scoresHeight(len(b.frame().Players))
	}
	crown, size, pad := 104.0, 40.0, float64(widget.Pad)
	if u.Window().H < widget.MinHeight-1 {
		height, crown, size, pad = min(height, u.Window().H-2*widget.Gap), 68, 24, 10
	}
	r := u.Plate(980, height)
	heading, detail, colour := b.verdict()
	banner := r.CutTop(crown, 0)
	u.Shade(banner.Inset(1, 1), -9, colour.Fade(0.16), colour.Fade(0))
	rule := widget.Rect{X: banner.Middle().X - 300, Y: banner.Y, W: 300, H: 2}
	u.Sweep(rule, colour.Fade(0), colour)
	u.Sweep(rule.Moved(300, 0), colour, colour.Fade(0))
	banner.CutTop(pad*3/4, 0)
	u.Text(banner.CutTop(size*1.2, size/10), heading, widget.Heading(size).In(colour).At(widget.Centre))
	u.Text(banner.CutTop(22, 0).Inset(widget.Pad, 0), detail, widget.Body().In(widget.Muted).At(widget.Centre))

	r = r.Inset(widget.Pad, 0)
	r.CutBottom(pad, 0)
	footer := r.CutBottom(widget.RowHeight, pad*2/3)
	switch {
	case graduated:
		showGraduation(a, r)
		if rightButton(u, &footer, 220, "Play an easy skirmish", widget.Primary) {
			b.close(a)
			a.firstSkirmish()
			return
		}
	case graphs:
		b.showCourse(u, r)
	default:
		b.scrollScores(u, r)
	}
	look := "Look around"
	if !b.ending.over {
		look = "Watch on"
	}
	if leftButton(u, &footer, buttonWidth, look, widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.view.runner.SeeAll()
		b.open(noDialog)
	}
	if b.ending.over && leftButton(u, &footer, 190, []string{"Watch the replay", "Replay"}[count(cramped(u))], widget.Plain) {
		a.openRecord(b.ownRecord(a), a.watch)
	}
	switch {
	case rightButton(u, &footer, buttonWidth, "Main menu", widget.Primary.If(!graduated && !b.rematch.offered(b))):
		b.exit(a)
	case b.rematch.offered(b):
		b.offerLobby(a, footer.CutRight(buttonRoom(u, "Back to the lobby", 200), 0))
	case b.solo && !graduated && rightButton(u, &footer, buttonWidth, "Play again", widget.Plain):
		b.leave(a)
		config := b.config
		config.Setup.Seed = rand.Uint64()
		if setup := &config.Setup; setup.Minds != nil { // a saved match begins anew, not where it was saved
			setup.World, setup.Minds, setup.Pending = nil, nil, nil
		}
		a.play(config, nil)
	}
	u.Focus("Main menu")
}

// ownRecord is the source of the record that a finished match has written.
func (b *battle) ownRecord(a *app) source {
	const recent = 30
	written, seed, seat, path := b.view.runner.Done(), b.config.Setup.Seed, b.seat, ""
	if b == a.launched {
		path = a.launch.RecordPath
	}
	return func() (string, []byte, error) {
		if <-written; path != "" {
			return dropped(os.DirFS(filepath.Dir(path)), filepath.Base(path))()
		}
		entries, err := a.records.library.List()
		for _, e := range entries[:min(len(entries), recent)] {
			if data, err := a.records.library.Read(e); err == nil && e.Kind == library.Automatic && !e.Busy {
				if rec, err := match.Open(record.Skim(data)); err == nil && rec.Setup.Seed == seed && rec.Seat == seat {
					return e.Name, data, nil
				}
			}
		}
		return "This match", nil, cmp.Or(err, errors.New("it was not recorded"))
	}
}

func (b *battle) scrollScores(u *widget.UI, r widget.Rect) {
	u.Scroll("scores", r, r.W, scoresHeight(len(b.frame().Players))-4, func(r widget.Rect) { b.showScores(u, r, b.frame()) })
}

// showScores is the table of totals. Each figure stands on a bar that compares it with the best in its column.
func (b *battle) showScores(u *widget.UI, r widget.Rect, f *view.Frame) {
	nameWidth, teamWidth, gap, caption := 224.0, 50.0, 18.0, widget.Caption()
	if r.W < 900 {
		nameWidth, teamWidth, gap, caption.Caps, caption.Size = max(r.W/4, 168), 32, 2, false, 10
	}
	titles := [...]string{"Built", "Destroyed", "Lost", "Mass", "Energy", "Mass killed"}
	figures := func(s view.Score) [len(titles)]int64 {
		return [...]int64{
			int64(s.Built), int64(s.Killed), int64(s.Lost),
			int64(s.Earned.Mass / rules.Whole), int64(s.Earned.Energy / rules.Whole), int64(s.MassKilled / rules.Whole),
		}
	}
	players := b.ending.scores
	if players == nil {
		players = f.Players
	}
	var best [len(titles)]int64
	for _, p := range players {
		for i, figure := range figures(p.Score) {
			best[i] = max(best[i], figure, 1)
		}
	}
	head := r.CutTop(30, 0).Inset(12, 0)
	u.Text(head.CutLeft(nameWidth, 0), "Player", caption)
	u.Text(head.CutLeft(teamWidth, 0), "Team", caption)
	for i, title := range titles {
		u.Text(head.Cell(i, len(titles), 1, gap), title, caption.At(widget.Right))
	}
	for seat, p := range players {
		row := r.CutTop(scoreRow, 4)
		u.Recess(row)
		if f.Outcome.Over && !f.Outcome.Draw && p.Team == f.Outcome.Winner {
			u.Sweep(row.Inset(1, 1), widget.Accent.Fade(0.16), widget.Accent.Fade(0))
		}
		row = row.Inset(12, 0)
		b.showName(u, row.CutLeft(nameWidth-widget.Gap, widget.Gap), order.Seat(seat))
		u.Text(row.CutLeft(teamWidth, 0), fmt.Sprint(p.Team+1), widget.Body().In(widget.Muted))
		if !f.Outcome.Over && !f.Friendly(order.Seat(seat)) {
			u.Text(row, "Unknown until the match is decided", widget.Small().At(widget.Right))
			continue
		}
		for i, figure := range figures(p.Score) {
			cell := row.Cell(i, len(titles), 1, gap)
			u.Text(cell.Moved(0, -2), hud.Count(figure), widget.Body().At(widget.Right))
			bar := cell.CutRight(cell.W*float64(figure)/float64(best[i]), 0)
			u.Fill(widget.Rect{X: bar.X, Y: bar.Bottom() - 7, W: bar.W, H: 2}, 0, teamColour(b.config.Setup.Seats[seat].Colour))
		}
	}
}
