package signaling

import (
	"context"
	"errors"
	"time"
)

// TCP doubles its pause after each loss, so under heavy loss one connection in a few stalls for
// a minute, while a fresh one would open in a second. A dial therefore races several.
const (
	// dialEvery is the head start of one attempt over the next.
	dialEvery = 1500 * time.Millisecond
	// attemptTime allows for TLS over a satellite, with a loss or two.
	attemptTime = 12 * time.Second
	// dialTime is when no further attempt begins.
	dialTime = 15 * time.Second
)

// opening is the outcome of an attempt: a socket, and the first message if that was waited for.
type opening struct {
	socket socket
	first  message
	err    error
}

// conclusive reports whether another attempt would end the same way. A network that loses a few
// packets in a row can also make a host seem unreachable, or have it hang up.
func (o opening) conclusive() bool {
	var f failure
	errors.As(o.err, &f)
	return o.err == nil || o.first.Type != "" || f.kind == refused || f.kind == unknownName || f.kind == badCertificate
}

// race returns the first attempt that is conclusive or ends at once, with at most so many under way.
// Those that succeed later are given to discard.
func race(ctx context.Context, most int, attempt func(context.Context) opening, discard func(opening)) opening {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	open, stop := withWakingTimeout(ctx, dialTime)
	defer stop()

	outcomes, running := make(chan opening), 0
	begin := func() {
		limited, cancel := withWakingTimeout(ctx, attemptTime)
		o := attempt(limited)
		if cause := context.Cause(limited); cause != nil && !o.conclusive() {
			o.err = cause
		}
		cancel()
		select {
		case outcomes <- o:
		case <-ctx.Done():
			if o.err == nil {
				discard(o)
			}
		}
	}
	last := opening{err: context.DeadlineExceeded}
	for next, rounds := time.After(0), 0; ; {
		select {
		case <-next:
			if open.Err() == nil && running < most {
				running++
				go begin()
			} else if running == 0 {
				return last
			}
			next = time.After(dialEvery)
			rounds++
		case o := <-outcomes:
			if o.conclusive() || rounds == 1 {
				return o
			}
			last = o
			running--
		case <-ctx.Done():
			return opening{err: context.Cause(ctx)}
		}
	}
}

// withWakingTimeout does not count the time in which the program stands still. A page dials as it
// starts, and on a slow device its first frames keep its one thread for longer than any host needs.
func withWakingTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	const step = 500 * time.Millisecond
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		defer cancel(context.DeadlineExceeded)
		for ; limit > 0 && ctx.Err() == nil; limit -= step {
			select {
			case <-time.After(step):
			case <-ctx.Done():
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
