package habits

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// These are times at the screen, whatever the speed of the match.
const (
	readingTime = 20 * time.Second
	restTime    = 45 * time.Second // between two hints
	lookEvery   = time.Second
)

// Teacher picks the habit to bring in. The zero value is ready.
type Teacher struct {
	// Known names the habits that the player has read of, or used. To change it, replace it: the settings share it.
	Known []string

	current     *habit
	shown, rest time.Duration
	unlooked    time.Duration
}

// Advance lets time pass in which a hint could be read.
func (t *Teacher) Advance(elapsed time.Duration, s Situation) {
	t.rest -= elapsed
	t.unlooked += elapsed
	if t.current != nil {
		t.shown += elapsed
	}
	if t.shown >= readingTime {
		t.Dismiss()
	}
	if t.unlooked >= lookEvery {
		t.unlooked = 0
		t.look(s)
	}
}

func (t *Teacher) look(s Situation) {
	calm := !s.Raided && t.rest <= 0 && t.current == nil
	if s.Raided && t.current != nil && !t.current.urgent { // the advice about the raid needs its place
		t.current, t.shown = nil, 0
	}
	for i := range all {
		h := &all[i]
		if h != t.current && (calm || h.urgent) && !slices.Contains(t.Known, h.name) && h.needed(s) {
			t.current, t.shown = h, 0
			return
		}
	}
}

// Notice takes an action whose key the player has struck.
func (t *Teacher) Notice(struck actions.Action) {
	series := struck.Row().Series
	for i := range all {
		h := &all[i]
		if !h.keyIsOld && (h.action == struck || series != "" && h.action.Row().Series == series) {
			t.learn(h)
		}
	}
}

// NoticeCommand takes a command that the player has given, in whatever way.
func (t *Teacher) NoticeCommand(c *order.Command) {
	switch {
	case c.Kind == order.Produce && c.Insert != order.Last:
		t.Notice(actions.InsertOrders)
	case c.InTurn:
		t.Notice(actions.UpgradeInTurn)
	case c.Kind == order.SetQuota:
		t.Notice(actions.Quota)
	case c.Kind.IsEdit():
		t.Notice(actions.Of(order.Skip))
	default:
		t.Notice(actions.Of(c.Kind))
	}
}

// Dismiss ends the hint that shows, for good.
func (t *Teacher) Dismiss() {
	if t.current != nil {
		t.learn(t.current)
	}
}

func (t *Teacher) learn(h *habit) {
	if !slices.Contains(t.Known, h.name) {
		t.Known = append(slices.Clip(t.Known), h.name)
	}
	if h == t.current {
		t.current, t.shown, t.rest = nil, 0, restTime
	}
}

// Hint words the habit that is being brought in, with the player's own keys. It is zero if there is none.
func (t *Teacher) Hint(device hud.Device, keyOf func(actions.Action) string) hud.Hint {
	h := t.current
	if h == nil {
		return hud.Hint{}
	}
	text := h.text
	if device == hud.Fingers {
		text = h.touch
	}
	return hud.Hint{
		Title: lang.Text(h.title), Text: lang.Text(text, msg.Text("Key", keyOf(h.action))), Action: h.action, Habit: true,
	}
}
