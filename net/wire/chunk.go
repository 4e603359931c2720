package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	// chunkHeader is a 32-bit serial number, then 1 on a message's last chunk.
	chunkHeader = 5
	// maxEarly is how many chunks may overtake the one that is due.
	maxEarly = 256
)

// Splitter cuts the messages for one reliable channel into numbered chunks.
// The zero value is ready to use.
type Splitter struct{ next uint32 }

// Split returns message as chunks of at most [MaxPacket] bytes.
func (s *Splitter) Split(message []byte) [][]byte {
	var chunks [][]byte
	for last := false; !last; s.next++ {
		size := min(len(message), MaxPacket-chunkHeader)
		last = size == len(message)
		header := append(binary.LittleEndian.AppendUint32(nil, s.next), bit(last, 1))
		chunks = append(chunks, append(header, message[:size]...))
		message = message[size:]
	}
	return chunks
}

// Joiner undoes a [Splitter]. It restores the chunks' order too: the channel
// keeps it, but in a browser each chunk is delivered on a goroutine of its own.
// The zero value is ready to use.
type Joiner struct {
	next    uint32
	early   map[uint32][]byte
	message []byte
}

// Join takes one chunk, which it keeps, and returns the messages that it
// completes. After an error the channel is beyond repair.
func (j *Joiner) Join(chunk []byte) ([][]byte, error) {
	if len(chunk) < chunkHeader || len(chunk) > MaxPacket {
		return nil, fmt.Errorf("chunk of %d bytes is not between %d and %d", len(chunk), chunkHeader, MaxPacket)
	}
	serial := binary.LittleEndian.Uint32(chunk)
	if serial-j.next > maxEarly || j.early[serial] != nil {
		return nil, errors.New("chunk is out of sequence")
	}
	if j.early == nil {
		j.early = map[uint32][]byte{}
	}
	j.early[serial] = chunk

	var messages [][]byte
	for ; j.early[j.next] != nil; j.next++ {
		due := j.early[j.next]
		delete(j.early, j.next)
		if len(j.message)+len(due)-chunkHeader > MaxMessage {
			return nil, fmt.Errorf("message is over the limit of %d bytes", MaxMessage)
		}
		j.message = append(j.message, due[chunkHeader:]...)
		if due[chunkHeader-1] != 0 {
			messages = append(messages, j.message)
			j.message = nil
		}
	}
	return messages, nil
}
