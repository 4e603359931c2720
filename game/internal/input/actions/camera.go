package actions

import "slices"

// The actions of the camera.
const (
	PanUp    Action = "pan_up"
	PanLeft  Action = "pan_left"
	PanDown  Action = "pan_down"
	PanRight Action = "pan_right"
	// LastAlert is a tap of its key. Held, that key is a second Shift.
	LastAlert Action = "last_alert"
	Follow    Action = "follow"
)

// The actions of the camera's bookmarks, which count from 1.
const (
	Bookmark      Series = "bookmark"
	StoreBookmark Series = "store_bookmark"
)

// Bookmarks is how many there are.
const Bookmarks = 4

var bookmarkKeys = [Bookmarks]string{"A", "S", "D", "F"}

var cameraRows = section(Camera, Live, slices.Concat([]Row{
	{Action: PanUp, Key: "ArrowUp", Place: Anywhere, Manner: Held, Name: "binding.pan_up"},
	{Action: PanLeft, Key: "ArrowLeft", Place: Anywhere, Manner: Held, Name: "binding.pan_left"},
	{Action: PanDown, Key: "ArrowDown", Place: Anywhere, Manner: Held, Name: "binding.pan_down"},
	{Action: PanRight, Key: "ArrowRight", Place: Anywhere, Manner: Held, Name: "binding.pan_right"},
	{Action: LastAlert, Key: "Space", Manner: Held, Name: "binding.last_alert", Use: "binding.last_alert_use"},
	{
		Action: Follow, Key: "F6", Place: Anywhere,
		Name: "camera.follow", Use: "camera.follow_use", TouchUse: "camera.follow_touch",
	},
}, series(Row{
	Series: Bookmark, Key: "Alt+", Place: Anywhere,
	Name: "camera.bookmark", Use: "camera.bookmark_use", TouchUse: "camera.bookmark_touch",
}, 1, bookmarkKeys[:]...), series(Row{
	Series: StoreBookmark, Key: "Alt+Shift+", Place: Anywhere, Name: "camera.store", Use: "camera.store_use",
}, 1, bookmarkKeys[:]...)))
