package sheet

import "time"

// Steps is the work of baking pictures, cut up so that the window stays alive meanwhile.
type Steps struct {
	list []func()
	done int
}

// Add appends steps.
func (s *Steps) Add(steps ...func()) { s.list = append(s.list, steps...) }

// Done reports whether all steps have run.
func (s *Steps) Done() bool { return s.done == len(s.list) }

// Run runs at least one step, and more until the time is spent. It returns the share that is done.
func (s *Steps) Run(budget time.Duration) float64 {
	for start := time.Now(); !s.Done(); {
		s.list[s.done]()
		s.list[s.done] = nil // and with it, what it held on to
		s.done++
		if time.Since(start) >= budget {
			return float64(s.done) / float64(len(s.list))
		}
	}
	return 1
}
