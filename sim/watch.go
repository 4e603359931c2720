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

// breath is how many items a long loop takes between calls of the watcher.
const breath = 256

// watch lets the owner of a world, which has a clock, time it or share a thread with it.
type watch struct {
	watcher func(Stage)
	stage   Stage
	again   func() // pause, for the walker; nil without a watcher
}

// Watch has watcher called at the start of each stage, and again every few
// hundred units within it. It may block, but must not use the world. It returns
// nothing, so nothing local can reach the world through it.
func (w *World) Watch(watcher func(Stage)) { w.watcher, w.again = watcher, w.pause }

func (w *watch) enter(stage Stage) {
	w.stage = stage
	w.pause()
}

func (w *watch) pause() {
	if w.watcher != nil {
		w.watcher(w.stage)
	}
}

// breathe is called with the index of each item of a long loop.
func (w *watch) breathe(i int) {
	if i&(breath-1) == breath-1 && w.watcher != nil {
		w.watcher(w.stage)
	}
}
