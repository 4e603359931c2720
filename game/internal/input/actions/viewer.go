package actions

import "slices"

// The actions of the viewer.
const (
	Play           Action = "replay_play"
	TickBack       Action = "replay_tick_back"
	TickOn         Action = "replay_tick_on"
	SkipBack       Action = "replay_skip_back"
	SkipOn         Action = "replay_skip_on"
	ToStart        Action = "replay_start"
	ToEnd          Action = "replay_end"
	PreviousBattle Action = "replay_previous_battle"
	NextBattle     Action = "replay_next_battle"
)

// The actions of all who watch, in the viewer or live.
const (
	NextView     Action = "replay_next_view"
	AllOrders    Action = "replay_orders"
	ToggleFog    Action = "watch_fog"
	ActionCamera Action = "watch_action"
	Standings    Action = "watch_standings"
	Graphs       Action = "watch_graphs"
	NextGraph    Action = "watch_next_graph"
	GraphsByTeam Action = "watch_by_team"
	Scores       Action = "watch_scores"
	// WatchAlert stands in for [LastAlert], whose usual key pauses the viewer.
	WatchAlert Action = "watch_alert"
	// WatchPlayer counts the seats from 1.
	WatchPlayer Series = "watch_player"
)

var viewerRows = slices.Concat(section(Watching, Watchers, watcherRows), section(Watching, InViewer, transportRows))

var watcherRows = slices.Concat([]Row{
	{Action: ActionCamera, Key: "C", Name: "watch.camera", Use: "watch.camera_use", TouchUse: "watch.camera_touch"},
	{
		Action: Standings, Key: "P", Name: "watch.standings",
		Use: "watch.standings_use", TouchUse: "watch.standings_touch",
	},
	{Action: Graphs, Key: "G", Name: "watch.graphs", Use: "watch.graphs_use", TouchUse: "watch.graphs_touch"},
	{Action: NextGraph, Key: "N", Name: "watch.next_graph", Use: "watch.next_graph_use"},
	{Action: GraphsByTeam, Key: "T", Name: "watch.by_team", Use: "watch.by_team_use", TouchUse: "watch.by_team_touch"},
	{Action: Scores, Key: "S", Name: "hud.scores", Use: "watch.scores_use", TouchUse: "watch.scores_touch"},
	{Action: NextView, Key: "Tab", Name: "binding.next_view", Use: "watch.next_view_use"},
	{Action: ToggleFog, Key: "V", Name: "watch.fog", Use: "watch.fog_use", TouchUse: "watch.fog_touch"},
	{Action: AllOrders, Key: "O", Name: "binding.all_orders", Use: "watch.orders_use", TouchUse: "watch.orders_touch"},
	{Action: WatchAlert, Key: "L", Name: "watch.alert", Use: "watch.alert_use", TouchUse: "watch.alert_touch"},
}, series(
	Row{Series: WatchPlayer, Name: "watch.player", Use: "watch.player_use", TouchUse: "watch.player_touch"},
	1, digits[1:9]...,
))

var transportRows = []Row{
	{Action: Play, Key: "Space", Name: "binding.play", TouchUse: "watch.play_touch"},
	{Action: TickBack, Key: "Comma", Manner: Repeating, Name: "replay.tick_back"},
	{Action: TickOn, Key: "Period", Manner: Repeating, Name: "replay.tick_on"},
	{Action: SkipBack, Key: "PageUp", Manner: Repeating, Name: "binding.skip_back", Use: "watch.skip_back_use"},
	{Action: SkipOn, Key: "PageDown", Manner: Repeating, Name: "binding.skip_on", Use: "watch.skip_on_use"},
	{Action: ToStart, Key: "Home", Name: "binding.to_start"},
	{Action: ToEnd, Key: "End", Name: "binding.to_end"},
	{Action: PreviousBattle, Key: "BracketLeft", Name: "replay.previous_battle"},
	{Action: NextBattle, Key: "BracketRight", Name: "replay.next_battle", TouchUse: "watch.battles_touch"},
}

// watcherGestures are all of a watcher's, since the help has no first page for one.
var watcherGestures = []Gesture{
	{Selecting, Watchers, "watch.select", "watch.select_use", "watch.select_touch"},
	{Selecting, Watchers, "watch.box", "watch.box_use", "watch.box_touch"},
	{Selecting, Watchers, "watch.alike", "watch.alike_use", "watch.alike_touch"},
	{Selecting, Watchers, "watch.bars", "watch.bars_use", ""},
	{Camera, Watchers, "watch.zoom", "watch.zoom_use", "watch.zoom_touch"},
	{Camera, Watchers, "watch.pan", "watch.pan_use", "watch.pan_touch"},
	{Camera, Watchers, "watch.minimap", "watch.minimap_use", "watch.minimap_touch"},
	{Game, Watchers, "ingame.menu", "watch.menu_use", "watch.menu_touch"},
	{Watching, InViewer, "watch.timeline", "watch.timeline_use", "watch.timeline_touch"},
	{Watching, InViewer, "replay.take_over", "replay.take_over_tip", "replay.take_over_tip"},
}
