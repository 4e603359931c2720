package grid

import "github.com/ackack-rts/ackack/sim/fixed"

// Side is a side of a building. The numbers are stored in records and snapshots.
type Side uint8

// The sides, clockwise.
const (
	AnySide Side = iota // the game chooses
	South
	West
	North
	East
)

// Valid reports whether s is one of the constants.
func (s Side) Valid() bool { return s <= East }

// Next returns the side that follows clockwise.
func (s Side) Next() Side { return s%East + 1 }

// Outwards returns the direction in which the side faces.
func (s Side) Outwards() fixed.Angle { return fixed.Angle(s) * fixed.Quarter }

// Heading returns the heading of a factory that has its door on this side. Unturned, the door is in the south.
func (s Side) Heading() fixed.Angle { return s.Outwards() - fixed.Quarter }

// DoorOf returns the side on which a factory with a heading has its door.
func DoorOf(heading fixed.Angle) Side { return South + Side(heading/fixed.Quarter) }

// Strip returns the row of cells that runs along a side of r, so many cells out. The first touches r.
func (r Rect) Strip(s Side, out int32) Rect {
	switch s {
	case West:
		r.Min.X, r.Max.X = r.Min.X-out, r.Min.X-out+1
	case North:
		r.Min.Y, r.Max.Y = r.Min.Y-out, r.Min.Y-out+1
	case East:
		r.Min.X, r.Max.X = r.Max.X+out-1, r.Max.X+out
	default:
		r.Min.Y, r.Max.Y = r.Max.Y+out-1, r.Max.Y+out
	}
	return r
}

// Forecourt is how many cells before a door count for how open it is.
const Forecourt = 5

// OpenSide returns the side of a site with the most ground before it that can be driven
// over and is not taken. Of equals it is the one that most faces the middle of the map.
func (m *Map) OpenSide(site Rect, taken func(Cell) bool) Side {
	inwards := m.Bounds().Centre().Sub(site.Centre())
	best, most, bestFacing := South, int32(-1), int64(0)
	for s := South; s <= East; s++ {
		out := s.Outwards().Vec(fixed.Cell)
		// On a diagonal the side to the left wins, which is the same side however the map is turned.
		facing := 2 * out.Dot(inwards)
		if out.Cross(inwards) > 0 {
			facing++
		}
		if room := m.roomBefore(site, s, taken); room > most || room == most && facing > bestFacing {
			best, most, bestFacing = s, room, facing
		}
	}
	return best
}

// roomBefore counts the free cells that lie in a straight line out from a side.
func (m *Map) roomBefore(site Rect, s Side, taken func(Cell) bool) (room int32) {
	first, step := site.Strip(s, 1), s.Outwards().Vec(1)
	for y := first.Min.Y; y < first.Max.Y; y++ {
		for x := first.Min.X; x < first.Max.X; x++ {
			for out := range int32(Forecourt) {
				c := Cell{x + out*int32(step.X), y + out*int32(step.Y)}
				if !m.At(c).Passable() || taken(c) {
					break
				}
				room++
			}
		}
	}
	return room
}
