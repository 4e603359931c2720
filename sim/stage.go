package sim

// Stage names a part of the world's work.
type Stage string

// The stages of [World.Step] in their order, then those of [World.Capture] and [World.Frame].
const (
	Commands  Stage = "commands"
	Tasks     Stage = "tasks"
	Economy   Stage = "economy"
	Weapons   Stage = "weapons"
	Shots     Stage = "shots"
	Deaths    Stage = "deaths"
	Movement  Stage = "movement"
	Sight     Stage = "sight"
	Capturing Stage = "checksum"
	Framing   Stage = "frames"
	// Resting is the time between those calls.
	Resting Stage = ""
)

// Watch has watcher called at the start of each stage, so that the owner of a world, which has a clock, can time it.
// The watcher must not use the world. It returns nothing, so nothing local can reach the world through it.
func (w *World) Watch(watcher func(Stage)) { w.watcher = watcher }

func (w *World) enter(stage Stage) {
	if w.watcher != nil {
		w.watcher(stage)
	}
}
