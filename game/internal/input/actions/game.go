package actions

// The actions about the match, and the other players.
const (
	Ping          Action = "ping"
	EraseDrawings Action = "erase_drawings"
	Players       Action = "players"
	ShareControl  Action = "share_control"
	Network       Action = "network"
	Pause         Action = "pause"
	Slower        Action = "slower"
	Faster        Action = "faster"
	QuickSave     Action = "quick_save"
	QuickLoad     Action = "quick_load"
	Timings       Action = "timings"
)

var gameRows = section(Game, Live, []Row{
	{Action: Ping, Key: "Backquote", Name: "binding.ping", Use: "binding.ping_use"},
	{
		Action: EraseDrawings, Key: "Shift+Backquote",
		Name: "drawing.erase_name", Use: "drawing.erase_use", TouchUse: "drawing.erase_use_touch",
	},
	{Action: Players, Key: "F4", Name: "binding.players", Use: "binding.players_use"},
	{
		Action: ShareControl, Key: "Alt+J", Place: InMatch,
		Name: "sharing.name", Use: "sharing.use", TouchUse: "sharing.use_touch",
	},
	{Action: Network, Key: "F3", Name: "binding.network", Use: "binding.network_use"},
	{Action: Pause, Key: "F9", Also: "Pause", Place: Anywhere, Name: "binding.pause"},
	{Action: Slower, Key: "Minus", Also: "NumpadSubtract", Place: Anywhere, Name: "binding.slower"},
	{Action: Faster, Key: "Equal", Also: "NumpadAdd", Place: Anywhere, Name: "binding.faster"},
	{Action: QuickSave, Key: "F5", Name: "binding.quick_save"},
	{Action: QuickLoad, Key: "F8", Name: "binding.quick_load"},
	{Action: Timings, Key: "F7", Place: Anywhere, Name: "binding.timings", Use: "binding.timings_use"},
})
