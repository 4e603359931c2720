package match

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// A bundle's payload is a count, the tick of the first of that many checksums,
// those checksums, and then the next stretch of its author's stream of actions.
// Each action is its length and its bytes. It usually fits one bundle, but an
// order to thousands of units spans several.

const (
	// maxAction is above the size of a command that names order.MaxUnits units.
	maxAction = 1 << 20
	// maxOutbox limits the bytes of actions that wait for room in a bundle.
	maxOutbox = 4 << 20
	sumsSize  = 16
)

type actionKind uint8

const (
	commandAction actionKind = iota
	pauseAction
	speedAction
	saveAction
	excuseAction
	needAction
	callersAction
	recoveryAction
	talkAction
	whisperAction
	pingAction
	botAction
	admitAction
)

// action is one thing that a member does to the match.
type action struct {
	kind       actionKind
	command    order.Command
	paused     bool
	speed      setup.Speed
	need       need
	word       recovery.Word
	speech     client.Speech
	whispers   []whisper
	pos        fixed.Vec
	bot        bool
	spectators []client.Spectator
	welcome    bool
}

func (a *action) walk(w *codec.Walker) {
	codec.Int(w, "kind", &a.kind)
	switch a.kind {
	case commandAction:
		a.command.Walk(w)
	case pauseAction:
		w.Bool("paused", &a.paused)
	case speedAction:
		codec.Int(w, "speed", &a.speed)
	case needAction:
		a.need.walk(w)
	case callersAction:
		walkSpectators(w, &a.spectators)
	case admitAction:
		walkSpectators(w, &a.spectators)
		w.Bool("welcome", &a.welcome)
	case whisperAction:
		codec.Slice(w, "whispers", &a.whispers, wire.MaxMembers, (*whisper).walk)
	case pingAction:
		w.Vec("pos", &a.pos)
	case botAction:
		w.Bool("bot", &a.bot)
	case recoveryAction:
		a.word.Walk(w)
	case talkAction:
		walkSpeech(&a.speech, w)
	case saveAction, excuseAction:
	default:
		w.Fail(fmt.Errorf("there is no action %d", a.kind))
	}
}

// outbox holds what this peer has yet to put into a bundle.
type outbox struct {
	sums   []sums
	tick   fixed.Tick // of the last of them
	stream []byte
	given  []time.Duration // when each command that has not run was given
}

// ErrTooManyCommands refuses a command that the network could not carry.
var ErrTooManyCommands = errors.New("too many commands are waiting to be sent")

func (o *outbox) add(now time.Duration, a action) error {
	data := codec.Encode(nil, a.walk)
	if len(a.command.Units) > order.MaxUnits || len(o.stream)+len(data) > maxOutbox {
		return ErrTooManyCommands
	}
	o.stream = append(binary.AppendUvarint(o.stream, uint64(len(data))), data...)
	if a.kind == commandAction {
		o.given = append(o.given, now)
	}
	return nil
}

// payload empties the outbox as far as one bundle allows. The checksums always
// fit: there is one for each turn run since the last bundle.
func (o *outbox) payload() []byte {
	if len(o.sums) == 0 && len(o.stream) == 0 {
		return nil
	}
	out := append(make([]byte, 0, 32), byte(len(o.sums)))
	out = binary.AppendUvarint(out, uint64(uint32(o.tick+1-fixed.Tick(len(o.sums)))))
	for _, s := range o.sums {
		out = binary.LittleEndian.AppendUint64(out, uint64(s.world))
		out = binary.LittleEndian.AppendUint64(out, uint64(s.minds))
	}
	n := min(len(o.stream), wire.MaxPayload-len(out))
	out = append(out, o.stream[:n]...)
	o.sums, o.stream = o.sums[:0], o.stream[n:]
	return out
}

// inbox reads one member's payloads.
type inbox struct {
	partial []byte // an action whose end is still to come
}

// checksums are one member's, for consecutive ticks.
type checksums struct {
	first fixed.Tick
	sums  []sums
}

// read returns what a payload completes. Every peer reads the same payloads, so
// all discard the same bytes after an error.
func (in *inbox) read(payload []byte) (checksums, []action, error) {
	if len(payload) == 0 {
		return checksums{}, nil, nil
	}
	count := int(payload[0])
	first, n := binary.Uvarint(payload[1:])
	if n <= 0 || first > math.MaxInt32 || len(payload) < 1+n+count*sumsSize {
		return checksums{}, nil, errors.New("its checksums are cut short")
	}
	reported, rest := checksums{fixed.Tick(first), make([]sums, count)}, payload[1+n:]
	for i := range reported.sums {
		reported.sums[i].world = codec.Checksum(binary.LittleEndian.Uint64(rest))
		reported.sums[i].minds = codec.Checksum(binary.LittleEndian.Uint64(rest[8:]))
		rest = rest[sumsSize:]
	}
	in.partial = append(in.partial, rest...)
	actions, err := in.actions()
	if err != nil {
		in.partial = nil
	}
	return reported, actions, err
}

func (in *inbox) actions() ([]action, error) {
	var actions []action
	for {
		size, n := binary.Uvarint(in.partial)
		if n < 0 || size > maxAction {
			return actions, fmt.Errorf("a command is over the limit of %d bytes", maxAction)
		}
		end := n + int(size)
		if n == 0 || end > len(in.partial) {
			return actions, nil
		}
		var a action
		if err := codec.Decode(in.partial[n:end], a.walk); err != nil {
			return actions, err
		}
		actions, in.partial = append(actions, a), in.partial[end:]
	}
}
