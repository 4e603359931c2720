package menus

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// skirmish sets up a match against the computer. The player has the first seat.
type skirmish struct {
	*Menus
	app.SmallWindow
	roster.Roster
	page    roster.Page
	awaited []setup.Seat   // the stored seats, until their map is there
	shown   store.Skirmish // as it was when it last changed
}

// setUp returns the skirmish as the player left it, or at first a duel.
func (m *Menus) setUp() *skirmish {
	if m.skirmish == nil {
		s := &skirmish{Menus: m, Roster: roster.Roster{Maps: &m.maps, Hosting: true, Seats: lobby.Seats{{Present: true}}}}
		s.Editor, m.skirmish = s, s
		s.SetMap(m.freshSetup().Map)
		s.restore(m.app)
	}
	return m.skirmish
}

func (s *skirmish) Update(a *app.App) {
	u := a.UI
	s.behind(a, sheetDim)
	s.Seats[0].Name = a.PlayerName()
	p := s.Show(a, &s.page, "title.skirmish", "")
	s.remember(a)
	a.SaveEdits()
	if p.Rest.W > 0 {
		s.showHelp(u, p.Rest)
	}
	if u.Button(p.Back, widget.Say("menus.back"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.Save()
		s.Title()
	}
	obstacle := lobby.State{Seats: s.Seats}.Obstacle()
	if u.Button(p.Act, widget.Say("menus.start"), widget.Primary|widget.Disabled.If(obstacle != nil || s.maps.Busy())) {
		a.Save()
		s.Play(client.Config{Setup: s.setup()})
	}
	switch {
	case obstacle != nil:
		roster.Status(u, p.Status, kit.Explain(obstacle), widget.Bad)
	case s.rulesName != "":
		roster.Status(u, p.Status, lang.Text("skirmish.rules", msg.Text("File", s.rulesName)), widget.Accent)
	}
	u.Focus("menus.start")
}

func (s *skirmish) showHelp(u *widget.UI, area widget.Rect) {
	const tips, line = 4, 22
	goal, starts := kit.Goal(s.Options.Options), lang.Text("skirmish.starts_tip")
	if area.H < line*tips+3*widget.Gap {
		text := lang.Text("skirmish.two_tips", msg.Text("Goal", goal), msg.Text("Starts", starts))
		u.Text(area.Moved(34, 0), text, widget.Small())
		return
	}
	area.CutBottom(0, widget.Gap)
	box := area.CutBottom(line*tips+2*widget.Gap, 0)
	if len(s.Seats) < lobby.MaxSeats && area.H >= line {
		text := lang.Text("skirmish.room", msg.Int("Seats", len(s.Seats)), msg.Int("Max", lobby.MaxSeats))
		u.Text(area.CutTop(line, 0).Moved(34, 0), text, widget.Small().In(widget.Faint))
	}
	u.Recess(box)
	box = box.Inset(12, widget.Gap)
	tip := func(name msg.Code, text string) {
		row := box.CutTop(line, 0)
		u.Text(row.CutLeft(72, 0), lang.Text(name), widget.Caption())
		u.Text(row, text, widget.Small())
	}
	tip("skirmish.goal", goal)
	tip("skirmish.teams", lang.Text("skirmish.teams_tip"))
	tip("roster.bonus", lang.Text("skirmish.bonus_tip"))
	tip("skirmish.starts", starts)
}

func (s *skirmish) Leave(a *app.App) {
	s.remember(a)
	a.Save()
}

func (s *skirmish) setup() setup.Match {
	match := setup.Match{Rules: s.rules, Map: s.Map, Seed: rand.Uint64()}
	match.Options, match.UnitLimit = s.Options.Options, s.Options.UnitLimit
	match.Place(s.Seats.Taken())
	return match
}

// Change cannot fail: the roster offers only what is possible.
func (s *skirmish) Change(c lobby.Change) { _ = s.Seats.Apply(c) }

func (s *skirmish) SetOptions(o online.Options) { s.Options = o }

// SetMap gives further starts to computers, as strong as the first one, or for a beginner easy.
func (s *skirmish) SetMap(m *grid.Map) {
	s.Map = m
	fresh := lobby.Seat{Seat: setup.Seat{Computer: true, Level: ai.Easy}}
	if i := slices.IndexFunc(s.Seats, func(seat lobby.Seat) bool { return seat.Computer }); i >= 0 {
		fresh.Level = s.Seats[i].Level
	}
	s.Seats, _ = s.Seats.Fitted(max(1, len(m.Starts)), fresh) // one person always fits
	if s.awaited != nil {
		s.reseat(s.awaited)
		s.awaited = nil
	}
}

// EasySkirmish shows the set-up of a skirmish, with easy opponents.
func (m *Menus) EasySkirmish() {
	s := m.setUp()
	for i, seat := range s.Seats {
		if seat.Computer {
			s.Seats[i].Level = ai.Easy
		}
	}
	for i := range s.awaited {
		s.awaited[i].Level = ai.Easy
	}
	m.app.Show(s)
}

// remember puts a set-up that was changed into the settings. One that was only looked at must not undo another's.
func (s *skirmish) remember(a *app.App) {
	if s.maps.Busy() && s.awaited != nil {
		return // the stored one has yet to come back
	}
	s.awaited = nil
	if now := s.stored(); !reflect.DeepEqual(now, s.shown) {
		s.shown, a.Settings.Skirmish = now, now
	}
}

func (s *skirmish) stored() store.Skirmish {
	o := s.Options
	kept := store.Skirmish{NoFog: o.NoFog, Annihilation: o.Annihilation, HeadStart: o.HeadStart, UnitLimit: o.UnitLimit}
	kept.Map = s.maps.NameOf(s.app, s.Map)
	return kept.WithSeats(s.Seats.Taken()...)
}

// restore brings back the stored options and, unless another map was given, the map and its seats.
func (s *skirmish) restore(a *app.App) {
	kept, o := a.Settings.Skirmish, &s.Options
	o.NoFog, o.Annihilation = kept.NoFog, kept.Annihilation
	o.HeadStart = fixed.Clamp(kept.HeadStart, 0, sim.MaxHeadStart)
	o.UnitLimit = cmp.Or(fixed.Clamp(kept.UnitLimit, 0, sim.MaxUnitLimit), sim.DefaultUnitLimit)
	if s.givenMap != nil {
		return
	}
	s.shown = s.stored()
	if kept.Map != "" {
		s.awaited = kept.Seats()
		s.maps.Restore(a, kept.Map)
	}
}

// reseat makes the seats the stored ones, as far as the map allows.
func (s *skirmish) reseat(stored []setup.Seat) {
	for i := max(2, len(stored)); i < len(s.Seats); i++ {
		s.ChangeSeat(i, lobby.Vacancy, int(lobby.Closed))
	}
	for i, seat := range stored[:min(len(stored), len(s.Seats))] {
		s.ChangeSeat(i, lobby.Colour, int(seat.Colour))
		s.ChangeSeat(i, lobby.Start, min(int(seat.Start), len(s.Seats)-1))
		s.Seats[i].Team, s.Seats[i].Bonus = seat.Team, seat.Bonus
		if seat.Computer {
			s.ChangeSeat(i, lobby.Level, int(seat.Level)) // refused for the player's own
			s.ChangeSeat(i, lobby.Style, int(seat.Style))
		}
	}
}
