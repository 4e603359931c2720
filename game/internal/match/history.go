package match

import (
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// MaxHistory is how many bytes of commands a peer keeps for others. Past it the oldest are forgotten.
const MaxHistory = 48 << 20

// history is the commands of each tick, as a record has them, for peers that
// catch up by simulating.
type history struct {
	first fixed.Tick // the commands lead from this tick on
	data  []byte
	sizes []int32 // of each tick's
}

func walkCommands(commands *[]order.Issued) func(*codec.Walker) {
	return func(w *codec.Walker) { codec.Slice(w, "commands", commands, maxHeld, setup.WalkIssued) }
}

func (h *history) last() fixed.Tick { return h.first + fixed.Tick(len(h.sizes)) }

func (h *history) add(commands []order.Issued) {
	before := len(h.data)
	h.data = codec.Encode(h.data, walkCommands(&commands))
	h.sizes = append(h.sizes, int32(len(h.data)-before))
}

// extend adds the history that follows h.
func (h *history) extend(next history) {
	h.data, h.sizes = append(h.data, next.data...), append(h.sizes, next.sizes...)
}

// skip removes the oldest tick, and returns its bytes. The sizes may be a stranger's.
func (h *history) skip() []byte {
	data := h.data[:min(max(int(h.sizes[0]), 0), len(h.data))]
	*h = history{h.first + 1, h.data[len(data):], h.sizes[1:]}
	return data
}

// until returns the part that leads up to a tick.
func (h *history) until(tick fixed.Tick) history {
	sizes, size := h.sizes[:min(max(int(tick-h.first), 0), len(h.sizes))], 0
	for _, n := range sizes {
		size += int(n)
	}
	return history{h.first, h.data[:size], sizes}
}

// take removes the oldest tick's commands.
func (h *history) take() (commands []order.Issued, err error) {
	err = codec.Decode(h.skip(), walkCommands(&commands))
	return commands, err
}

func (h *history) walk(w *codec.Walker) {
	codec.Int(w, "first", &h.first)
	codec.Bytes(w, "data", &h.data, MaxHistory)
	codec.Ints(w, "sizes", &h.sizes, MaxHistory)
}
