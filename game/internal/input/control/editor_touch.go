package control

// This file is the editor for fingers. They take a handle only after a hold: a drag pans, and a tap orders.

// underFinger returns the handle that a finger holds, or nil.
func (e *editor) underFinger(p Pointer) *handle {
	if e.gesture.aim != (aim{}) {
		return nil
	}
	return e.handleAt(p, fingerReach)
}

// TouchOrder lights the handle up that a resting finger would take, for this frame.
func (e *editor) TouchOrder(p Pointer) {
	if h := e.underFinger(p); h != nil {
		e.touched = h.ID
	}
}

// GrabOrder begins to drag the handle under a finger, if there is one. Sketches from the same place then carry it.
func (e *editor) GrabOrder(p Pointer) {
	if h := e.underFinger(p); h != nil {
		e.gesture.begin(p, false)
		e.grab(h)
	}
}

// PickOrder picks the handle on which a finger has rested, and reports whether there is one. A unit there comes first.
func (e *editor) PickOrder(p Pointer) bool {
	h := e.underFinger(p)
	if h == nil || p.Unit != 0 && (h.movable || p.Unit != h.Target) {
		return false
	}
	e.gesture.picked = h.ID
	return true
}
