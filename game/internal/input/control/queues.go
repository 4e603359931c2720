package control

// HasQueues reports whether any selected unit has an order waiting behind its current one.
func (s *selection) HasQueues() bool {
	for u := range s.examples() {
		if len(s.known.frame.OrdersOf(u)) > 1 {
			return true
		}
	}
	return false
}
