package actions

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
	NextView       Action = "replay_next_view"
	AllOrders      Action = "replay_orders"
)

var viewerRows = section(Watching, InViewer, []Row{
	{Action: Play, Key: "Space", Name: "binding.play"},
	{Action: TickBack, Key: "Comma", Manner: Repeating, Name: "replay.tick_back"},
	{Action: TickOn, Key: "Period", Manner: Repeating, Name: "replay.tick_on"},
	{Action: SkipBack, Key: "PageUp", Manner: Repeating, Name: "binding.skip_back"},
	{Action: SkipOn, Key: "PageDown", Manner: Repeating, Name: "binding.skip_on"},
	{Action: ToStart, Key: "Home", Name: "binding.to_start"},
	{Action: ToEnd, Key: "End", Name: "binding.to_end"},
	{Action: PreviousBattle, Key: "BracketLeft", Name: "replay.previous_battle"},
	{Action: NextBattle, Key: "BracketRight", Name: "replay.next_battle"},
	{Action: NextView, Key: "Tab", Name: "binding.next_view"},
	{Action: AllOrders, Key: "O", Name: "binding.all_orders"},
})
