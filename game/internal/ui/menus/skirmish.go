package menus

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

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
)

// skirmish sets up a match against the computer. The player has the first seat.
type skirmish struct {
	*Menus
	app.SmallWindow
	roster.Roster
	sheet   roster.Sheet
	awaited []store.Seat   // the stored seats, until their map is there
	shown   store.Skirmish // as it was when it last changed
	named   *grid.Map      // whose mapName is known
	mapName string
}

// setUp returns the skirmish as the player left it, or at first a duel.
func (m *Menus) setUp() *skirmish {
	if m.skirmish == nil {
		s := &skirmish{Menus: m, Roster: roster.Roster{Shelf: &m.shelf, Hosting: true, Seats: lobby.Seats{{Kind: lobby.Person}}}}
		s.Editor, m.skirmish = s, s
		s.SetMap(m.freshSetup().Map)
		s.recall(m.app)
		if m.app.Launch.Map == nil {
			s.shown = s.stored()
		}
	}
	return m.skirmish
}

func (s *skirmish) Update(a *app.App) {
	u := a.UI
	s.behind(a, sheetDim)
	s.Seats[0].Name = a.PlayerName()
	p := s.sheet.Show(a, &s.Roster, "Skirmish", "")
	s.remember(a)
	a.SaveEdits()
	if p.Rest.W > 0 {
		s.showHelp(a, p.Rest)
	}
	if u.Button(p.Back, widget.Named("Back"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.Save()
		s.Title()
	}
	obstacle := lobby.State{Seats: s.Seats}.Obstacle()
	if u.Button(p.Act, widget.Named("Start"), widget.Primary|widget.Disabled.If(obstacle != nil || s.shelf.Busy())) {
		a.Save()
		s.Play(client.Config{Setup: s.setup()})
	}
	switch {
	case obstacle != nil:
		roster.Status(u, p.Status, kit.Sentence(obstacle.Error()), widget.Bad)
	case s.rulesName != "":
		roster.Status(u, p.Status, "Playing by the rules of "+s.rulesName, widget.Accent)
	}
	u.Focus("Start")
}

func (s *skirmish) showHelp(a *app.App, area widget.Rect) {
	u := a.UI
	tips := [...][2]string{
		{"Goal", kit.Goal(s.Options.Options)},
		{"Teams", "Players on one team share their sight, and win together."},
		{"Bonus", "More mass and energy from a player's extractors and generators."},
		{"Starts", "Pick a start on the map to land there, or drag any player to one."},
	}
	if area.H < 22*float64(len(tips))+3*widget.Gap {
		u.Text(area.Moved(34, 0), kit.Goal(s.Options.Options)+" "+tips[3][1], widget.Small())
		return
	}
	area.CutBottom(0, widget.Gap)
	box := area.CutBottom(22*float64(len(tips))+2*widget.Gap, 0)
	if len(s.Seats) < lobby.MaxSeats && area.H >= 22 {
		text := fmt.Sprintf("This map has room for %d. Others take up to %d players.", len(s.Seats), lobby.MaxSeats)
		u.Text(area.CutTop(22, 0).Moved(34, 0), text, widget.Small().In(widget.Faint))
	}
	u.Recess(box)
	box = box.Inset(12, widget.Gap)
	for _, tip := range tips {
		line := box.CutTop(22, 0)
		u.Text(line.CutLeft(72, 0), tip[0], widget.Caption())
		u.Text(line, tip[1], widget.Small())
	}
}

func (s *skirmish) Leave(a *app.App) {
	s.remember(a)
	a.Save()
}

func (s *skirmish) setup() setup.Match {
	setup := s.freshSetup()
	setup.Map = s.Map
	return online.Complete(setup, s.Options, s.Seats)
}

// Change cannot fail: the roster offers only what is possible.
func (s *skirmish) Change(c lobby.Change) { _ = s.Seats.Apply(c) }

func (s *skirmish) SetOptions(o online.Options) { s.Options = o }

// SetMap gives further starts to computers, as strong as the first one, or for a beginner easy.
func (s *skirmish) SetMap(m *grid.Map) {
	s.Map = m
	fresh := lobby.Seat{Kind: lobby.Computer, Level: uint8(ai.Easy)}
	if i := slices.IndexFunc(s.Seats, func(seat lobby.Seat) bool { return seat.Kind == lobby.Computer }); i >= 0 {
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
	for i := range s.Seats {
		if s.Seats[i].Kind == lobby.Computer {
			s.Change(lobby.Change{Seat: i, Aspect: lobby.Level, To: int32(ai.Easy)})
		}
	}
	m.app.Show(s)
}

// remember puts a set-up that was changed into the settings. One that was only looked at must not undo another window's.
func (s *skirmish) remember(a *app.App) {
	if s.awaited != nil {
		return // the stored one has yet to come back
	}
	if now := s.stored(); !reflect.DeepEqual(now, s.shown) {
		s.shown, a.Settings.Skirmish = now, now
	}
}

func (s *skirmish) stored() store.Skirmish {
	kept := store.Skirmish{NoFog: s.Options.NoFog, Annihilation: s.Options.Annihilation, HeadStart: s.Options.HeadStart, UnitLimit: s.Options.UnitLimit}
	if s.named != s.Map { // finding the name hashes the map, which is too slow for every frame
		s.named, s.mapName = s.Map, s.shelf.NameOf(s.Map)
	}
	kept.Map = s.mapName
	for _, seat := range s.Seats.Taken() {
		stored := store.Seat{Team: int(seat.Team) + 1, Colour: int(seat.Colour) + 1, Start: int(seat.Start) + 1, Bonus: seat.Bonus}
		if seat.Kind == lobby.Computer {
			stored.Level = ai.Player{Level: ai.Level(seat.Level), Style: ai.Style(seat.Style)}.String()
		}
		kept.Seats = append(kept.Seats, stored)
	}
	return kept
}

// recall brings back the stored options and, unless another map was asked for, the map and its seats.
func (s *skirmish) recall(a *app.App) {
	kept := a.Settings.Skirmish
	s.Options.Options = sim.Options{NoFog: kept.NoFog, Annihilation: kept.Annihilation, HeadStart: fixed.Clamp(kept.HeadStart, 0, sim.MaxHeadStart)}
	s.Options.UnitLimit = cmp.Or(fixed.Clamp(kept.UnitLimit, 0, sim.MaxUnitLimit), sim.DefaultUnitLimit)
	if a.Launch.Map != nil || kept.Map == "" {
		return
	}
	m, err := s.shelf.Fetch(kept.Map)
	if a.Report("Cannot open the last map", err) {
		return
	}
	if s.awaited = kept.Seats; m != nil {
		s.SetMap(m)
	}
}

// reseat makes the seats the stored ones, as far as the map and the lists allow.
func (s *skirmish) reseat(stored []store.Seat) {
	for i := max(2, len(stored)); i < len(s.Seats); i++ {
		s.ChangeSeat(i, lobby.Vacancy, int(lobby.Closed))
	}
	index := func(number, of int) int { return fixed.Clamp(number, 1, of) - 1 }
	for i, seat := range stored[:min(len(stored), len(s.Seats))] {
		s.ChangeSeat(i, lobby.Team, index(seat.Team, lobby.MaxSeats))
		s.ChangeSeat(i, lobby.Colour, index(seat.Colour, lobby.MaxSeats))
		s.ChangeSeat(i, lobby.Start, index(seat.Start, len(s.Seats)))
		s.ChangeSeat(i, lobby.Bonus, int(fixed.Clamp(seat.Bonus, 0, sim.MaxBonus)))
		if computer, err := ai.ParsePlayer(seat.Level); err == nil && i != s.Self {
			s.ChangeSeat(i, lobby.Level, int(computer.Level))
			s.ChangeSeat(i, lobby.Style, int(computer.Style))
		}
	}
}
