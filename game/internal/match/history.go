package match

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// maxHistory is in bytes. Past it the older half is forgotten.
const maxHistory = 48 << 20

// history is the commands of each tick, as a record has them, for peers that
// catch up by simulating. It is in memory, so it needs no disk that works.
type history struct {
	first fixed.Tick // the commands lead from this tick on
	data  []byte
	sizes []int32 // of each tick's
}

func walkCommands(commands *[]order.Issued) func(*codec.Walker) {
	return func(w *codec.Walker) { codec.Slice(w, "commands", commands, maxHeld, record.WalkIssued) }
}

func (h *history) last() fixed.Tick { return h.first + fixed.Tick(len(h.sizes)) }

func (h *history) add(commands []order.Issued) {
	before := len(h.data)
	h.data = codec.Encode(h.data, walkCommands(&commands))
	if h.sizes = append(h.sizes, int32(len(h.data)-before)); len(h.data) > maxHistory {
		*h = h.since(h.last() - fixed.Tick(len(h.sizes)/2))
	}
}

// since returns the part from a tick on. Adding to it leaves h as it is.
func (h *history) since(tick fixed.Tick) history {
	skipped := 0
	for _, size := range h.sizes[:tick-h.first] {
		skipped += int(size)
	}
	return history{tick, slices.Clip(h.data[skipped:]), slices.Clip(h.sizes[tick-h.first:])}
}

// take removes the oldest tick's commands.
func (h *history) take() (commands []order.Issued, err error) {
	size := min(max(int(h.sizes[0]), 0), len(h.data))
	err = codec.Decode(h.data[:size], walkCommands(&commands))
	*h = history{h.first + 1, h.data[size:], h.sizes[1:]}
	return commands, err
}

func (h *history) walk(w *codec.Walker) {
	codec.Int(w, "first", &h.first)
	codec.Bytes(w, "data", &h.data, maxHistory)
	codec.Ints(w, "sizes", &h.sizes, maxHistory)
}
