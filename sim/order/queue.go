package order

// ID names an order for as long as it is in a queue, wherever it moves there. All units that got
// it by one command hold it under one id, and so do those that a factory hands it to. Zero is no order.
//
// Whoever gives an order names it, and so can edit it before it has run. From its low bits up an id
// has the seat, the namer, a bit for a patrol's way home, and a serial number.
type ID uint32

// Namer is who chose an id. Each counts on its own for each seat.
type Namer uint8

// The namers.
const (
	ByPlayer     Namer = iota
	BySimulation       // for a command that came without an id
	ByScene
)

const (
	namerShift  = 3
	homeBit     = 1 << 5
	serialShift = 6
)

// NewID takes a serial number from 1. Those start over after 67 million.
func NewID(by Seat, namer Namer, serial uint32) ID {
	return ID(serial)<<serialShift | ID(namer)<<namerShift | ID(by)
}

// Namer returns who chose it.
func (id ID) Namer() Namer { return Namer(id % homeBit >> namerShift) }

// Serial returns its number.
func (id ID) Serial() uint32 { return uint32(id >> serialShift) }

// Home returns the id of the way home, for the point that opens a patrol.
func (id ID) Home() ID { return id | homeBit }

// Follows reports whether another is among the so many ids that were given out before it.
func (id ID) Follows(other ID, within uint16) bool {
	gap := id - other
	return gap != 0 && gap%(1<<serialShift) == 0 && gap.Serial() <= uint32(within)
}

// Insertion is where in a queue a command puts what it adds.
type Insertion uint8

// The numbers of the insertions are stored in records.
const (
	Last        Insertion = iota // an order without Queue is also the only one
	First                        // before the current one, which goes on afterwards
	LeastDetour                  // where it makes the way least longer; in a queue of production, first

	Insertions // how many there are
)

// Keeps reports whether the units keep the orders that they have.
func (c *Command) Keeps() bool { return c.Queue || c.Insert != Last }

// TargetIndex returns where a SetTarget goes among so many targets. They make no way, so there is no detour.
func (c *Command) TargetIndex(targets int) int {
	if c.Insert == Last {
		return targets
	}
	return 0
}
