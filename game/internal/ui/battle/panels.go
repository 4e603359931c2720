package battle

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// ShowTools implements [board.Mode].
func (b *Battle) ShowTools(a *app.App, l *board.Layout) {
	u := a.UI
	b.watcher.ShowTools(a, l)
	if l.Touch && b.chat.typing {
		l.Toolbar = widget.Rect{} // the chat's field has its place
		return
	}
	tip := kit.ByDevice(u, "ingame.menu_tip", "ingame.menu_tip_touch")
	if l.Tool(u, "ingame.menu", widget.IconMenu, widget.Plain, tip) {
		b.open(menuDialog)
	}
	if !l.Touch {
		if l.Tool(u, "help.title", widget.IconHelp, widget.Plain, lang.Text("ingame.help_tip")) {
			b.open(helpDialog)
		}
		b.showClock(u, l.Toolbar)
		b.showTeamTiles(a, l)
		return
	}
	paused := b.pauseShows()
	name, icon := kit.If[msg.Code](paused, "ingame.resume", "hud.pause"), kit.If(paused, widget.IconPlay, widget.IconPause)
	if l.Tool(u, name, icon, widget.Lit.If(paused), lang.Text("ingame.pause_tip")) {
		b.Send(client.Pause(!b.State.Paused))
	}
	b.showTeamTiles(a, l)
	b.showTouchClock(u, l.Toolbar.CutRight(max(54, l.ToolWidth+12), board.TileGap))
}

// showTeamTiles are those for the list of players, chat and pings. Fingers get only the ones that are of use.
func (b *Battle) showTeamTiles(a *app.App, l *board.Layout) {
	u, mute := a.UI, widget.Disabled.If(!b.mayTalk())
	tile := func(i int, name msg.Code, icon widget.Icon, look widget.Look, useful bool, tip string) bool {
		if l.Touch {
			return useful && look&widget.Disabled == 0 && l.Tool(u, name, icon, look, tip)
		}
		return kit.WordTile(u, l.TeamRow.Cell(i, 3, 1, 4), widget.Say(name), look, tip)
	}
	u.Cover(l.TeamRow)
	tip := kit.ByDevice(u, "players.tile_tip", "players.tile_tip_touch", msg.Text("Key", a.Keys.Name(actions.Players)))
	b.players.open = b.players.open != tile(0, "hud.players", widget.IconPeople, widget.Lit.If(b.players.open), true, tip)
	if l.Touch && !b.solo && b.mayTalk() {
		toolbar := l.Toolbar
		u.KeyboardArea(toolbar.CutRight(l.ToolWidth, 0))
	}
	tip = kit.ByDevice(u, "talk.chat_tip", "talk.chat_tip_touch")
	if tile(1, "talk.chat", widget.IconChat, widget.Lit.If(b.chat.typing)|mute, !b.solo, tip) {
		b.chat.toggle(u.Input().Shift)
	}
	tip = kit.ByDevice(u, "talk.ping_tip", "talk.ping_tip_touch", msg.Text("Key", a.Keys.Name(actions.Ping)))
	if tile(2, "talk.ping", widget.IconFlag, widget.Lit.If(b.Control.AimsPing())|mute, b.hasAlly(false), tip) {
		b.togglePing()
	}
}

func (b *Battle) togglePing() {
	if b.Control.AimsPing() {
		b.Control.Disarm()
	} else {
		b.Control.AimPing()
	}
}

// hasAlly reports whether anyone else is on the player's team, or if that is asked for, any person.
func (l *live) hasAlly(person bool) bool {
	for i, seat := range l.Setup.Seats {
		if l.Seat == view.Everyone || order.Seat(i) == l.Seat || person && seat.Computer {
			continue
		}
		if seat.Team == l.Setup.Seats[l.Seat].Team {
			return true
		}
	}
	return false
}

// clock is the match's time, which stops before its epilogue.
func (l *live) clock() fixed.Tick { return min(l.Frame().Tick, l.State.Tick) }

func (b *Battle) showClock(u *widget.UI, r widget.Rect) {
	r.CutRight(2, 0)
	clock, player, now := r.CutLeft(62, 4), &b.Frame().Players[b.Followed], hud.Clock(b.clock())
	if b.State.Speed == setup.NormalSpeed {
		board.CutIcon(u, &clock, 14, 5, widget.IconClock, widget.Muted)
		u.Text(clock.Inset(-1, 0), now, widget.Strong(kit.If(len(now) > 5, 11.0, 14)))
	} else {
		u.Text(clock.CutTop(15, 0), now, widget.Strong(13).At(widget.Centre))
		u.Text(clock, hud.Percent(float64(b.State.Speed)/100), widget.Strong(10).In(widget.Accent).At(widget.Centre))
	}
	u.TextTooltip(u.Sense("Units", r), r, lang.Text("ingame.units_tip"))
	board.CutIcon(u, &r, 16, 5, widget.IconArmy, widget.Muted)
	colour := kit.If(player.Units >= player.UnitLimit, widget.Bad, widget.Ink)
	r.CutLeft(u.Text(r, hud.Digits(player.Units), widget.Strong(14).In(colour)), 2)
	u.Text(r.Moved(0, 1), hud.Join("/", hud.Digits(player.UnitLimit)), board.Muted(11))
}

// showTouchClock has the time above the count of units, or above the state of the network, whose panel it opens.
func (b *Battle) showTouchClock(u *widget.UI, r widget.Rect) {
	player, speed := &b.Frame().Players[b.Followed], b.State.Speed
	u.Panel(r)
	s := u.Sense("Clock", r)
	u.TextTooltip(s, r, lang.Text("ingame.clock_tip",
		msg.Count(player.Units), msg.Int("Limit", player.UnitLimit), msg.Int("Speed", speed)))
	r = r.Centred(r.W, 34)
	style := widget.Strong(12).At(widget.Centre).In(kit.If(speed != setup.NormalSpeed, widget.Accent, widget.Ink))
	u.Text(r.CutTop(18, 2), hud.Clock(b.clock()), style)
	if b.network.exists() {
		_, bars := b.network.summary()
		showBars(u, r.Centred(16, 11), bars)
		b.network.open = b.network.open != s.Clicked
		return
	}
	colour := kit.If(player.Units >= player.UnitLimit, widget.Bad, widget.Muted)
	text, style := hud.Digits(player.Units), board.Muted(11).In(colour)
	r = r.Centred(16+u.Width(text, style), r.H)
	board.CutIcon(u, &r, 12, 4, widget.IconArmy, widget.Muted)
	u.Text(r, text, style)
}

// ShowPanels implements [board.Mode]. For fingers, a list takes the place of the hint and the alerts.
func (b *Battle) ShowPanels(a *app.App, l *board.Layout) {
	u, top, list := a.UI, l.Top(board.NoticeHeight), l.Free
	list.CutTop(top.H, 0)
	noticed := b.waiting.showNotice(a, top) || b.vote.showNotice(a, top) || b.players.showRequest(a, top)
	if noticed {
		l.Free.CutTop(top.H, board.TileGap)
	}
	if !b.Watching && b.ShowPeril(a, l) {
		list = l.Free
	} else if !noticed {
		b.showShortage(u, l)
	}
	b.showPause(u, l)
	if l.Touch {
		list = l.Top(l.Free.H)
	} else {
		b.network.showSummary(a, &l.Right)
	}
	showsNetwork := b.network.open && b.network.exists()
	if showsNetwork && (!l.Touch || !b.players.open) {
		b.network.showPanel(u, list.Moved(0, kit.If(l.Touch, 0.0, board.Margin)))
	}
	b.HintPanel = widget.Rect{}
	if !l.Touch || !b.players.open && !showsNetwork && !b.Control.ListsWays() {
		b.watcher.ShowPanels(a, l)
		b.drawings.showEraser(a, l)
		b.hints.show(a, l)
		if l.Touch {
			free := l.Free
			l.Right = free.CutRight(min(free.W, 220), 0)
			l.Right.H = min(free.H, kit.If(l.Tablet, 5.0, 2)*(widget.Finger+4))
		}
	}
	b.players.show(a, list)
	b.orders.showRefusal(a, l)
	if l.Touch {
		b.chat.showLines(a, l.Free)
	}
}

// showShortage says what slows the work.
func (b *Battle) showShortage(u *widget.UI, l *board.Layout) {
	switch e := &b.Economy; {
	case !b.Playing():
	case e.Energy.Supply == hud.Short:
		l.Banner(u, e.Shortage(), widget.Bad)
	case e.Mass.Supply == hud.Short:
		l.Banner(u, e.Shortage(), widget.Accent)
	case e.Pace < 100: // so that what stands below does not jump as a shortage comes and goes
		l.Free.CutTop(kit.BannerHeight, board.TileGap)
	}
}

// showPause frames the screen while the match is paused. Its notice keeps to a side, to leave the middle in view.
func (b *Battle) showPause(u *widget.UI, l *board.Layout) {
	if !b.pauseShows() || b.State.Phase != client.Playing {
		return
	}
	u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
	detail := either(b.solo, "ingame.paused_solo", "ingame.paused_by", b.Player("Name", b.State.PausedBy))
	if l.Touch {
		l.Banner(u, hud.Sentences(lang.Text("ingame.paused_touch"), detail), widget.Accent)
		return
	}
	action := kit.If[msg.Code](b.solo || b.Seat != view.Everyone, "ingame.resume", "") // a spectator has no say
	r := l.Right.CutTop(board.NoticeHeight, board.Margin)
	if notice(u, r, widget.IconPause, lang.Text("ingame.paused"), detail, action) {
		b.Send(client.Pause(false))
	}
}
