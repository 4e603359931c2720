package store

import (
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// The range of the interface's scale, in percent.
const (
	MinScale = 75
	MaxScale = 200
)

// The range of the camera's speeds, in percent.
const (
	MinSpeed = 25
	MaxSpeed = 300
)

// Settings are the player's choices. Volumes, speeds and the scale are percentages.
type Settings struct {
	Name       string `toml:"name"`
	Volume     int    `toml:"volume"`
	Effects    int    `toml:"effects"`
	Music      int    `toml:"music"`
	FullScreen bool   `toml:"full_screen"`
	Scale      int    `toml:"interface_scale"`
	EdgeScroll bool   `toml:"edge_scroll"`
	Hints      bool   `toml:"hints"`
	Newcomer   bool   `toml:"newcomer"`     // is offered the tutorial, and led through the first steps
	Address    string `toml:"last_address"` // of the host joined last
	// Server is the room server that the player named last, and HostThrough says to host there.
	Server      string `toml:"server"`
	HostThrough bool   `toml:"host_through_server"`

	// Habits names those that need no hint any more. To change it, replace it: copies share it.
	Habits []string `toml:"known_habits,omitempty"`
	// Blueprint is the ID of the one that was used last.
	Blueprint string `toml:"last_blueprint"`

	Graphics    Graphics `toml:"graphics"`
	Shake       bool     `toml:"screen_shake"`
	Vsync       bool     `toml:"vsync"`
	ScrollSpeed int      `toml:"scroll_speed"`
	ZoomSpeed   int      `toml:"zoom_speed"`
	ScrollPans  bool     `toml:"trackpad"` // scrolling pans, and zooms only with Control or as a pinch

	Colours         Colours `toml:"colours"`
	WatchingColours Colours `toml:"watching_colours"` // in the viewer, and as a spectator
	Rings           Rings   `toml:"range_rings"`

	// Keys names the key of each action that was given another. To change it, replace it: copies share it.
	Keys     map[string]string `toml:"keys,omitempty"`
	Skirmish Skirmish          `toml:"skirmish"`
}

// Defaults returns the settings of a first start.
func Defaults() Settings {
	return Settings{
		Name: "Player", Volume: 90, Effects: 100, Music: 70, Scale: 100, EdgeScroll: true, Hints: true, Newcomer: true,
		Graphics: High, Shake: true, Vsync: true, ScrollSpeed: 100, ZoomSpeed: 100,
		Colours: ByPlayer, WatchingColours: ByTeam, Rings: UsefulRings,
	}
}

// Graphics is how richly a battle is drawn.
type Graphics string

// The levels of graphics.
const (
	High   Graphics = "high"
	Medium Graphics = "medium"
	Low    Graphics = "low"
)

// Skirmish is the set-up against the computer as it was left. The window checks it against the map.
type Skirmish struct {
	Map          string    `toml:"map"` // a name or a path
	NoFog        bool      `toml:"no_fog"`
	Annihilation bool      `toml:"annihilation"`
	UnitLimit    int32     `toml:"unit_limit"` // 0 is the default
	HeadStart    int32     `toml:"head_start"` // per cent more in store
	Rows         []seatRow `toml:"seats"`      // see [Skirmish.Seats]
}

// seatRow is a seat as the file has it. Teams, colours and starts count from 1.
type seatRow struct {
	Team   int    `toml:"team"`
	Colour int    `toml:"colour"`
	Start  int    `toml:"start"`
	Level  string `toml:"level"`
	Bonus  int32  `toml:"bonus"` // per cent more income
}

// Seats returns the seats, the player's first, with whatever is out of range brought within it.
func (s Skirmish) Seats() (seats []setup.Seat) {
	index := func(number int) uint8 { return uint8(fixed.Clamp(number, 1, order.MaxSeats) - 1) }
	for _, row := range s.Rows {
		seat, _ := setup.ParseComputer(row.Level) // the player's has no level
		seat.Team = order.Team(index(row.Team))
		seat.Colour, seat.Start = index(row.Colour), index(row.Start)
		seat.Bonus = fixed.Clamp(row.Bonus, 0, sim.MaxBonus)
		seats = append(seats, seat)
	}
	return seats
}

// WithSeats returns the skirmish with other seats.
func (s Skirmish) WithSeats(seats ...setup.Seat) Skirmish {
	s.Rows = make([]seatRow, len(seats))
	for i, seat := range seats {
		s.Rows[i] = seatRow{int(seat.Team) + 1, int(seat.Colour) + 1, int(seat.Start) + 1, "", seat.Bonus}
		if seat.Computer {
			s.Rows[i].Level = ai.Player{Level: seat.Level, Style: seat.Style}.String()
		}
	}
	return s
}
