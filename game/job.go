package game

import "time"

// job is work that is too slow for a frame, on a goroutine of its own. The zero value is idle.
type job[T any] struct{ result chan T }

func (j *job[T]) running() bool { return j.result != nil }

// start forgets any work that is still running.
func (j *job[T]) start(work func() T) {
	result := make(chan T, 1)
	j.result = result
	go func() {
		if inBrowser { // there is one thread: let this frame be seen first
			time.Sleep(time.Millisecond)
		}
		result <- work()
	}()
}

// poll returns the result once.
func (j *job[T]) poll() (result T, done bool) {
	select {
	case result = <-j.result:
		j.result = nil
		return result, true
	default:
		return result, false
	}
}
