package faults

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"runtime/debug"
)

// RunAll plays the lobby and the match of count seeds from first on, as many at a time as there are
// processors, and yields each with its failure or nil, in order. It stops early
// when ctx ends.
func (l *Lab) RunAll(ctx context.Context, first uint64, count int) iter.Seq2[uint64, error] {
	return func(yield func(uint64, error) bool) {
		var running []chan error
		for done := 0; done < count && ctx.Err() == nil; done++ {
			for len(running) < min(runtime.GOMAXPROCS(0), count-done) {
				result, seed := make(chan error, 1), first+uint64(done+len(running))
				running = append(running, result)
				go func() { result <- l.survive(seed) }()
			}
			if !yield(first+uint64(done), <-running[0]) {
				return
			}
			running = running[1:]
		}
	}
}

// survive makes a broken invariant one seed's failure, so that its number is not lost.
func (l *Lab) survive(seed uint64) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return errors.Join(RunLobby(seed), l.Run(seed))
}
