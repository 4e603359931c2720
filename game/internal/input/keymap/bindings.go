package keymap

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/order"
)

// Binding is something that a key does in a match. The match knows only the
// usual keys: the player's own are turned into those before it sees them.
type Binding struct {
	Label      string
	Usual, Key ebiten.Key
}

// id is the binding's name in the settings.
func (b Binding) id() string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(b.Label))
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
	add := func(label string, name control.Key) {
		key, _ := keyCalled(string(name))
		all = append(all, Binding{label, key, key})
	}
	for kind := order.Move; kind <= order.SelfDestruct; kind++ {
		if key := control.KeyOf(kind); key != "" {
			name, _ := hud.Explain(kind)
			add(name, key)
		}
	}
	add("Upgrade", control.KeyUpgrade)
	for i, key := range control.GridKeys() {
		add(fmt.Sprint("Build tile ", i+1), key)
	}
	add("Next build page", control.KeyPage)
	add("Commander", control.KeyCommander)
	add("Idle engineer", control.KeyIdle)
	add("Idle factory", control.KeyFactory)
	add("Whole army", control.KeyArmy)
	for _, way := range []string{"Up", "Left", "Down", "Right"} {
		add("Pan "+strings.ToLower(way), control.Key("Arrow"+way))
	}
	add("Last alert", "Space")
	add("Pause", "F9")
	add("Slower", "Minus")
	add("Faster", "Equal")
	add("Quick save", "F5")
	add("Quick load", "F8")
	add("Network", "F3")
	add("Ping", control.KeyPing)
	add("Players", "F4")
	add("Timings", "F7")
	return all
}

// Reserved reports whether a key has a use that cannot be changed.
func Reserved(key ebiten.Key) bool {
	name := key.String()
	return slices.ContainsFunc([]string{"Digit", "Shift", "Control", "Alt", "Meta"}, func(kind string) bool { return strings.HasPrefix(name, kind) }) ||
		slices.Contains([]string{"Escape", "Enter", "NumpadEnter", "F1", "F10", "F11"}, name)
}

// bindingsFrom applies the stored keys. Where one cannot be used, the usual one stays and the error says so.
func bindingsFrom(stored map[string]string) (all Bindings, err error) {
	all = Usual()
	for i, b := range all {
		name, changed := stored[b.id()]
		if key, ok := keyCalled(name); ok && !Reserved(key) {
			all[i].Key = key
		} else if changed && err == nil {
			err = fmt.Errorf("keys.%s is %q, which is no key that can be bound, so it stays %v", b.id(), name, b.Usual)
		}
	}
	return all, err
}

// Into returns the stored keys with these in them. Unknown entries stay.
func (all Bindings) Into(stored map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, stored)
	for _, b := range all {
		if _, listed := stored[b.id()]; listed || b.Key != b.Usual {
			merged[b.id()] = b.Key.String()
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
		switch i := slices.IndexFunc(all, func(b Binding) bool { return b.Key == key }); {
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
