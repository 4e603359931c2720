// Package remote puts a match behind a [worker.Port], where only bytes cross.
//
// The page's side is an [Engine], and the worker's is [Jobs]. The page keeps the WebRTC links, which
// a worker cannot make, and the record's file. So besides intents, frames, status and files, the port
// carries datagrams and the recorder's writes.
package remote

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// What a worker may be started for.
const (
	matchJob  = "match"
	resumeJob = "resume"
	siegeJob  = "siege"
)

// tag is the first byte of a match's message, and says what follows.
type tag byte

const (
	// Both ways.
	datagramTag tag = iota
	diskTag         // a diskCall to the page, and back with its results

	// To the worker.
	startTag
	intentTag
	ackTag // for each frame that has arrived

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

func open(data []byte) (*record.Match, error) { return record.Open(record.Read(data)) }

// diskOp is a method of a [record.Sink], or of its file.
type diskOp uint8

const (
	beginOp diskOp = iota
	writeOp
	syncOp
	rereadOp
	closeOp
	failedOp
)

// diskCall has a method's arguments, and on its way back the results.
type diskCall struct {
	Op    diskOp
	Title string
	Data  []byte
	Size  int
	Err   msg.Message
}

// workerDisk is the recorder's sink and file in a worker. It makes one call at a time, and waits for the page.
type workerDisk func(diskCall) *diskCall

func (d workerDisk) Begin(title string, first []byte) (record.File, error) {
	return d, d(diskCall{Op: beginOp, Title: title, Data: first}).Err.Err()
}

func (d workerDisk) Write(data []byte) (int, error) {
	reply := d(diskCall{Op: writeOp, Data: data})
	return reply.Size, reply.Err.Err()
}

func (d workerDisk) Reread(size int) ([]byte, error) {
	reply := d(diskCall{Op: rereadOp, Size: size})
	return reply.Data, reply.Err.Err()
}

func (d workerDisk) Sync() error      { return d(diskCall{Op: syncOp}).Err.Err() }
func (d workerDisk) Close() error     { return d(diskCall{Op: closeOp}).Err.Err() }
func (d workerDisk) Failed(err error) { d(diskCall{Op: failedOp, Err: msg.Of(err)}) }

// pageDisk is the real sink and file.
type pageDisk struct {
	sink record.Sink
	file record.File
	open bool
}

func (d *pageDisk) do(c *diskCall) *diskCall {
	var reply diskCall
	var err error
	switch c.Op {
	case beginOp:
		d.file, err = d.sink.Begin(c.Title, c.Data)
		d.open = err == nil
	case writeOp:
		reply.Size, err = d.file.Write(c.Data)
	case syncOp:
		err = d.file.Sync()
	case rereadOp:
		reply.Data, err = d.file.Reread(c.Size)
	case closeOp:
		d.open, err = false, d.file.Close()
	case failedOp:
		d.sink.Failed(c.Err.Err())
	}
	reply.Err = msg.Of(err)
	return &reply
}
