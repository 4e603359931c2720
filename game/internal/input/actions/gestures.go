package actions

import "github.com/ackack-rts/ackack/sim/msg"

// Gesture is a habit that takes the pointer and no key of its own. It is listed only so that the help finds it.
type Gesture struct {
	Section       Section
	Place         Place
	Name          msg.Code
	Use, TouchUse msg.Code // how it is done; without one, the help for that device leaves it out
}

// Gestures are those that the help's first page has no room for. The list must not be changed.
var Gestures = append([]Gesture{
	{Game, InMatch, "drawing.name", "drawing.use", "drawing.use_touch"},
	{Orders, InMatch, "queue.drag", "queue.drag_use", "queue.drag_touch"},
	{Orders, InMatch, "queue.first", "queue.first_use", ""},
	{Orders, InMatch, "queue.detour", "queue.detour_use", ""},
	{Building, InMatch, "queue.take_back", "queue.take_back_use", ""},
	{Building, InMatch, "factories.first", "factories.first_use", "factories.first_touch"},
	{Building, InMatch, "factories.edit", "factories.edit_use", "factories.edit_touch"},
	{Building, InMatch, "factories.rally", "factories.rally_use", "factories.rally_touch"},
	{Building, InMatch, "factories.ahead", "factories.ahead_use", "factories.ahead_use"},
	{Selecting, InMatch, "gesture.box_all", "gesture.box_all_use", ""},
	{Orders, InMatch, "select.field", "select.field_use", "select.field_touch"},
}, watcherGestures...)
