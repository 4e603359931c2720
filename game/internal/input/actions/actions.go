// Package actions is the table of all that a key does in a match or in the viewer, and the player's keys for it.
//
// The controller and the screens know only actions. A row here is all that one needs to have a key that
// the player can change, and a line in the help.
package actions

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Action is something that a key does. Its value is its name in the settings, which must never change.
type Action string

// Of returns the action that gives a kind of command, or "" if the player gives that in another way.
func Of(kind order.Kind) Action { return Action(commands.Of(kind).Setting) }

// Series is a set of actions that differ only in a number.
type Series string

// At returns the action of a number, or "".
func (s Series) At(number int) Action {
	for i := range All {
		if All[i].Number == number && All[i].Series == s {
			return All[i].Action
		}
	}
	return ""
}

// Section is a page in the dialog of keys, and a heading in the help. Its value is the code of its name.
type Section msg.Code

// The sections.
const (
	Orders    Section = "section.orders"
	Building  Section = "section.building"
	Selecting Section = "section.selecting"
	Groups    Section = "section.groups"
	Camera    Section = "section.camera"
	Game      Section = "section.game"
	Watching  Section = "section.watching"
)

// Sections returns them in their order.
func Sections() []Section {
	return []Section{Orders, Building, Selecting, Groups, Camera, Game, Watching}
}

// Place is a set of the screens that have keys. Two actions may share a key if they share no place.
type Place uint8

// The places.
const (
	InMatch Place = 1 << iota
	InViewer
	Spectating // a live match, as a spectator or after a defeat

	Live     = InMatch | Spectating
	Watchers = InViewer | Spectating
	Anywhere = InMatch | Watchers
)

// Manner is how an action takes its key.
type Manner uint8

// The manners. All of them let Shift come along, unless another action has the key with Shift.
const (
	Struck     Manner = iota
	Repeating         // again and again while the key is down
	Reversible        // Alt may come along too, and undoes it
	Held              // it lasts while the key is down, whatever else is
)

// Row is what the interface knows of an action.
type Row struct {
	Action  Action
	Section Section
	Place   Place
	Manner  Manner
	// Key is its usual chord, and Also a second one. Browsers keep Control with Q, W, T, N and Tab.
	Key, Also string

	Name     msg.Code
	Use      msg.Code // if its name leaves something unsaid
	TouchUse msg.Code // how fingers do it; without one, the help for fingers leaves it out

	Series Series // if it is one of a series, whose names have a {{.Number}}
	Number int
	Kind   order.Kind // if it gives a command
}

// Label returns the action's name, for the player.
func (r Row) Label() string { return lang.Text(r.Name, msg.Int("Number", r.Number)) }

// All is the table, in the order of the help. It must not be changed.
var All = slices.Concat(
	commandRows(), orderRows, buildingRows, blueprintRows, selectingRows, groupRows,
	cameraRows, readingRows, gameRows, viewerRows,
)

// Row returns the action's row, or the zero Row.
func (a Action) Row() Row {
	for i := range All {
		if All[i].Action == a {
			return All[i]
		}
	}
	return Row{}
}

// section completes rows that share one. The place is for those that name none.
func section(s Section, place Place, rows []Row) []Row {
	for i := range rows {
		rows[i].Section = s
		rows[i].Place = cmp.Or(rows[i].Place, place)
	}
	return rows
}

// series makes a row like the model for each key, numbered from first. The model's Key and Also are the modifiers.
func series(model Row, first int, keys ...string) (rows []Row) {
	for i, key := range keys {
		row := model
		row.Number = first + i
		row.Action = Action(string(row.Series) + "_" + strconv.Itoa(row.Number))
		row.Key += key
		if row.Also != "" {
			row.Also += key
		}
		rows = append(rows, row)
	}
	return rows
}

func commandRows() (rows []Row) {
	for _, c := range commands.All {
		row := Row{Action: Action(c.Setting), Key: c.Key, Name: c.Name, Use: c.Use, TouchUse: c.TouchUse, Kind: c.Kind}
		if row.TouchUse == "" {
			row.TouchUse = c.Use
		}
		rows = append(rows, row)
	}
	return section(Orders, InMatch, rows)
}
