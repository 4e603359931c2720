package watch

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// show cuts the panel off the layout. A phone has room for it or for the graphs.
func (s *standings) show(a *app.App, l *board.Layout, besideGraphs bool) {
	switch phone := l.Touch && !l.Tablet; {
	case !l.Touch:
		s.showColumn(a, &l.Left, s.toggled)
	case phone && besideGraphs:
	case s.toggled != phone:
		s.showFolded(a, l)
	default:
		s.showBand(a, &l.Free)
	}
}

// hasTeams reports whether they get headings, which say nothing where all fight for themselves.
func (s *standings) hasTeams() bool { return len(s.teams) < len(s.Setup.Seats) }

// showColumn is the panel for a mouse. With four teams of two it just fits above the minimap of the smallest window.
func (s *standings) showColumn(a *app.App, column *widget.Rect, folded bool) {
	const inset, head, captions, teamRow, playerRow, eye = 6, 22, 18, 20, 24, 20
	u, height := a.UI, 2.0*inset+head
	if !folded {
		height += captions + float64(len(s.Setup.Seats)*playerRow+kit.If(s.hasTeams(), len(s.teams)*teamRow, 0))
	}
	r := column.CutTop(height, board.Margin)
	u.Panel(r)
	r = r.Inset(inset, inset)
	top := r.CutTop(head, 0)
	fold := top.CutLeft(eye, 4)
	u.Icon(fold.Middle().Around(10), kit.If(folded, widget.IconDown, widget.IconMinus), s.showFold(a, fold, folded))
	s.views.showFog(a, top.CutRight(50, 4))
	u.TextTooltip(u.Sense("Lead", top), top, lang.Text("watch.lead_tip"))
	s.showLead(u, top)
	if folded {
		return
	}
	line, caption := r.CutTop(captions, 0).Inset(4, 0).Moved(0, 1), board.Muted(10).At(widget.Right)
	u.Text(line.CutRight(incomeWidth, 0), lang.Text("scores.income"), caption)
	u.Text(line.CutRight(armyWidth, 0), lang.Text("scores.army"), caption)
	line.CutLeft(eye+6, 0)
	u.Text(line, lang.Text("watch.health"), board.Muted(10))
	for _, team := range s.teams {
		if s.hasTeams() {
			s.showTeam(u, r.CutTop(teamRow-2, 2), team)
		}
		for _, seat := range team {
			row := r.CutTop(playerRow-2, 2)
			s.views.showEye(a, row.CutLeft(eye, 2), seat)
			state, face := s.sensePlayer(a, row, seat)
			u.TextTooltip(state, row, withKey(a, "watch.player_tip", actions.WatchPlayer.At(int(seat)+1)))
			s.showPlayerFigures(u, &face, seat)
			s.showName(u, face.CutTop(16, 1), face.CutTop(3, 0), seat)
		}
	}
}

// showFolded is a tile with the bar of who leads, in a corner of the free room.
func (s *standings) showFolded(a *app.App, l *board.Layout) {
	u, r := a.UI, widget.Rect{X: l.Free.X, Y: l.Free.Y, W: 132, H: widget.Finger}
	ink := s.showFold(a, r, true)
	r = r.Inset(6, 4)
	line := r.CutTop(15, 2)
	u.Icon(line.CutRight(10, 0).Centred(10, 10), widget.IconDown, ink)
	u.Text(line, lang.Text("watch.standings"), board.Muted(11).In(ink))
	s.showLead(u, r)
}

// showBand is the panel for fingers: the teams side by side, each with its players in two rows.
func (s *standings) showBand(a *app.App, free *widget.Rect) {
	const lead, heading, leastCell, widestCell = 19, 16, 120, 160
	u, blocks, columns := a.UI, s.teams, 0
	if !s.hasTeams() {
		blocks = [][]order.Seat{s.Setup.AllSeats()}
	}
	for _, block := range blocks {
		columns += (len(block) + 1) / 2
	}
	height := lead + board.TileGap + kit.If(s.hasTeams(), heading+1.0, 0) + 2*board.FingerPitch + board.TileGap
	r := free.CutTop(height, board.TileGap)
	r.W = min(r.W, board.FingerPitch+float64(columns)*widestCell+board.TileGap)
	u.Panel(r)
	side := r.CutLeft(widget.Finger, board.TileGap)
	fold := side.CutTop(widget.Finger, board.TileGap)
	kit.SignTile(u, fold.Centred(fold.W, 36), widget.IconMinus, lang.Text("watch.fold"), s.showFold(a, fold, false))
	s.views.showFog(a, side.CutTop(widget.Finger, 0))
	r.CutRight(board.TileGap, 0)
	r.CutTop(board.TileGap, 0)
	s.showLead(u, r.CutTop(lead, board.TileGap))
	r.CutBottom(board.TileGap, 0)
	pitch := max(leastCell, (r.W+board.TileGap)/float64(columns))
	u.Scroll("standings", r, pitch*float64(columns)-board.TileGap, r.H, func(r widget.Rect) {
		for _, block := range blocks {
			across := (len(block) + 1) / 2
			area := r.CutLeft(pitch*float64(across)-board.TileGap, board.TileGap)
			if s.hasTeams() {
				s.showTeam(u, area.CutTop(heading, 1), block)
			}
			for i, seat := range block {
				s.showCell(a, area.Cell(i, across, 2, board.TileGap), seat)
			}
		}
	})
}

// showCell is a player for fingers. A hold takes the player's view.
func (s *standings) showCell(a *app.App, cell widget.Rect, seat order.Seat) {
	u := a.UI
	state, face := s.sensePlayer(a, cell, seat)
	if state.Held && u.Gesture().Lifted(gesture.Hold) {
		s.views.take(a, kit.If(s.views.chosen() == seat, view.Everyone, seat))
	}
	face = face.Inset(0, 2)
	s.showName(u, face.CutTop(17, 1), face.CutTop(3, 1), seat)
	s.showPlayerFigures(u, &face, seat)
	if s.views.chosen() == seat {
		board.CutIcon(u, &face, 13, 0, widget.IconEye, widget.Accent)
	}
}
