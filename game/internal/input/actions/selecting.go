package actions

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/msg"
)

// The actions that find one unit.
const (
	Commander    Action = "commander"
	IdleEngineer Action = "idle_engineer"
	IdleFactory  Action = "idle_factory"
)

// The ways to select many, and their list.
const (
	ListWays Action = "list_ways"

	WholeArmy        Action = "whole_army"
	LandArmy         Action = "land_army"
	AirArmy          Action = "air_army"
	AllIdleEngineers Action = "all_idle_engineers"
	AllIdleFactories Action = "all_idle_factories"
	AllFactories     Action = "all_factories"

	Builders     Action = "select_builders"
	DirectFire   Action = "select_direct_fire"
	Artillery    Action = "select_artillery"
	AntiAir      Action = "select_anti_air"
	Interceptors Action = "select_interceptors"
	Bombers      Action = "select_bombers"
	Scouts       Action = "select_scouts"

	Damaged  Action = "select_damaged"
	Half     Action = "select_half"
	TheRest  Action = "select_rest"
	AllTiers Action = "select_tiers"
)

// way is the row of a way to select, which fingers find in the list.
func way(action Action, key string, name, use, touchUse msg.Code) Row {
	return Row{Action: action, Key: key, Name: name, Use: use, TouchUse: touchUse}
}

var selectingRows = section(Selecting, InMatch, []Row{
	{Action: Commander, Key: "Home", Also: "Control+C", Name: "binding.commander", Use: "binding.commander_use"},
	{Action: WholeArmy, Key: "F2", Also: "Control+A", Name: "binding.whole_army", Use: "binding.whole_army_use"},
	{Action: IdleEngineer, Key: "Period", Name: "binding.idle_engineer", Use: "binding.idle_engineer_use"},
	{Action: IdleFactory, Key: "Slash", Name: "binding.idle_factory", Use: "binding.idle_factory_use"},
	{
		Action: ListWays, Key: "Control+S", Place: Anywhere,
		Name: "select.list", Use: "select.list_use", TouchUse: "select.list_touch",
	},
	way(AllIdleEngineers, "Control+Period",
		"select.idle_engineers", "select.idle_engineers_use", "select.idle_engineers_touch"),
	way(AllIdleFactories, "Control+Slash",
		"select.idle_factories", "select.idle_factories_use", "select.idle_factories_touch"),
	way(AllFactories, "Control+F", "select.factories", "select.factories_use", "select.factories_touch"),
	way(LandArmy, "Control+L", "select.land", "select.land_use", "select.land_touch"),
	way(AirArmy, "Control+I", "select.air", "select.air_use", "select.air_touch"),
	way(Builders, "Control+B", "select.builders", "select.builders_use", "select.builders_touch"),
	way(DirectFire, "Control+G", "select.direct_fire", "select.direct_fire_use", "select.direct_fire_touch"),
	way(Artillery, "Control+M", "select.artillery", "select.artillery_use", "select.artillery_touch"),
	way(AntiAir, "Control+V", "select.anti_air", "select.anti_air_use", "select.anti_air_touch"),
	way(Interceptors, "Control+J", "select.interceptors", "select.interceptors_use", "select.interceptors_touch"),
	way(Bombers, "Control+O", "select.bombers", "select.bombers_use", "select.bombers_touch"),
	way(Scouts, "Control+U", "select.scouts", "select.scouts_use", "select.scouts_touch"),
	way(Damaged, "Control+D", "select.damaged", "select.damaged_use", "select.damaged_touch"),
	way(Half, "Control+H", "select.half", "select.half_use", "select.half_touch"),
	way(TheRest, "Control+X", "select.rest", "select.rest_use", "select.rest_touch"),
	way(AllTiers, "Control+Z", "select.tiers", "select.tiers_use", "select.tiers_touch"),
})

// The actions of control groups, which count from 0.
const (
	Group      Series = "group"
	StoreGroup Series = "store_group"
	AutoGroup  Series = "auto_group"
)

var digits = []string{
	"Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
}

var groupRows = section(Groups, InMatch, slices.Concat(
	series(Row{Series: Group, Name: "binding.group", Use: "binding.group_use"}, 0, digits...),
	series(Row{
		Series: StoreGroup, Key: "Control+", Also: "Alt+", Name: "binding.store_group", Use: "binding.store_group_use",
	}, 0, digits...),
	series(Row{
		Series: AutoGroup, Key: "Control+Alt+", Name: "groups.auto", Use: "groups.auto_use", TouchUse: "groups.auto_touch",
	}, 0, digits...),
))
