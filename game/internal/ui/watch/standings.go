package watch

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// standings is the panel of the players under their teams. This file has what it says and does, and
// standings_layout.go where that goes.
type standings struct {
	*board.Board
	views *views

	teams     [][]order.Seat
	economies [order.MaxSeats]hud.Economy
	toggled   bool // it begins folded on a phone, and otherwise unfolded
}

// standing is a player's figures, or the sums of a team's.
type standing struct {
	army, income float64 // mass, and mass a second
	known, out   bool
}

func (s *standings) forget() { clear(s.economies[:]) }

func (s *standings) observe(f *view.Frame) {
	if s.teams == nil {
		s.teams = scores.Teams(f.Players)
	}
	for seat := range f.Players {
		s.economies[seat].Observe(f.Players[seat].Economy)
	}
}

// of sums up those among some allies who are still in the match.
func (s *standings) of(seats ...order.Seat) standing {
	sum := standing{known: s.Knows(seats[0]), out: true}
	for _, seat := range seats {
		if p := &s.Frame().Players[seat]; !p.Defeated {
			sum.army += float64(p.Army) / float64(rules.Whole)
			sum.income += s.economies[seat].Mass.Income
			sum.out = false
		}
	}
	return sum
}

// commander is zero for a defeated player, whose fate is no longer news.
func (s *standings) commander(seat order.Seat) danger.Commander {
	if s.Frame().Players[seat].Defeated {
		return danger.Commander{}
	}
	return s.Alerts.Commander(seat)
}

func (s *standings) pressKeys(a *app.App) {
	s.toggled = s.toggled != a.Keys.Hit(actions.Standings)
	for seat := range s.Setup.Seats {
		if a.Keys.Hit(actions.WatchPlayer.At(seat + 1)) {
			s.goTo(a, order.Seat(seat))
		}
	}
}

// goTo looks at a player's commander, and shows their economy, as far as the view knows either.
func (s *standings) goTo(a *app.App, seat order.Seat) {
	if s.Knows(seat) {
		s.Control.Deselect() // or the gauges would stay with its owner
		if s.FollowSeat(seat) {
			s.Economy = s.economies[seat]
		}
	}
	if c := s.Alerts.Commander(seat); c.Shown {
		s.Visit(c.Pos)
		return
	}
	why := kit.If[msg.Code](s.Knows(seat) || s.of(seat).out, "watch.no_commander", "watch.commander_unseen")
	s.Alerts.Add(hud.Alert{Text: lang.Text(why, s.Player("Name", seat)), At: a.Now, Topic: "watch.no_commander"})
}

// showFold is the tile that folds the panel away and back. A folded one still tells of a commander in danger.
func (s *standings) showFold(a *app.App, r widget.Rect, folded bool) widget.Colour {
	state, ink := a.UI.Tile(widget.Say("watch.standings"), r, widget.Plain)
	a.UI.TextTooltip(state, r, withKey(a, "watch.standings_tip", actions.Standings))
	s.toggled = s.toggled != state.Clicked
	worst := danger.Safe
	for seat := range s.Setup.Seats {
		worst = max(worst, s.commander(order.Seat(seat)).Level)
	}
	if folded && worst >= danger.Endangered {
		showAlarm(a, r, worst)
	}
	return ink
}

// showAlarm has the yellow of the ring on the map, since red may be a team.
func showAlarm(a *app.App, r widget.Rect, level danger.Level) {
	a.UI.Fill(r, 3, board.Hazard.Fade(0.12+0.2*board.AlarmGlow(a, level)))
	a.UI.Outline(r, 3, 1.5, board.Hazard)
}

// showLead is a bar of the teams' shares of all army value, above a thin one of income.
// Where the fog hides a team that is still in the match, nobody can be said to lead.
func (s *standings) showLead(u *widget.UI, r widget.Rect) {
	var teams [order.MaxSeats]standing
	var all standing
	for i, team := range s.teams {
		teams[i] = s.of(team...)
		if !teams[i].known && !teams[i].out {
			text := lang.Text("watch.lead_unknown")
			u.Text(r, text, kit.Fitted(u, text, board.Muted(11).At(widget.Centre), r.W))
			return
		}
		all.army, all.income = all.army+teams[i].army, all.income+teams[i].income
	}
	income := r.CutBottom(3, 2)
	u.Fill(r, 2, widget.Well)
	width := r.W
	for i, team := range s.teams {
		colour := s.Colour(team[0])
		if teams[i].income > 0 {
			u.Fill(income.CutLeft(width*teams[i].income/all.income, 0).Inset(0.5, 0), 0, colour)
		}
		if teams[i].army == 0 {
			continue
		}
		share := teams[i].army / all.army
		part, style := r.CutLeft(width*share, 0), widget.Strong(11).At(widget.Centre)
		u.Fill(part.Inset(0.5, 0), 1, colour.Mix(widget.Night, 0.25))
		style.Shadow = true
		percent := hud.Percent(share)
		for _, text := range [...]string{lang.Text("watch.army_share", msg.Text("Share", percent)), percent} {
			if u.Width(text, style) < part.W-2 {
				u.Text(part, text, style)
				break
			}
		}
	}
}

// The widths of the figures' columns.
const armyWidth, incomeWidth = 42, 38

// showFigures cuts army value and income off the right of a row, or the reason why there are none.
func showFigures(u *widget.UI, row *widget.Rect, of standing, style widget.Style) {
	cells := row.CutRight(armyWidth+incomeWidth, 2)
	switch style = style.At(widget.Right); {
	case of.out:
		u.Text(cells, lang.Text("players.defeated"), board.Muted(11).At(widget.Right))
	case !of.known:
		u.Text(cells, lang.Text("watch.in_fog"), board.Muted(11).In(widget.Faint).At(widget.Right))
	default:
		u.Text(cells.CutRight(incomeWidth, 0), hud.Join("+", scores.Short(of.income)), style.In(widget.Mass))
		u.Text(cells, scores.Short(of.army), style)
	}
}

// showTeam is a team's name and its sums.
func (s *standings) showTeam(u *widget.UI, row widget.Rect, team []order.Seat) {
	sum, name := s.of(team...), scores.TeamName(s.Setup.Seats[team[0]].Team)
	u.Sweep(row, s.Colour(team[0]).Fade(kit.If(sum.out, 0.08, 0.4)), s.Colour(team[0]).Fade(0.06))
	row = row.Inset(4, 0)
	style := widget.Strong(12).In(kit.If(sum.out, widget.Muted, widget.Ink))
	showFigures(u, &row, sum, style)
	if outcome := s.Frame().Outcome; outcome.Over && !outcome.Draw && outcome.Winner == s.Setup.Seats[team[0]].Team {
		board.CutIcon(u, &row, 11, 3, widget.IconStar, widget.Accent)
	}
	u.Text(row, name, kit.Fitted(u, name, style, row.W))
}

// sensePlayer makes a player's plate a control that goes to the commander, and returns the room on it.
func (s *standings) sensePlayer(a *app.App, r widget.Rect, seat order.Seat) (widget.State, widget.Rect) {
	u, c := a.UI, s.commander(seat)
	state := u.Sense(hud.Join("Player ", hud.Digits(seat+1)), r)
	if state.Clicked {
		s.goTo(a, seat)
	}
	u.Fill(r, 3, widget.Raised.Fade(kit.If(seat == s.Followed, 0.9, 0.25)+0.5*state.Glow))
	if c.InDanger() {
		showAlarm(a, r, c.Level)
	}
	u.Fill(r.CutLeft(4, 4).Inset(0, 2), 2, s.Colour(seat).Fade(kit.If(s.of(seat).out, 0.3, 1)))
	r.CutRight(4, 0)
	return state, r
}

// showName is a player's name, struck out if they are defeated, above the health of their commander.
func (s *standings) showName(u *widget.UI, line, bar widget.Rect, seat order.Seat) {
	c, name, out := s.commander(seat), s.Name(seat), s.of(seat).out
	if c.Shown {
		u.Bar(bar, c.Health, board.HealthColour(kit.If(c.InDanger(), 0, c.Health)))
	}
	if c.InDanger() {
		board.CutIcon(u, &line, 12, 2, widget.IconWarning, board.Hazard)
	}
	style := kit.Fitted(u, name, widget.Style{Size: 12, Colour: widget.Ink}, line.W)
	width := u.Text(line, name, style.In(kit.If(out, widget.Faint, widget.Ink)))
	if out {
		u.Fill(widget.Rect{X: line.X, Y: line.Middle().Y + 1, W: width, H: 1}, 0, widget.Faint)
	}
}

// showPlayerFigures cuts them off the right of a row.
func (s *standings) showPlayerFigures(u *widget.UI, row *widget.Rect, seat order.Seat) {
	showFigures(u, row, s.of(seat), widget.Style{Size: 12, Colour: widget.Ink})
}
