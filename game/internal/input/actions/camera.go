package actions

// The actions of the camera.
const (
	PanUp    Action = "pan_up"
	PanLeft  Action = "pan_left"
	PanDown  Action = "pan_down"
	PanRight Action = "pan_right"
	// LastAlert is a tap of its key. Held, that key is a second Shift.
	LastAlert Action = "last_alert"
)

var cameraRows = section(Camera, InMatch, []Row{
	{Action: PanUp, Key: "ArrowUp", Place: Anywhere, Manner: Held, Name: "binding.pan_up"},
	{Action: PanLeft, Key: "ArrowLeft", Place: Anywhere, Manner: Held, Name: "binding.pan_left"},
	{Action: PanDown, Key: "ArrowDown", Place: Anywhere, Manner: Held, Name: "binding.pan_down"},
	{Action: PanRight, Key: "ArrowRight", Place: Anywhere, Manner: Held, Name: "binding.pan_right"},
	{Action: LastAlert, Key: "Space", Manner: Held, Name: "binding.last_alert", Use: "binding.last_alert_use"},
})
