package match

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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
	stepOutAction
	needAction
	callersAction
	recoveryAction
	chatAction
	teamChatAction
	pingAction
	botAction
	admitAction
)

// action is one thing that a member does to the match.
type action struct {
	kind       actionKind
	command    order.Command
	on         bool // paused, a bot, or welcome
	speed      setup.Speed
	need       need
	statement  recovery.Statement
	speech     client.Speech
	sealed     []sealedSpeech
	pos        fixed.Vec
	spectators []client.Spectator
}

func (a *action) walk(w *codec.Walker) {
	codec.Int(w, "kind", &a.kind)
	switch a.kind {
	case commandAction:
		a.command.Walk(w)
	case pauseAction, botAction:
		w.Bool("on", &a.on)
	case speedAction:
		codec.Int(w, "speed", &a.speed)
	case needAction:
		a.need.walk(w)
	case callersAction:
		audience.WalkSpectators(w, &a.spectators)
	case admitAction:
		audience.WalkSpectators(w, &a.spectators)
		w.Bool("welcome", &a.on)
	case teamChatAction:
		codec.Slice(w, "sealed", &a.sealed, wire.MaxMembers, (*sealedSpeech).walk)
	case pingAction:
		w.Vec("pos", &a.pos)
	case recoveryAction:
		a.statement.Walk(w)
	case chatAction:
		walkSpeech(&a.speech, w)
	case saveAction, stepOutAction:
	default:
		w.Fail(fmt.Errorf("there is no action %d", a.kind))
	}
}

// outbox holds what this peer has yet to put into a bundle.
type outbox struct {
	sums   []sums
	tick   fixed.Tick // of the last of them
	stream []byte
}

// ErrTooManyCommands refuses a command that the network could not carry.
const ErrTooManyCommands msg.Code = "match.too_many_commands"

func (o *outbox) add(a action) error {
	data := codec.Encode(nil, a.walk)
	if len(a.command.Units) > order.MaxUnits || len(o.stream)+len(data) > maxOutbox {
		return ErrTooManyCommands
	}
	o.stream = append(binary.AppendUvarint(o.stream, uint64(len(data))), data...)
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

// sumsReport is one member's checksums, for consecutive ticks.
type sumsReport struct {
	first fixed.Tick
	sums  []sums
}

// read returns what a payload completes. Every peer reads the same payloads, so
// all discard the same bytes after an error.
func (in *inbox) read(payload []byte) (sumsReport, []action, error) {
	if len(payload) == 0 {
		return sumsReport{}, nil, nil
	}
	count := int(payload[0])
	first, n := binary.Uvarint(payload[1:])
	if n <= 0 || first > math.MaxInt32 || len(payload) < 1+n+count*sumsSize {
		return sumsReport{}, nil, errors.New("its checksums are cut short")
	}
	reported := sumsReport{fixed.Tick(first), make([]sums, count)}
	rest := payload[1+n:]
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
		actions = append(actions, a)
		in.partial = in.partial[end:]
	}
}
