package online

// TakeSeat moves this peer to an open seat of a saved match.
func (s *Session) TakeSeat(seat int) {
	s.request(func(p *peer) error {
		p.guest.TakeSeat(seat)
		return nil
	})
}
