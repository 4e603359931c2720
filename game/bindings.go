package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// binding is something that a key does in a match. The match knows only the
// usual keys: the player's own are turned into those before it sees them.
type binding struct {
	label      string
	usual, key ebiten.Key
}

// id is the binding's name in the settings.
func (b binding) id() string {
	return strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(b.label))
}

type bindings []binding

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

func usualBindings() (all bindings) {
	add := func(label string, name control.Key) {
		key, _ := keyCalled(string(name))
		all = append(all, binding{label, key, key})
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

// reserved reports whether a key has a use that cannot be changed.
func reserved(key ebiten.Key) bool {
	name := key.String()
	return slices.ContainsFunc([]string{"Digit", "Shift", "Control", "Alt", "Meta"}, func(kind string) bool { return strings.HasPrefix(name, kind) }) ||
		slices.Contains([]string{"Escape", "Enter", "NumpadEnter", "F1", "F10", "F11"}, name)
}

// bindingsFrom applies the stored keys. Where one cannot be used, the usual one stays and the error says so.
func bindingsFrom(stored map[string]string) (all bindings, err error) {
	all = usualBindings()
	for i, b := range all {
		name, changed := stored[b.id()]
		if key, ok := keyCalled(name); ok && !reserved(key) {
			all[i].key = key
		} else if changed && err == nil {
			err = fmt.Errorf("keys.%s is %q, which is no key that can be bound, so it stays %v", b.id(), name, b.usual)
		}
	}
	return all, err
}

// into returns the stored keys with these in them. Unknown entries stay.
func (all bindings) into(stored map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, stored)
	for _, b := range all {
		if _, listed := stored[b.id()]; listed || b.key != b.usual {
			merged[b.id()] = b.key.String()
		}
	}
	return merged
}

// rival returns the first other binding that has the key of the i-th, or -1.
func (all bindings) rival(i int) int {
	for other, b := range all {
		if other != i && b.key == all[i].key {
			return other
		}
	}
	return -1
}

// keyFor returns the key that the player presses for a usual one.
func (all bindings) keyFor(usual ebiten.Key) ebiten.Key {
	if i := slices.IndexFunc(all, func(b binding) bool { return b.usual == usual }); i >= 0 {
		return all[i].key
	}
	return usual
}

// translate turns the keys that were pressed into the usual ones, in place. Ctrl+A and Ctrl+C stay where they are.
func (all bindings) translate(keys []ebiten.Key, withControl bool) (usual []ebiten.Key) {
	fixed := func(key ebiten.Key) bool { return withControl && (key == ebiten.KeyA || key == ebiten.KeyC) }
	usual = keys[:0]
	for _, key := range keys {
		switch i := slices.IndexFunc(all, func(b binding) bool { return b.key == key }); {
		case fixed(key), i < 0 && all.keyFor(key) == key:
			usual = append(usual, key)
		case i >= 0 && !fixed(all[i].usual):
			usual = append(usual, all[i].usual)
		}
	}
	return usual
}

// applyControls makes the frame's input what the player's settings say it means.
func (a *app) applyControls(in *widget.Input) {
	if a.ui.Modal() || a.ui.Editing() {
		return
	}
	switch a.scene.(type) {
	case *battle:
		in.Pressed, in.Held = a.bindings.translate(in.Pressed, in.Control), a.bindings.translate(in.Held, in.Control)
	case *replay: // which has keys of its own, but pans alike
		in.Held = a.bindings.translate(in.Held, in.Control)
	}
}
