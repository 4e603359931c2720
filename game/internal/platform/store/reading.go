package store

// Colours is a scheme by which seats are coloured. One that this game lacks counts as the first.
type Colours string

// The schemes.
const (
	ByPlayer Colours = "players" // as they picked
	ByTeam   Colours = "teams"   // a family of shades for each team
	BySide   Colours = "sides"   // the player, allies and enemies
)

// ColourSchemes has them in the order in which a key steps through them. It must not be changed.
var ColourSchemes = []Colours{ByPlayer, ByTeam, BySide}

// Rings is how many ranges are drawn. A level that this game lacks counts as the first.
type Rings string

// The levels of rings.
const (
	UsefulRings Rings = "useful" // what matters to the order at hand
	AllRings    Rings = "all"    // every range of the selection, and of each known enemy defence
	FewRings    Rings = "few"    // only while a building is placed
)

// RingLevels has them in the order in which a key steps through them. It must not be changed.
var RingLevels = []Rings{UsefulRings, AllRings, FewRings}
