package dialogs

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// guide is the dialog that tells of every unit in a set of rules.
type guide struct {
	rules  *rules.Rules
	art    *app.Art
	owns   bool // the art is no battlefield's
	colour color.RGBA
	class  string
	chosen rules.TypeID
}

// OpenGuide tells of every unit in a set of rules, drawn in a team's colour.
func OpenGuide(a *app.App, r *rules.Rules, colour color.RGBA) {
	g := &guide{rules: r, colour: colour, chosen: r.Commander}
	// The app's cache might free the art of the battle behind the dialog.
	if s := a.Scene().Scenery(); s != nil && reflect.DeepEqual(s.Setup.Rules, r) {
		g.art = s.Art
	} else {
		g.art = app.NewArt(r)
		g.owns = true
	}
	a.Open(g)
}

func (g *guide) Dismiss(*app.App) {
	if g.owns {
		g.art.Close()
	}
}

func (g *guide) Update(a *app.App) bool {
	u := a.UI
	if _, err := g.art.Poll(); a.ShowError("guide.cannot_show", err) {
		return false
	}
	r := u.Dialog(widget.Say("guide.title"), 980, min(u.SheetRoom(), 568))
	list := r.CutLeft(min(540, r.W-min(368, r.W*0.53)-widget.Pad), widget.Pad)
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	g.showList(a, list)
	u.Scroll(fmt.Sprint("card ", g.chosen), r, r.W, max(r.H, 400), func(r widget.Rect) { g.showCard(a, r) })
	closed := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Say("guide.close"), widget.Primary)
	u.Focus("guide.close")
	return !closed && !u.Key(ebiten.KeyEscape)
}

func (g *guide) showList(a *app.App, r widget.Rect) {
	const leastWidth, height = 170, 60
	u, before := a.UI, g.class
	tabs := r.CutTop(kit.TabHeight(u), 12)
	classes := []widget.Label{
		rules.Driving: widget.Say("guide.land"),
		rules.Flying:  widget.Say("guide.air"),
		rules.Static:  widget.Say("guide.buildings"),
	}
	kit.Tabs(u, &tabs, 110, &g.class, classes[rules.Driving], classes[rules.Flying], classes[rules.Static])
	var kinds []rules.TypeID
	for i := range g.rules.Units {
		if classes[g.rules.Units[i].Locomotion].ID == g.class {
			kinds = append(kinds, rules.TypeID(i+1))
		}
	}
	if before != "" && before != g.class && len(kinds) > 0 {
		g.chosen = kinds[0]
	}
	columns := max(1, int(r.W/leastWidth))
	rows := (len(kinds) + columns - 1) / columns
	u.Scroll("units "+g.class, r, r.W, float64(rows)*height-6, func(r widget.Rect) {
		for i, kind := range kinds {
			g.showTile(a, r.Cell(i, columns, rows, 6), kind)
		}
	})
}

func (g *guide) showTile(a *app.App, tile widget.Rect, kind rules.TypeID) {
	u, t := a.UI, g.rules.Type(kind)
	s, ink := u.FocusableTile(widget.Label{ID: t.Key}, tile, widget.Lit.If(kind == g.chosen))
	if s.Clicked {
		g.chosen = kind
	}
	tile = tile.Inset(4, 4)
	g.portrait(a, tile.CutLeft(tile.H, 4), kind)
	tile = tile.Centred(tile.W, 34)
	u.Text(tile.CutTop(18, 0), t.Name, widget.Style{Size: 13, Colour: ink})
	u.Text(tile, lang.Text("guide.tier", msg.Int("Tier", t.Tier)), widget.Style{Size: 11, Colour: widget.Muted})
}

func (g *guide) portrait(a *app.App, r widget.Rect, kind rules.TypeID) {
	if g.art.Sprites != nil {
		a.UI.Picture(r, g.art.Sprites.Portrait(kind, g.colour, a.Pixels(r.W)), widget.White)
	}
}

// makers returns the names of all that build a type or become it, and the one of them that is slowest at it.
func makers(r *rules.Rules, kind rules.TypeID) (names []string, slowest *rules.Unit) {
	for i := range r.Units {
		t := &r.Units[i]
		switch {
		case slices.Contains(t.Builds, kind):
			names = append(names, t.Name)
		case t.Upgrade == kind:
			names = append(names, lang.Text("guide.upgrade", msg.Text("Name", t.Name)))
		default:
			continue
		}
		if slowest == nil || t.BuildPower < slowest.BuildPower {
			slowest = t
		}
	}
	return names, slowest
}

func (g *guide) showCard(a *app.App, r widget.Rect) {
	u := a.UI
	names, slowest := makers(g.rules, g.chosen)
	var power rules.Work
	var timed string
	if slowest != nil {
		power = slowest.BuildPower
	}
	card := hud.Describe(g.rules, g.chosen, power)
	if card.Time != "" {
		timed = lang.Text("guide.time_by_one", msg.Text("Time", card.Time), msg.Text("Builder", slowest.Name))
	}

	head := r.CutTop(124, 12)
	frame := head.CutLeft(head.H, 16)
	u.Shade(frame, 3, widget.Raised, widget.Raised.Mix(widget.Night, 0.4))
	g.portrait(a, frame.Inset(4, 4), g.chosen)
	u.Text(head.CutTop(26, 2), card.Name, widget.Strong(20))
	tier := lang.Text("guide.tier", msg.Int("Tier", card.Tier))
	u.Text(head.CutTop(16, widget.Gap), tier, widget.Caption().In(widget.Accent))
	u.Paragraph(&head, card.Role, widget.Body().In(widget.Muted), 0)
	if slowest != nil { // what nobody builds has no price
		kit.Costs(u, r.CutTop(30, 10), card)
	}
	rows := (len(card.Facts) + 1) / 2
	kit.Facts(u, r.CutTop(float64(rows)*20, 12), card.Facts, rows)
	line := func(label msg.Code, text string, colour widget.Colour) {
		if text != "" {
			small := widget.Small().In(widget.Ink)
			row := r.CutTop(u.Height(text, r.W-70, small), 6)
			left := row.CutLeft(70, 0)
			u.Text(left.CutTop(small.LineHeight(), 0), lang.Text(label), widget.Strong(12).In(colour))
			u.Paragraph(&row, text, small, 0)
		}
	}
	line("guide.beats", card.Beats, widget.Good)
	line("guide.fears", card.Fears, widget.Bad)
	line("guide.made_by", lang.List(names), widget.Muted)
	line("guide.time", timed, widget.Muted)
}
