// Package remote puts a match behind a [worker.Port], where only bytes cross.
//
// The page's side is an [Engine], and the worker's is [Serve]. The page keeps the WebRTC links, which
// a worker cannot make, and the record's file. So besides intents, frames, status and files, the port
// carries datagrams and the recorder's writes.
package remote

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// What a worker may be started for.
const (
	matchTask = "match"
	resumeJob = "resume"
	siegeJob  = "siege"
)

// tag is the first byte of a match's message, and says what follows.
type tag byte

const (
	// Both ways.
	datagramTag tag = iota
	diskTag         // a diskCall to the page, and its diskReply back

	// To the worker.
	startTag
	intentTag

	// To the page.
	frameTag
	statusTag
	fileTag
	doneTag
)

// start is the first message to a match's worker.
type start struct {
	Config client.Config // without its Past
	Past   []byte
	// Replay has the Past watched, and the Config ignored.
	Replay           bool
	Linked, Recorded bool
}

// update is a status, and how many intents the match had been sent by then.
type update struct {
	Status  client.Status
	Intents int
}

// moment is a tick of a record.
type moment struct {
	Record []byte
	Tick   fixed.Tick
}

func post[T any](port worker.Port, t tag, v *T) { port.Post(plain.Append([]byte{byte(t)}, v)) }

// decode panics on bytes that do not fit, since both ends are one build.
func decode[T any](data []byte, v *T) *T {
	if err := plain.Decode(data, v); err != nil {
		panic(err)
	}
	return v
}

func open(data []byte) (*record.Match, error) { return record.Open(record.Read(data)) }
