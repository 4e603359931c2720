package order

// ID names an order for as long as it is in a queue, wherever it moves there. All units that got
// it by one command hold it under one id, and so do those that a factory hands it to. Zero is no order.
type ID uint32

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
