package scores

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Seats names and colours the players.
type Seats interface {
	Name(order.Seat) string
	Colour(order.Seat) widget.Colour
}

// Sheet shows a history, a page at a time: a graph for each of the [Measures], and the totals.
type Sheet struct {
	*History
	// Page is an index of the Measures, or [Totals].
	Page   int
	ByTeam bool

	setup *setup.Match
	seats Seats
	own   order.Seat // whose name is bold, or view.Everyone
	plot  plot
}

// Totals is the page after the graphs.
var Totals = len(Measures)

// NewSheet returns one that opens on the first graph, by team if there are both allies and enemies to compare.
func NewSheet(h *History, match *setup.Match, seats Seats, own order.Seat) *Sheet {
	s := &Sheet{History: h, setup: match, seats: seats, own: own}
	s.ByTeam = s.hasEnemies() && HasAllies(h.frame.Players)
	return s
}

// hasEnemies reports whether the figures of more than one team are known.
func (s *Sheet) hasEnemies() bool {
	teams := Teams(s.frame.Players)
	return len(teams) > 1 && s.Knows(teams[0][0]) && s.Knows(teams[1][0])
}

// Turn goes to the next page, and from the last to the first.
func (s *Sheet) Turn() { s.Page = (s.Page + 1) % (Totals + 1) }

// Regroup goes between players and teams, if those differ.
func (s *Sheet) Regroup() { s.ByTeam = !s.ByTeam && HasAllies(s.frame.Players) }

func pageLabel(page int) widget.Label {
	if page == Totals {
		return widget.Say("scores.totals")
	}
	return widget.Say(Measures[page].Name)
}

// Show fills a dialog's area with the totals and a graph. Where there is no room for both, they take turns.
func (s *Sheet) Show(u *widget.UI, area widget.Rect) {
	const mostBeside = 4
	players := len(s.frame.Players)
	if !s.Sampled() {
		s.showTable(u, area)
		return
	}
	pages := Totals + 1
	if players <= mostBeside && area.H >= TableHeight(players)+150 {
		s.showTable(u, area.CutTop(TableHeight(players), widget.Gap))
		pages, s.Page = Totals, s.Page%Totals
	}
	tabs := area.CutTop(kit.TabHeight(u), widget.Gap)
	for page := range pages {
		if kit.LeftButton(u, &tabs, 110, pageLabel(page), widget.Lit.If(page == s.Page)) {
			s.Page = page
		}
	}
	if s.Page == Totals {
		s.showTable(u, area)
		return
	}
	byTeam := widget.Say("scores.by_team")
	if HasAllies(s.frame.Players) && kit.RightButton(u, &tabs, 110, byTeam, widget.Lit.If(s.ByTeam)) {
		s.Regroup()
	}
	u.Recess(area)
	s.showGraph(u, area.Inset(12, 6), s.Tick())
}

// ShowLive fills a small panel with the tiles for the pages, in a row of their own, and with the page. Its graph
// has room for what is to come. It returns the time that was clicked there, if any.
func (s *Sheet) ShowLive(u *widget.UI, tabs, area widget.Rect, tip, teamTip string) (at fixed.Tick, clicked bool) {
	tiles := Totals + 1 + kit.If(HasAllies(s.frame.Players), 1, 0)
	tile := func(i int, label widget.Label, lit bool, tip string) bool {
		return kit.WordTile(u, tabs.Cell(i, tiles, 1, 3), label, widget.Lit.If(lit), tip)
	}
	for page := range Totals + 1 {
		if tile(page, pageLabel(page), page == s.Page, tip) {
			s.Page = page
		}
	}
	if tiles > Totals+1 && tile(Totals+1, widget.Say("scores.by_team"), s.ByTeam, teamTip) {
		s.Regroup()
	}
	if s.Page == Totals {
		s.showSmallTable(u, area)
		return 0, false
	}
	// The axis grows in steps, or the whole graph would creep.
	step := timeStep(s.Tick())
	return s.showGraph(u, area, max(s.Tick()/step+1, 4)*step)
}

// TeamName is the team's number in words.
func TeamName(team order.Team) string { return lang.Text("players.team", msg.Int("Number", team+1)) }

// Short formats a figure in at most five signs: "2.5", "840", "12.5k", "1.2M".
func Short(v float64) string {
	if v < 999.5 {
		return hud.Figure(v)
	}
	code, v := msg.Code("scores.thousands"), v/1000
	if v >= 999.5 {
		code, v = "scores.millions", v/1000
	}
	return lang.Text(code, msg.Text("Number", hud.Figure(v)))
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is no smaller than v.
func roundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(v, 1))))
	factors := []float64{1, 2, 5, 10}
	return power * factors[slices.IndexFunc(factors, func(factor float64) bool { return power*factor >= v })]
}

// timeStep is the distance between the marks on an axis of that length.
func timeStep(length fixed.Tick) fixed.Tick {
	const minute = 60 * fixed.Second
	if length <= 3*minute {
		return minute / 2
	}
	return fixed.Tick(roundStep(float64(length)/float64(minute)/7)) * minute
}
