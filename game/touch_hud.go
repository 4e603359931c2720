package game

import (
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/gesture"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	finger      = widget.Finger
	touchMargin = 4
	fingerPitch = finger + tileGap
)

// touchHUD is what the player has folded and unfolded.
type touchHUD struct {
	allOrders, details bool
	foldedHint         string      // the title of a hint that shows only that
	free               widget.Rect // the part of the screen that no lasting panel hides
}

// touchLayout keeps the HUD for fingers to the edges, where thumbs are, and leaves the middle to the map.
type touchLayout struct {
	roomy        bool // a tablet
	minimap, top widget.Rect
	side         widget.Rect // under the minimap
	strip        widget.Rect // along the bottom
	free         widget.Rect
}

func layOutForTouch(u *widget.UI) touchLayout {
	r := u.Window().Inset(touchMargin, touchMargin)
	l := touchLayout{roomy: r.W >= 800 && r.H >= 560}
	side, top, strip := 105.0, float64(finger), 56.0
	if l.roomy {
		side, top, strip = 202, economyHeight, 68
	}
	l.strip = r.CutBottom(strip, tileGap)
	l.side = r.CutLeft(side, tileGap)
	l.minimap, l.top = l.side.CutTop(side, tileGap), r.CutTop(top, tileGap)
	l.free = r
	return l
}

// frameView tells the camera how much of the window the HUD takes. top and bottom are those of the
// HUD for a mouse, and touchBottom that of the one for fingers if it has more than the strip.
func (b *battle) frameView(u *widget.UI, top, bottom, touchBottom float64) {
	b.view.top, b.view.bottom = top, bottom
	if l := layOutForTouch(u); u.Touch() {
		b.view.top, b.view.bottom = l.top.Bottom(), min(bottom, max(touchBottom, l.strip.H)+touchMargin)
	}
}

func (b *battle) showTouchHUD(a *app) {
	u, l := a.ui, layOutForTouch(a.ui)
	b.showCrowds(a)
	b.showBeacons(a)
	b.minimap.show(a, b, l.minimap)
	b.showTouchFinders(a, &l)
	b.showTouchGroups(a, l.side)
	if !b.chat.typing {
		b.showTouchTop(a, l)
	}
	b.showTouchConsole(a, &l)
	b.touchHUD.free = l.free
	b.showTouchNews(a, &l)
	if age := a.now - b.refusal.At; b.refusal.Text != "" && age < refusalLife {
		banner(u, l.free.CutBottom(32, 0).Middle(), b.refusal.Text, widget.Bad, (refusalLife-age).Seconds()*3)
	}
	b.showChatLines(a, l.free.CutLeft(min(l.free.W, chatWidth), 0))
}

// showTouchNews stacks under the top row all that comes and goes. The lists take the place of the rest, which they would hide.
func (b *battle) showTouchNews(a *app, l *touchLayout) {
	u, free := a.ui, &l.free
	wide := func(height float64) widget.Rect {
		r := widget.Rect{X: free.X, Y: free.Y, W: free.W, H: height}
		return r.Centred(min(r.W, 540), height)
	}
	if r := wide(48); b.showSilence(a, r) || b.showSync(a, r) {
		free.CutTop(r.H, tileGap)
	} else if b.playing() && b.economy.Pace < 100 || b.frame().Seat == view.Everyone {
		b.showShortage(u, wide(26).Middle())
		free.CutTop(26, tileGap)
	}
	if b.status.Paused && !b.menuPaused && b.status.Phase == match.Playing {
		u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
		banner(u, free.CutTop(26, tileGap).Middle(), "Paused. "+b.pauseDetail(), widget.Accent, 1)
	}
	b.takeHint(a)
	switch {
	case b.roll:
		b.showRoll(a, wide(free.H))
	case b.networkPanel && len(b.status.Peers) > 0:
		b.showNetworkPanel(u, wide(free.H))
	default:
		free.CutTop(b.showTouchHint(a, wide(free.H)), tileGap)
		alerts := *free
		alerts = alerts.CutRight(220, 0)
		alerts.H = min(alerts.H, float64(2+3*count(l.roomy))*(finger+4))
		b.showAlerts(a, alerts)
	}
}

// fingerTile is an icon above a word, which explains itself when it is held.
func fingerTile(u *widget.UI, r widget.Rect, name, word string, icon widget.Icon, look widget.Look, remark string) widget.State {
	s, ink := u.Tile(name, r, look)
	signTile(u, r.Centred(r.W, 36), icon, word, ink)
	u.Remark(s, r, remark)
	return s
}

func (b *battle) showTouchTop(a *app, l touchLayout) {
	u, r, c := a.ui, l.top, b.control
	tile := func(name string, icon widget.Icon, look widget.Look, remark string) (widget.Rect, bool) {
		at := r.CutRight(r.H, tileGap)
		return at, fingerTile(u, at, name, name, icon, look, remark).Clicked
	}
	if _, tapped := tile("Menu", widget.IconMenu, widget.Plain, "Speed, saving, settings, and how to play"); tapped {
		b.open(menuDialog)
	}
	name, icon := "Pause", widget.IconPause
	if b.status.Paused && !b.menuPaused {
		name, icon = "Resume", widget.IconPlay
	}
	if _, tapped := tile(name, icon, widget.Lit.If(name == "Resume"), "You can give orders during a pause."); tapped {
		b.view.runner.Pause(!b.status.Paused)
	}
	if _, tapped := tile("Players", widget.IconPeople, widget.Lit.If(b.roll), "Players, teams and gifts"); tapped {
		b.roll = !b.roll
	}
	if b.mayTalk() && !b.solo {
		at, tapped := tile("Chat", widget.IconChat, widget.Plain, "Write to your team, or to all")
		if u.Summon(at); tapped {
			b.openChat(false)
		}
	}
	if b.mayTalk() && b.hasAllies() {
		if _, tapped := tile("Ping", widget.IconFlag, widget.Lit.If(c.AimsPing()), "Show your team a place"); tapped {
			c.AimPing()
		}
	}
	b.showTouchClock(u, r.CutRight(max(54, r.H+12), tileGap))
	b.showTouchEconomy(a, r)
}

func (b *battle) hasAllies() bool {
	for seat, p := range b.frame().Players {
		if order.Seat(seat) != b.seat && p.Team == b.frame().Players[b.seat].Team {
			return true
		}
	}
	return false
}

// showTouchClock has the time above the count of units, or in a network match above the state of the links, which it opens.
func (b *battle) showTouchClock(u *widget.UI, r widget.Rect) {
	f := b.frame()
	player := f.Players[b.followed(f)]
	s := u.Sense("Clock", r)
	u.Panel(r)
	u.Remark(s, r, hud.Words("You have ", player.Units, " units and buildings, of at most ", player.UnitLimit, ".\nThe game runs at ", b.status.Speed, "%."))
	r = r.Centred(r.W, 34)
	u.Text(r.CutTop(18, 2), hud.Clock(min(f.Tick, b.status.Tick)), widget.Strong(12).At(widget.Centre).In(widget.Ink.Mix(widget.Accent, float64(count(b.status.Speed != match.NormalSpeed)))))
	if !b.solo && len(b.status.Peers) > 0 {
		_, bars := b.networkSummary()
		showBars(u, r.Centred(16, 11), bars)
		b.networkPanel = b.networkPanel != s.Clicked
		return
	}
	text, style := hud.Words(player.Units), widget.Style{Size: 11, Colour: widget.Muted.Mix(widget.Bad, float64(count(player.Units >= player.UnitLimit)))}
	r = r.Centred(16+u.Width(text, style), r.H)
	u.Icon(r.CutLeft(12, 4).Centred(12, 12), widget.IconArmy, widget.Muted)
	u.Text(r, text, style)
}

// showTouchEconomy leaves out of the gauges what a narrow screen has no room for. Holding one tells it.
func (b *battle) showTouchEconomy(a *app, r widget.Rect) {
	const full, least = 492, 440
	u := a.ui
	if r.H >= economyHeight && r.W >= least {
		b.showEconomy(a, r.Centred(min(r.W, full), r.H))
		return
	}
	r = r.Centred(min(r.W, 320), r.H)
	u.Panel(r)
	for i, g := range []struct {
		name   string
		icon   widget.Icon
		colour widget.Colour
		hud.Gauge
	}{{"Mass", widget.IconMass, widget.Mass, b.economy.Mass}, {"Energy", widget.IconEnergy, widget.Energy, b.economy.Energy}} {
		cell := r.Inset(2, 0).Cell(i, 2, 1, 0)
		u.Remark(u.Sense(g.name, cell), cell, hud.Words(g.name, ": ", hud.Amount(g.Stored), " of ", hud.Amount(g.Capacity), ".\nEach second, ", hud.Figure(g.Income), " comes in and work asks for ", hud.Figure(g.Demand), "."))
		colour, net := gaugeColours(u, g.Gauge, g.colour)
		cell = cell.Centred(cell.W-12, 27)
		line := cell.CutTop(18, 4)
		u.Icon(line.CutLeft(14, 3).Centred(14, 14), g.icon, colour)
		line.CutRight(u.Text(line, hud.Signed(g.Net()), widget.Strong(12).In(net).At(widget.Right)), 2)
		u.Text(line, hud.Amount(g.Stored), widget.Strong(13))
		u.Bar(cell, g.Share(), colour)
	}
}

func (b *battle) showTouchFinders(a *app, l *touchLayout) {
	const commanderWidth = 58
	if b.frame().Seat == view.Everyone {
		return
	}
	var row widget.Rect
	for i, f := range b.finders() {
		width := float64(finger)
		if i == 0 || i == 2 && !l.roomy {
			row, width = l.side.CutTop(finger, tileGap), commanderWidth+3*float64(count(l.roomy))
		}
		tile := row.CutLeft(width, tileGap)
		if fingerTile(a.ui, tile, f.name, f.word, f.icon, f.look, f.name).Clicked {
			f.find(b.control)
		}
		if b.hint.Commander && f.key == control.KeyCommander {
			beckon(a.ui, tile)
		}
	}
}

// showTouchGroups has as many of the groups as fit, and a tile that makes the next.
func (b *battle) showTouchGroups(a *app, r widget.Rect) {
	u, c := a.ui, b.control
	columns, rows := int((r.W+tileGap)/fingerPitch), int((r.H+tileGap)/fingerPitch)
	r.H = float64(rows)*fingerPitch - tileGap
	offered := !c.Commands()
	for i := range min(columns*rows, control.Groups) {
		n, tile := (i+1)%control.Groups, r.Cell(i, columns, rows, tileGap)
		if members := len(c.Group(n)); members > 0 {
			s, ink := u.Tile(hud.Words("Group ", n), tile, widget.Plain)
			u.Remark(s, tile, hud.Words("Let go to make the selection group ", n))
			groupFace(u, tile.Centred(tile.W, stripHeight), n, members, ink)
			if s.Clicked {
				c.RecallGroup(n)
			} else if s.Held && u.Gesture().Lifted(gesture.Hold) {
				c.SetGroup(n)
			}
		} else if !offered {
			offered = true
			if fingerTile(u, tile, "New group", "Group", widget.IconPlus, widget.Plain, "Keep the selection on a tile").Clicked {
				c.SetGroup(n)
			}
		}
	}
}

// showTouchHint is a band at the top of r, which a tap folds to its title. It returns its height.
func (b *battle) showTouchHint(a *app, r widget.Rect) float64 {
	u, hint, h := a.ui, b.hint, &b.touchHUD
	if hint.Title == "" {
		return 0
	}
	style := widget.Style{Size: 12, Colour: widget.Muted.Mix(widget.Ink, 0.7)}
	folded, ends := h.foldedHint == hint.Title, !b.config.Practice || hint.Step < hint.Steps
	buttons := fingerPitch * float64(count(ends)+count(hint.Marked))
	if folded {
		r, buttons = r.CutLeft(min(r.W, 300), 0), 0
	}
	r.H = 28 + u.Height(hint.Text, r.W-buttons-16, style)
	if r.H = max(r.H, finger); folded {
		r.H = 28
	}
	b.tutors.panel = r
	height := r.H
	row := r.CutRight(buttons, 0)
	if row = row.CutTop(finger, 0); ends && !folded {
		b.showHintEnd(a, row.CutRight(finger, tileGap))
	}
	if hint.Marked && !folded && fingerTile(u, row.CutRight(finger, 0), "Show me", "Show", widget.IconAttack, widget.Plain, "Go to the mark").Clicked {
		b.visit(hint.Mark)
	}
	u.Fill(r, 4, widget.Surface.Fade(0.88))
	u.Outline(r, 4, 1, widget.Edge)
	if u.Sense("Hint", r).Clicked {
		h.foldedHint = []string{hint.Title, ""}[count(folded)]
	}
	r = r.Inset(8, 5)
	head := r.CutTop(18, 0)
	u.Icon(head.CutRight(10, 8).Centred(10, 10), []widget.Icon{widget.IconMinus, widget.IconDown}[count(folded)], widget.Muted)
	head.CutRight(u.Text(head, hint.Goal, widget.Strong(12).At(widget.Right)), widget.Gap)
	head.CutLeft(u.Text(head, hint.Title, widget.Heading(12).In(widget.Accent)), widget.Gap)
	if hint.Steps > 0 && !folded {
		u.Text(head, hud.Words(hint.Step, " of ", hint.Steps), widget.Style{Size: 11, Colour: widget.Muted})
	}
	u.Paragraph(&r, hint.Text, style, 0)
	return height
}

// showTouchDraft is the chat's field, at the top, where the keyboard on the screen does not hide it.
func (b *battle) showTouchDraft(u *widget.UI) {
	c, r := &b.chat, layOutForTouch(u).top
	u.Cover(r)
	if wordTile(u, r.CutLeft(64, tileGap), "Audience", c.audience(), widget.Lit.If(c.toTeam)).Clicked {
		c.toTeam = !c.toTeam
	}
	closer, send := r.CutRight(r.H, tileGap), r.CutRight(64, tileGap)
	entered := u.Field(r, "Message", &c.draft, "", match.MaxChat)
	u.Edit("Message")
	if wordTile(u, send, "Send", "Send", widget.Primary).Clicked || entered {
		b.sendChat()
	}
	if iconTile(u, closer, "Close the chat", widget.IconCross, "Close") {
		c.typing = false
	}
}
