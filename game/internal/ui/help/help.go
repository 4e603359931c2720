// Package help is the dialog of the controls, for a match and for the viewer: the basics, all of them, and a search.
package help

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxQuery limits the letters of a search.
const maxQuery = 40

// Dialog is the help. The zero value is ready.
type Dialog struct {
	page  string
	query string
}

// Show has the controls of a place, and reports whether the player closed it.
func (d *Dialog) Show(a *app.App, place actions.Place) bool {
	const leastColumn = 375
	u := a.UI
	height := min(u.SheetRoom(), widget.SheetChrome+12*gestureRow+widget.RowHeight)
	r := u.Dialog(widget.Say("help.title"), kit.If(u.Touch(), 880.0, 1008), kit.If(u.Touch(), height, 540))
	footer, narrow := r.CutBottom(widget.RowHeight, widget.Gap), r.W < 2*leastColumn
	first, search := widget.Say("help.basics"), widget.Say("help.search")
	if place == actions.InMatch {
		d.showTabs(u, &footer, first, widget.Say("help.all"))
	}
	closed := kit.Action(u, &footer, "hud.close", widget.Primary)
	u.Field(footer.CutLeft(min(footer.W, 260), widget.Gap), search, &d.query, lang.Text("help.search_example"), maxQuery)
	query := strings.TrimSpace(d.query + u.Input().Composing) // a phone's keyboard composes each word
	if d.page == first.ID && query == "" {
		showBasics(a, r, narrow)
	} else {
		showEntries(a, r, kit.If(narrow, 1, 2), query, matching(index(a, place, query != ""), query))
	}
	if !u.Touch() {
		kit.CentreParagraph(u, footer.Inset(widget.Gap, 0), lang.Text("help.tiles"), widget.Small())
		u.Focus(search.ID)
	}
	closed = closed || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF1)
	if closed {
		d.query = ""
	}
	return closed
}

// showTabs ends a search when a page is picked.
func (d *Dialog) showTabs(u *widget.UI, row *widget.Rect, pages ...widget.Label) {
	kit.Tabs(u, row, 130, &d.page, pages...)
	if u.Clicked() {
		d.query = ""
	}
}

// showEntries lists them under the headings of their sections.
func showEntries(a *app.App, r widget.Rect, columns int, query string, entries []entry) {
	const heading, nameWidth, leastRow = 30, 168, 48
	u := a.UI
	if len(entries) == 0 {
		u.Paragraph(&r, lang.Text("help.nothing", msg.Text("Query", query)), widget.Body().In(widget.Muted), 0)
		return
	}
	width := r.Cell(0, columns, 1, widget.Pad).W - nameWidth - widget.Gap
	rows := rowsOf(entries, columns)
	heights, length := make([]float64, len(rows)), 0.0
	opens := func(i int) bool { return i == 0 || rows[i][0].section != rows[i-1][0].section }
	for i, row := range rows {
		heights[i] = leastRow
		for _, e := range row {
			heights[i] = max(heights[i], u.Height(e.use, width, widget.Small())+widget.Gap)
		}
		length += heights[i] + kit.If(opens(i), heading, 0.0)
	}
	u.Scroll(hud.Join("help ", query), r, r.W, length, func(list widget.Rect) {
		for i, row := range rows {
			if opens(i) {
				u.Text(list.CutTop(heading, 0), row[0].section, widget.Caption().In(widget.Ink))
			}
			line := list.CutTop(heights[i], 0)
			for column, e := range row {
				cell := line.Cell(column, columns, 1, widget.Pad)
				e.showName(u, cell.CutLeft(nameWidth, widget.Gap))
				kit.CentreParagraph(u, cell, e.use, widget.Small())
			}
		}
	})
}

// rowsOf cuts entries into rows, none of which mixes sections.
func rowsOf(entries []entry, columns int) (rows [][]entry) {
	for len(entries) > 0 {
		n := 1
		for n < min(columns, len(entries)) && entries[n].section == entries[0].section {
			n++
		}
		rows, entries = append(rows, entries[:n]), entries[n:]
	}
	return rows
}

// showName has the entry's name above its keys.
func (e entry) showName(u *widget.UI, r widget.Rect) {
	r = r.Centred(r.W, kit.If(e.name != "" && len(e.keys) > 0, 38.0, 20))
	if e.name != "" {
		line := r.CutTop(20, 0)
		if e.hasIcon {
			board.CutIcon(u, &line, 16, 6, e.icon, widget.Ink)
		}
		u.Text(line, e.name, widget.Strong(13))
	}
	for _, key := range e.keys {
		r.CutLeft(u.Keycap(r, key), 4)
	}
}
