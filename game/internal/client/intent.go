package client

import (
	"errors"
	"reflect"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Intent is something that a screen asks of a match. One that does not apply is ignored.
type Intent interface{ intent() }

// The intents for any match.
type (
	// Loaded says that the screen has loaded. A match with other people waits for it, so that nobody loses the opening.
	Loaded struct{}
	// Hide says whether the page is out of sight, or stalled. A solo match and a replay then stand still.
	Hide bool
	// Pause stops the world, on all peers, or lets it go on.
	Pause bool
	// SetSpeed changes the pace, on all peers. A replay also takes [FlatOut].
	SetSpeed setup.Speed
	// Watch shows what a seat knows, or with view.Everyone all there is, where that can help nobody.
	Watch order.Seat
	// TimeTicks switches [Status.Times] on or off.
	TimeTicks bool
	// Leave quits the match, which resigns it unless it is over. Done follows within seconds, whoever answers.
	Leave struct{}
)

// Seek has a replay go to a tick, or as near as its record has. It replaces a seek that is under way.
type Seek fixed.Tick

// The intents for a live match. A [Speech] is one too.
type (
	// Give gives a command for this peer's seat. They are numbered from 1; see [Frame.Ran].
	Give order.Command
	// StepOut leaves without resigning. A computer plays the seat until its player rejoins.
	StepOut struct{}
	// Save asks for a [File] of that name, from which the match can go on. It has every command given before.
	Save string
	// Admit lets a caller watch, or else refuses it. That also sends away one who is watching.
	Admit struct {
		Spectator Spectator
		Welcome   bool
	}
	// Vote casts this player's ballot after a desync, or changes it. One that is late does nothing.
	Vote struct {
		Round uint32
		Copy  Claim
		// Expel also votes to go on without the Suspect.
		Expel   bool
		Suspect order.Seat
	}
	// WaitLonger votes to put off dropping the silent for half a minute. It also takes back a [Continue].
	WaitLonger struct{}
	// Continue votes to go on without a majority, as a match of its own.
	Continue struct{}
	// NoteCamera adds where the player looks to the record.
	NoteCamera record.Camera
	// NoteGroups adds the player's control groups to the record.
	NoteGroups record.Groups
	// NoteAutoGroups adds which of them new units join.
	NoteAutoGroups record.AutoGroups
	// NoteBookmarks adds the camera's bookmarks to the record.
	NoteBookmarks record.Bookmarks
	// NoteProgress adds how far the player has come to the record.
	NoteProgress record.Progress
)

// MaxChat is the most characters in a line of chat.
const MaxChat = lobby.MaxLine

// Speech is a line of chat, a ping, or a change of what its author has drawn on the map.
type Speech struct {
	Text   string
	ToTeam bool // rather than to all, spectators included
	Ping   bool // points at Pos
	Pos    fixed.Vec
	Stroke []fixed.Vec // a line to draw, for the team only
	Erase  bool        // the author's lines so far
}

// Draws reports whether it is about the drawings. It then says nothing else.
func (s Speech) Draws() bool { return len(s.Stroke) > 0 || s.Erase }

func (Loaded) intent()       {}
func (Hide) intent()         {}
func (Pause) intent()        {}
func (SetSpeed) intent()     {}
func (Watch) intent()        {}
func (TimeTicks) intent()    {}
func (Leave) intent()        {}
func (Seek) intent()         {}
func (Give) intent()         {}
func (Speech) intent()       {}
func (StepOut) intent()      {}
func (Save) intent()         {}
func (Admit) intent()        {}
func (Vote) intent()         {}
func (WaitLonger) intent()   {}
func (Continue) intent()     {}
func (NoteCamera) intent()   {}
func (NoteGroups) intent()   {}
func (NoteProgress) intent() {}

func (NoteAutoGroups) intent() {}
func (NoteBookmarks) intent()  {}

// intents has one of each type. Its index is the type's number in the encoding.
var intents = []Intent{
	Loaded{}, Hide(false), Pause(false), SetSpeed(0), Watch(0), TimeTicks(false), Leave{}, Seek(0),
	Give{}, Speech{}, StepOut{}, Save(""), Admit{}, Vote{}, WaitLonger{}, Continue{},
	NoteCamera{}, NoteGroups{}, NoteProgress{}, NoteAutoGroups{}, NoteBookmarks{},
}

// AppendIntent adds an intent's bytes to dst. Frames, status and files are [plain] data as they are.
func AppendIntent(dst []byte, intent Intent) []byte {
	value := reflect.New(reflect.TypeOf(intent)).Elem()
	value.Set(reflect.ValueOf(intent))
	number := slices.IndexFunc(intents, func(known Intent) bool { return reflect.TypeOf(known) == value.Type() })
	return plain.AppendValue(append(dst, byte(number)), value)
}

// DecodeIntent undoes [AppendIntent].
func DecodeIntent(data []byte) (Intent, error) {
	if len(data) == 0 || int(data[0]) >= len(intents) {
		return nil, errors.New("there is no such intent")
	}
	value := reflect.New(reflect.TypeOf(intents[data[0]])).Elem()
	err := plain.DecodeValue(data[1:], value)
	return value.Interface().(Intent), err
}
