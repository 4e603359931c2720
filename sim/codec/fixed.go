package codec

import (
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Vec walks a place.
func (w *Walker) Vec(name string, v *fixed.Vec) {
	if w.mode == writing {
		w.numbers = append(w.numbers, int64(v.X), int64(v.Y))
		return
	}
	w.Enter(name)
	Int(w, "x", &v.X)
	Int(w, "y", &v.Y)
	w.Leave()
}

// Vec3 walks a point in the air.
func (w *Walker) Vec3(name string, v *fixed.Vec3) {
	if w.mode == writing {
		w.numbers = append(w.numbers, int64(v.X), int64(v.Y), int64(v.Z))
		return
	}
	w.Enter(name)
	Int(w, "x", &v.X)
	Int(w, "y", &v.Y)
	Int(w, "z", &v.Z)
	w.Leave()
}

// Vecs walks a list of at most limit places.
func (w *Walker) Vecs(name string, v *[]fixed.Vec, limit int) {
	Slice(w, name, v, limit, func(p *fixed.Vec, w *Walker) { w.Vec("", p) })
}

// VecNear walks a place that is often at or near another, already walked, and then takes few bytes.
func (w *Walker) VecNear(name string, v *fixed.Vec, other fixed.Vec) {
	switch w.mode {
	case writing:
		w.numbers = append(w.numbers, int64(v.X-other.X), int64(v.Y-other.Y))
	case reading:
		w.Vec(name, v)
		*v = other.Add(*v)
	default:
		w.Vec(name, v)
	}
}
