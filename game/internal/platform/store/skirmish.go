package store

// Skirmish is the set-up against the computer as it was left. The window checks it against the map.
type Skirmish struct {
	Map          string `toml:"map"` // a name or a path
	NoFog        bool   `toml:"no_fog"`
	Annihilation bool   `toml:"annihilation"`
	UnitLimit    int32  `toml:"unit_limit"` // 0 is the default
	HeadStart    int32  `toml:"head_start"` // per cent more in store
	Seats        []Seat `toml:"seats"`      // the player's first
}

// Seat is one of a skirmish. Teams, colours and starts count from 1.
type Seat struct {
	Team   int    `toml:"team"`
	Colour int    `toml:"colour"`
	Start  int    `toml:"start"`
	Level  string `toml:"level"`
	Bonus  int32  `toml:"bonus"` // per cent more income
}
