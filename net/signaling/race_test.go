//go:build !js

package signaling

import (
	"context"
	"errors"
	"net"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func stall(ctx context.Context) opening {
	<-ctx.Done()
	return opening{err: ctx.Err()}
}

func TestADialThatGetsNoAnswerEndsAsATimeout(t *testing.T) {
	for _, most := range []int{1, maxDials} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			o := race(t.Context(), most, stall, nil)
			took := time.Since(began)
			if took < dialTime || took > dialTime+attemptTime+dialEvery || !errors.Is(o.err, context.DeadlineExceeded) {
				t.Errorf("with %d at once, it ended after %v, with %v", most, took, o.err)
			}
		})
	}
}

func TestASlowAttemptMayWinAndTheLosersAreClosed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun, discarded atomic.Int32
		slow := func(context.Context) opening {
			first := begun.Add(1) == 1
			time.Sleep(10 * time.Second)
			return opening{first: message{Loopback: first}}
		}
		o := race(t.Context(), maxDials, slow, func(opening) { discarded.Add(1) })
		time.Sleep(time.Minute)
		if !o.first.Loopback || begun.Load() < 2 || discarded.Load() != begun.Load()-1 {
			t.Errorf("got %+v; of %d attempts, %d were closed", o, begun.Load(), discarded.Load())
		}
	})
}

// stalling is a listener whose first connection carries nothing, as after a few losses in a row.
type stalling struct {
	net.Listener
	stalled net.Conn
}

func (s *stalling) Accept() (_ net.Conn, err error) {
	if s.stalled == nil {
		if s.stalled, err = s.Listener.Accept(); err != nil {
			return nil, err
		}
	}
	return s.Listener.Accept()
}

func TestADialGetsPastAConnectionThatStalls(t *testing.T) {
	endpoint, host := NewEndpoint(true)
	server := httptest.NewUnstartedServer(endpoint)
	server.Listener = &stalling{Listener: server.Listener}
	server.Start()
	t.Cleanup(server.Close)
	t.Cleanup(host.Close)
	dial(t, server.URL).Close()
}
