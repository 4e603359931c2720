package order

// Seats is a set of seats, a bit for each.
type Seats uint8

// Has reports whether a seat is in the set. One that cannot exist is in none.
func (s Seats) Has(seat Seat) bool { return s&(1<<seat) != 0 }

// Set puts a seat in, or takes it out.
func (s *Seats) Set(seat Seat, in bool) {
	*s &^= 1 << seat
	if in {
		*s |= 1 << seat
	}
}
