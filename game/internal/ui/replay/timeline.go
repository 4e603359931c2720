package replay

import (
	"fmt"
	"math"
	"sort"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/watch"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// timeline moves through the record. It shows it as a strip, with a bar for the losses of each moment.
type timeline struct {
	*board.Board
	recording *record.Match
	watcher   *watch.Watcher
	// These are empty while the record must keep its secrets.
	battles []record.Battle
	spans   []record.Span

	losses  []float64 // by bar, from 0 to 1
	pointed fixed.Tick
	held    bool
}

func (t *timeline) show(u *widget.UI, area widget.Rect) {
	first, last := t.recording.First(), t.recording.Last()
	length := float64(max(last-first, 1))
	x := func(tick fixed.Tick) float64 { return area.X + area.W*float64(tick-first)/length }
	const bar = 3 // points
	u.Recess(area)
	head := x(t.State.Position())
	u.Fill(widget.Rect{X: area.X, Y: area.Y + 1, W: head - area.X, H: area.H - 2}, 0, widget.Accent.Fade(0.1))
	for _, b := range t.battles {
		u.Fill(widget.Rect{X: x(b.From), Y: area.Y + 1, W: max(x(b.To)-x(b.From), 2), H: 3}, 1, widget.Bad)
	}
	if bars := int(area.W / bar); len(t.losses) != bars {
		t.measure(bars)
	}
	for i, loss := range t.losses {
		if loss > 0 {
			at, height := area.X+float64(i)*bar, loss*(area.H-9)
			colour := widget.Bad.Fade(kit.If(at < head, 0.95, 0.55))
			u.Fill(widget.Rect{X: at, Y: area.Bottom() - 2 - height, W: bar - 1, H: height + 1}, 0, colour)
		}
	}

	s := u.Sense("Timeline", area)
	pointed := first + fixed.Tick(math.Round(length*max(0, min((u.Pointer().X-area.X)/area.W, 1))))
	if s.Held && (!t.held || pointed != t.pointed) || s.Clicked && !t.held {
		t.Send(client.Seek(pointed))
	}
	t.pointed, t.held = pointed, s.Held
	if s.Hovered || s.Held {
		u.Fill(widget.Rect{X: x(pointed), Y: area.Y, W: 1, H: area.H}, 0, widget.Ink.Fade(0.6))
		kit.Banner(u, widget.Point{X: min(x(pointed), area.Right()-24), Y: area.Y - 24}, hud.Clock(pointed), widget.Ink, 1)
	}
	colour := widget.Accent.Mix(widget.White, kit.If(t.State.Replay.Seeking, u.Pulse(), 0))
	u.Fill(widget.Rect{X: head - 1, Y: area.Y - 2, W: 2, H: area.H + 4}, 1, colour)
	u.Disc(widget.Point{X: head, Y: area.Y - 1}, 4, colour)
}

// measure takes the root of each bar, so that a skirmish still shows beside a commander's death.
func (t *timeline) measure(bars int) {
	t.losses = make([]float64, bars)
	first, length := t.recording.First(), int64(t.recording.Last()-t.recording.First())+1
	bar := func(tick fixed.Tick) int { return int(int64(tick-first) * int64(bars) / length) }
	most := 1.0
	for _, span := range t.spans {
		for i := bar(span.From); i < max(bar(span.To), bar(span.From)+1); i++ {
			t.losses[i] += float64(max(span.Check.Destroyed, 0))
			most = max(most, t.losses[i])
		}
	}
	for i, loss := range t.losses {
		t.losses[i] = math.Sqrt(loss / most)
	}
}

// showButtons cuts off a row the tiles that move through the record, and after a gap those for its speed.
func (t *timeline) showButtons(a *app.App, row *widget.Rect, width, between float64) {
	u, fogged, paused := a.UI, t.State.Replay.Fogged, t.State.Paused
	tile := func(name msg.Code, icon widget.Icon, action actions.Action, gap float64) bool {
		tip := kit.If(u.Touch(), lang.Text(name), board.WithKey(lang.Text(name), a.Keys.Name(action)))
		return kit.IconTile(u, row.CutLeft(width, gap), widget.Say(name), icon, tip)
	}
	if !fogged && tile("replay.previous_battle", widget.IconSkipBack, actions.PreviousBattle, 3) {
		t.goToBattle(false)
	}
	if tile("replay.tick_back", widget.IconStepBack, actions.TickBack, 3) {
		t.step(-1)
	}
	name := kit.If[msg.Code](paused, "replay.play", "hud.pause")
	if tile(name, kit.If(paused, widget.IconPlay, widget.IconPause), actions.Play, 3) {
		t.togglePause()
	}
	if tile("replay.tick_on", widget.IconStep, actions.TickOn, kit.If(fogged, between, 3)) {
		t.step(1)
	}
	if !fogged && tile("replay.next_battle", widget.IconSkip, actions.NextBattle, between) {
		t.goToBattle(true)
	}
	if tile("hud.slower", widget.IconMinus, actions.Slower, 0) {
		t.changeSpeed(false)
	}
	speed, factor := row.CutLeft(52, 0), fmt.Sprint("×", float64(t.State.Speed)/float64(setup.NormalSpeed))
	u.Fill(speed, 0, widget.Well.Fade(0.85))
	text := kit.If(t.State.Speed == client.FlatOut, lang.Text("replay.flat_out"), factor)
	u.Text(speed, text, widget.Strong(14).At(widget.Centre))
	if tile("hud.faster", widget.IconPlus, actions.Faster, between) {
		t.changeSpeed(true)
	}
}

func (t *timeline) pressKeys(keys *keymap.Keyboard) {
	const skipTicks = 30 * fixed.Second
	switch at := t.State.Position(); {
	case keys.Hit(actions.Play), keys.Hit(actions.Pause):
		t.togglePause()
	case keys.Hit(actions.TickBack):
		t.step(-1)
	case keys.Hit(actions.TickOn):
		t.step(1)
	case keys.Hit(actions.SkipBack):
		t.Send(client.Seek(at - skipTicks))
	case keys.Hit(actions.SkipOn):
		t.Send(client.Seek(at + skipTicks))
	case keys.Hit(actions.ToStart):
		t.Send(client.Seek(t.recording.First()))
	case keys.Hit(actions.ToEnd):
		t.Send(client.Seek(t.recording.Last()))
	case keys.Hit(actions.PreviousBattle):
		t.goToBattle(false)
	case keys.Hit(actions.NextBattle):
		t.goToBattle(true)
	case keys.Hit(actions.Slower):
		t.changeSpeed(false)
	case keys.Hit(actions.Faster):
		t.changeSpeed(true)
	}
}

func (t *timeline) togglePause() {
	if t.State.Paused && t.State.Position() == t.recording.Last() {
		t.Send(client.Seek(t.recording.First()))
	}
	t.Send(client.Pause(!t.State.Paused))
}

func (t *timeline) step(by fixed.Tick) {
	t.Send(client.Pause(true))
	t.Send(client.Seek(t.View.Match.Status().Position() + by))
}

func (t *timeline) changeSpeed(faster bool) {
	speeds := []setup.Speed{10, 25, 50, 100, 200, 400, 800, 1600, 3200, client.FlatOut}
	t.Send(client.SetSpeed(kit.StepAmong(speeds, t.State.Speed, faster)))
}

// goToBattle goes to the one after the playhead, or the one before it.
func (t *timeline) goToBattle(later bool) {
	const zoom = 22
	const grace = 3 * fixed.Second // so that a second press goes back further, even while playing
	at := t.State.Position() - kit.If(later, 0, grace)
	i := sort.Search(len(t.battles), func(i int) bool { return t.battles[i].From > at }) - kit.If(later, 0, 1)
	if i < 0 || i >= len(t.battles) {
		return
	}
	t.Send(client.Seek(t.battles[i].From))
	if !t.watcher.Directs() {
		t.View.Camera.SetZoom(max(zoom, t.View.Camera.View().Zoom()))
		t.LookAt(t.battles[i].Place)
	}
}
