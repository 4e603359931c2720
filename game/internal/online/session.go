package online

import (
	"context"
	"sync"
)

// Session is one peer's way into a network match. Any goroutine may call its
// methods, and only Close waits. Changes show in a later View.
type Session struct {
	requests chan func(*peer)
	answers  chan string
	changed  chan struct{}
	cancel   context.CancelFunc
	done     chan struct{}

	mu   sync.Mutex
	view View
}

// maxRequests is how many calls may wait for the session's goroutine.
const maxRequests = 64

// newSession runs life as the session's goroutine. Its error shows in the View.
func newSession(v View, life func(context.Context, *Session) error) *Session {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Session{
		requests: make(chan func(*peer), maxRequests), answers: make(chan string, 1), changed: make(chan struct{}, 1),
		cancel: cancel, done: make(chan struct{}), view: v,
	}
	go func() {
		defer close(s.done)
		if err := life(ctx, s); err != nil {
			v := s.View()
			v.Phase, v.Err = Failed, err
			s.publish(v)
		}
	}()
	return s
}

// View returns the session as it stands.
func (s *Session) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// Changed yields after the View may have changed, for one reader.
func (s *Session) Changed() <-chan struct{} { return s.changed }

func (s *Session) publish(v View) {
	s.mu.Lock()
	s.view = v
	s.mu.Unlock()
	trySend(s.changed, struct{}{})
}

// Answer tries again while the View has a Challenge: with a password, or if there is no seat, as a spectator.
func (s *Session) Answer(password string) { trySend(s.answers, password) }

// Leave quits the lobby or the match, and frees the port shortly after.
func (s *Session) Leave() { s.cancel() }

// Close leaves, and waits until the others have been told: a few seconds at most.
func (s *Session) Close() {
	s.Leave()
	<-s.done
}
