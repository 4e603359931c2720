// Package remote puts a match behind a [worker.Port], where only bytes cross.
//
// The page's side is an [Engine], and the worker's is [Serve]. The page keeps the WebRTC links, which
// a worker cannot make, and the record's file. So besides intents, frames, status and files, the port
// carries datagrams and the recorder's writes.
package remote

import (
	"errors"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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

type diskCall struct {
	Op    diskOp
	Title string
	Data  []byte
	Size  int
	Err   msg.Message
}

type diskReply struct {
	Data []byte
	Err  msg.Message
}

// workerDisk is the recorder's sink and file in a worker. It makes one call at a time, and waits for the page.
type workerDisk struct {
	port    worker.Port
	replies chan *diskReply
}

func (d workerDisk) call(c diskCall) ([]byte, error) {
	post(d.port, diskTag, &c)
	reply := <-d.replies
	return reply.Data, reply.Err.Err()
}

func (d workerDisk) run(c diskCall) error {
	_, err := d.call(c)
	return err
}

func (d workerDisk) Begin(title string, first []byte) (record.File, error) {
	return d, d.run(diskCall{Op: beginOp, Title: title, Data: first})
}

func (d workerDisk) Write(data []byte) (int, error) {
	if err := d.run(diskCall{Op: writeOp, Data: data}); err != nil {
		return 0, err
	}
	return len(data), nil
}

func (d workerDisk) Reread(size int) ([]byte, error) {
	return d.call(diskCall{Op: rereadOp, Size: size})
}
func (d workerDisk) Sync() error      { return d.run(diskCall{Op: syncOp}) }
func (d workerDisk) Close() error     { return d.run(diskCall{Op: closeOp}) }
func (d workerDisk) Failed(err error) { _ = d.run(diskCall{Op: failedOp, Err: msg.Of(err)}) }

// pageDisk is the real sink and file.
type pageDisk struct {
	sink record.Sink
	file record.File
}

func (d *pageDisk) do(c *diskCall) *diskReply {
	var data []byte
	var err error
	switch c.Op {
	case beginOp:
		d.file, err = d.sink.Begin(c.Title, c.Data)
	case writeOp:
		_, err = d.file.Write(c.Data)
	case syncOp:
		err = d.file.Sync()
	case rereadOp:
		err = errors.ErrUnsupported
		if file, ok := d.file.(record.Rereader); ok {
			data, err = file.Reread(c.Size)
		}
	case closeOp:
		err = d.file.Close()
	case failedOp:
		d.sink.Failed(c.Err.Err())
	}
	return &diskReply{data, msg.Of(err)}
}
