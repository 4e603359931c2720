package actions

import "slices"

// The actions of the build grid.
const (
	Upgrade       Action = "upgrade"
	UpgradeInTurn Action = "upgrade_in_turn"
	Quota         Action = "quota"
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
		{
			Action: UpgradeInTurn, Key: "Shift+U",
			Name: "factories.in_turn", Use: "factories.in_turn_use", TouchUse: "factories.in_turn_touch",
		},
		{Action: Quota, Key: "Alt+L", Name: "factories.quota", Use: "factories.quota_use", TouchUse: "factories.quota_touch"},
	},
))
