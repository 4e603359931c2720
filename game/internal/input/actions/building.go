package actions

import "slices"

// The actions of the build grid.
const (
	Upgrade       Action = "upgrade"
	NextBuildPage Action = "next_build_page"
	// BuildTile counts from 1. Its keys lie on the keyboard as the tiles do on the screen.
	BuildTile Series = "build_tile"
)

var buildingRows = section(Building, InMatch, slices.Concat(
	series(Row{Series: BuildTile, Manner: Reversible, Name: "binding.build_tile", Use: "binding.build_tile_use"},
		1, "Q", "W", "E", "R", "T", "Y", "Z", "X", "C", "V", "B", "N", "Comma"),
	[]Row{
		{Action: NextBuildPage, Key: "Tab", Name: "binding.next_build_page"},
		{Action: Upgrade, Key: "U", Manner: Reversible, Name: "binding.upgrade", Use: "binding.upgrade_use"},
	},
))
