package actions

import "slices"

// The actions that select.
const (
	Commander    Action = "commander"
	IdleEngineer Action = "idle_engineer"
	IdleFactory  Action = "idle_factory"
	WholeArmy    Action = "whole_army"

	AllIdleEngineers Action = "all_idle_engineers"
	AllIdleFactories Action = "all_idle_factories"
	AllFactories     Action = "all_factories"
)

var selectingRows = section(Selecting, InMatch, []Row{
	{Action: Commander, Key: "Home", Also: "Control+C", Name: "binding.commander", Use: "binding.commander_use"},
	{Action: WholeArmy, Key: "F2", Also: "Control+A", Name: "binding.whole_army", Use: "binding.whole_army_use"},
	{Action: IdleEngineer, Key: "Period", Name: "binding.idle_engineer", Use: "binding.idle_engineer_use"},
	{Action: IdleFactory, Key: "Slash", Name: "binding.idle_factory", Use: "binding.idle_factory_use"},
	{Action: AllIdleEngineers, Key: "Control+Period", Name: "select.idle_engineers", Use: "select.idle_engineers_use"},
	{Action: AllIdleFactories, Key: "Control+Slash", Name: "select.idle_factories", Use: "select.idle_factories_use"},
	{Action: AllFactories, Key: "Control+F", Name: "select.factories", Use: "select.factories_use"},
})

// The actions of control groups, which count from 0.
const (
	Group      Series = "group"
	StoreGroup Series = "store_group"
)

var digits = []string{
	"Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
}

var groupRows = section(Groups, InMatch, slices.Concat(
	series(Row{Series: Group, Name: "binding.group", Use: "binding.group_use"}, 0, digits...),
	series(Row{
		Series: StoreGroup, Key: "Control+", Also: "Alt+", Name: "binding.store_group", Use: "binding.store_group_use",
	}, 0, digits...),
))
