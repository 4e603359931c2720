package keymap

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Binding is something that a key does in a match. The match knows only the
// usual keys: the player's own are turned into those before it sees them.
type Binding struct {
	setting    string // its name in the settings
	Label      string
	Usual, Key ebiten.Key
}

// Bindings are all the actions, in the order of their dialog.
type Bindings []Binding

// keysByName spares the HUD, which names dozens of keys in every frame, Ebitengine's copy of each name.
var keysByName = func() map[string]ebiten.Key {
	all := map[string]ebiten.Key{}
	for key := range ebiten.KeyMax + 1 {
		if name := key.String(); name != "" {
			all[name] = key
		}
	}
	return all
}()

func keyCalled(name string) (key ebiten.Key, ok bool) {
	if key, ok = keysByName[name]; ok {
		return key, true
	}
	err := key.UnmarshalText([]byte(name))
	return key, err == nil
}

// Usual returns all actions with the keys that they have at first.
func Usual() (all Bindings) {
	add := func(setting string, name control.Key, label msg.Code, args ...msg.Arg) {
		key, _ := keyCalled(string(name))
		all = append(all, Binding{setting, lang.Text(label, args...), key, key})
	}
	for _, command := range commands.All {
		add(command.Setting, command.Key, command.Name)
	}
	add("upgrade", control.KeyUpgrade, "binding.upgrade")
	for i, key := range control.GridKeys() {
		add(fmt.Sprint("build_tile_", i+1), key, "binding.build_tile", msg.Int("Number", i+1))
	}
	add("next_build_page", control.KeyPage, "binding.next_build_page")
	add("commander", control.KeyCommander, "binding.commander")
	add("idle_engineer", control.KeyIdle, "binding.idle_engineer")
	add("idle_factory", control.KeyFactory, "binding.idle_factory")
	add("whole_army", control.KeyArmy, "binding.whole_army")
	add("pan_up", "ArrowUp", "binding.pan_up")
	add("pan_left", "ArrowLeft", "binding.pan_left")
	add("pan_down", "ArrowDown", "binding.pan_down")
	add("pan_right", "ArrowRight", "binding.pan_right")
	add("last_alert", "Space", "binding.last_alert")
	add("pause", "F9", "binding.pause")
	add("slower", "Minus", "binding.slower")
	add("faster", "Equal", "binding.faster")
	add("quick_save", "F5", "binding.quick_save")
	add("quick_load", "F8", "binding.quick_load")
	add("network", "F3", "binding.network")
	add("ping", control.KeyPing, "binding.ping")
	add("players", "F4", "binding.players")
	add("timings", "F7", "binding.timings")
	return all
}

// Reserved reports whether a key has a use that cannot be changed.
func Reserved(key ebiten.Key) bool {
	name := key.String()
	startsName := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return slices.ContainsFunc([]string{"Digit", "Shift", "Control", "Alt", "Meta"}, startsName) ||
		slices.Contains([]string{"Escape", "Enter", "NumpadEnter", "F1", "F10", "F11"}, name)
}

// bindingsFrom applies the stored keys. Where one cannot be used, the usual one stays and the error says so.
func bindingsFrom(stored map[string]string) (all Bindings, err error) {
	all = Usual()
	for i, b := range all {
		name, changed := stored[b.setting]
		if key, ok := keyCalled(name); ok && !Reserved(key) {
			all[i].Key = key
		} else if changed && err == nil {
			err = msg.Error("binding.unusable",
				msg.Text("Setting", b.setting), msg.Text("Value", strconv.Quote(name)), msg.Text("Key", b.Usual.String()))
		}
	}
	return all, err
}

// Into returns the stored keys with these in them. Unknown entries stay.
func (all Bindings) Into(stored map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, stored)
	for _, b := range all {
		if _, listed := stored[b.setting]; listed || b.Key != b.Usual {
			merged[b.setting] = b.Key.String()
		}
	}
	return merged
}

// Rival returns the first other binding that has the key of the i-th, or -1.
func (all Bindings) Rival(i int) int {
	for other, b := range all {
		if other != i && b.Key == all[i].Key {
			return other
		}
	}
	return -1
}

// owner returns the binding for which a key works, or -1. One that the player gave it to goes
// before one that has it by default, so that a new command never takes a key away.
func (all Bindings) owner(key ebiten.Key) int {
	if i := slices.IndexFunc(all, func(b Binding) bool { return b.Key == key && b.Key != b.Usual }); i >= 0 {
		return i
	}
	return slices.IndexFunc(all, func(b Binding) bool { return b.Key == key })
}

// KeyFor returns the key that the player presses for a usual one.
func (all Bindings) KeyFor(usual ebiten.Key) ebiten.Key {
	if i := slices.IndexFunc(all, func(b Binding) bool { return b.Usual == usual }); i >= 0 {
		return all[i].Key
	}
	return usual
}

// translate turns the keys that were pressed into the usual ones, in place. Ctrl+A and Ctrl+C stay where they are.
func (all Bindings) translate(keys []ebiten.Key, withControl bool) (usual []ebiten.Key) {
	fixed := func(key ebiten.Key) bool { return withControl && (key == ebiten.KeyA || key == ebiten.KeyC) }
	usual = keys[:0]
	for _, key := range keys {
		switch i := all.owner(key); {
		case fixed(key), i < 0 && all.KeyFor(key) == key:
			usual = append(usual, key)
		case i >= 0 && !fixed(all[i].Usual):
			usual = append(usual, all[i].Usual)
		}
	}
	return usual
}

// Timings is the usual key of the overlay with the times of frames and ticks.
const Timings = ebiten.KeyF7
