package record

import (
	"bytes"
	"cmp"
	"compress/flate" // the page has this inflater anyway, for zip and PNG
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Record is a record that was read. It never changes, so any goroutine may use it.
type Record struct {
	Format int
	Header
	// Spans and Snapshots are in the order of their ticks. There is a snapshot
	// at the start, and wherever a span does not begin at the end of the last.
	Spans     []Span
	Snapshots []Snapshot

	// Closed says that the record was ended in good order.
	Closed bool
	// Damage, if not nil, wraps ErrCut or ErrDamaged, and says why the record
	// holds less than its file.
	Damage error

	// Commands counts each seat's. CommandBytes is the size of all spans in the
	// file, with their checksums and framing.
	Commands     [order.MaxSeats]int
	CommandBytes int

	data       []byte
	body       int // where the header ends
	last       fixed.Tick
	history    []byte // all commands, unpacked
	marks      []mark
	cameras    []note[Camera]
	groups     []note[Groups]
	autoGroups []note[AutoGroups]
	bookmarks  []note[Bookmarks]
	progress   []note[Progress]
	fogs       []note[Fog]
	origins    []note[Origin]
}

// mark says where a chunk ends in the file, and how far into the match it reaches.
type mark struct {
	end  int
	tick fixed.Tick
}

// Snapshot is a State that is still packed.
type Snapshot struct {
	Stamp
	chunk chunk
	end   int // in the file
}

// Load unpacks the state. Its world has yet to be validated.
func (s *Snapshot) Load() (State, error) {
	state := State{Stamp: s.Stamp}
	content, err := s.chunk.unpack()
	if err == nil {
		err = codec.Decode(content, state.walkContent)
	}
	return state, err
}

// Sniff reports whether data, which may be only the start of a file, begins like a record.
func Sniff(data []byte) bool { return bytes.HasPrefix(data, []byte(signature)) }

// ReadAll takes in a file's bytes. It stops at once if they are no record's, or over the limit.
func ReadAll(file io.Reader, size int64) ([]byte, error) {
	start := make([]byte, len(signature))
	n, err := io.ReadFull(file, start)
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	case !Sniff(start[:n]):
		return nil, notRecord(start[:n])
	case size > MaxSize:
		return nil, errOversize
	}
	data := bytes.NewBuffer(append(make([]byte, 0, max(size, 0)+bytes.MinRead), start...))
	_, err = data.ReadFrom(io.LimitReader(file, MaxSize))
	return data.Bytes(), err
}

var errOversize = msg.Error("record.oversize", msg.Int("Megabytes", MaxSize>>20))

func notRecord(start []byte) error {
	switch {
	case len(start) == 0:
		return msg.Wrap(ErrNotRecord, "record.empty")
	case bytes.HasPrefix([]byte(signature), start):
		return msg.Wrap(ErrCut, "record.before_match")
	case bytes.Contains(start[:min(len(start), len(signature))], []byte(signature[1:7])):
		return msg.Wrap(ErrDamaged, "record.changed_as_text")
	}
	return ErrNotRecord
}

// Read takes a record apart, and keeps data. It fails only if nothing can be
// played: of a record that is cut or damaged it returns what comes before.
func Read(data []byte) (*Record, error) { return read(&reader{}, data) }

// Skim is a faster Read for lists. Its record has no commands, and cannot be played.
func Skim(data []byte) (*Record, error) { return read(&reader{skim: true}, data) }

type reader struct {
	Record
	skim     bool
	inflater io.ReadCloser
}

func read(r *reader, data []byte) (*Record, error) {
	switch {
	case !Sniff(data):
		return nil, notRecord(data)
	case len(data) > MaxSize:
		return nil, errOversize
	case len(data) < preamble:
		return nil, notRecord(data[:len(signature)])
	}
	r.data = data
	r.Format = int(binary.LittleEndian.Uint16(data[len(signature):]))
	if r.Format > Format {
		return nil, msg.Error("record.newer", msg.Int("Format", r.Format), msg.Int("Newest", Format))
	}
	if r.Format == 0 {
		return nil, Damaged(errors.New("there is no format 0"))
	}
	for at := preamble; at < len(data) && r.Damage == nil; {
		c, n, err := nextChunk(data[at:])
		if err != nil {
			r.Damage = cutOrDamaged(data[at:], err)
		} else if err := r.take(c, at, at+n); err != nil {
			r.Damage = Damaged(err)
		}
		at += n
	}
	if len(r.Snapshots) == 0 {
		return nil, msg.Wrap(cmp.Or[error](r.Damage, ErrCut), "record.before_match")
	}
	if !r.Closed && r.Damage == nil {
		r.Damage = ErrCut
	}
	record := r.Record
	return &record, nil
}

// take adds a chunk that lies between two offsets to the record, whole or not at all.
func (r *reader) take(c chunk, start, end int) (err error) {
	tick := r.last
	switch {
	case r.Closed:
		return errors.New("something follows the end")
	case len(r.marks) == maxChunks:
		return fmt.Errorf("there are more than %d chunks", maxChunks)
	case (c.kind == headerChunk) != (r.body == 0), r.body != 0 && c.kind != stateChunk && len(r.Snapshots) == 0:
		return errors.New("a chunk is out of order")
	case c.kind == headerChunk:
		r.body = end
		return r.takeHeader(c)
	case c.kind == endChunk:
		r.Closed = true
		return nil
	case c.kind == turnsChunk:
		err = r.takeSpan(c, start, end)
	case c.kind == stateChunk:
		err = r.takeState(c, end)
	case c.kind == cameraChunk:
		tick, err = takeNote(c, &r.cameras, (*Camera).walk)
	case c.kind == groupsChunk:
		tick, err = takeNote(c, &r.groups, (*Groups).walk)
	case c.kind == autoGroupsChunk:
		tick, err = takeNote(c, &r.autoGroups, (*AutoGroups).walk)
	case c.kind == bookmarksChunk:
		tick, err = takeNote(c, &r.bookmarks, (*Bookmarks).walk)
	case c.kind == progressChunk:
		tick, err = takeNote(c, &r.progress, (*Progress).walk)
	case c.kind == fogChunk:
		tick, err = takeNote(c, &r.fogs, (*Fog).walk)
	case c.kind == originChunk:
		tick, err = takeNote(c, &r.origins, (*Origin).walk)
	case c.kind < firstNote:
		err = fmt.Errorf("there is no chunk of kind %d", c.kind)
	}
	if err == nil {
		r.marks = append(r.marks, mark{end, max(tick, r.last)})
	}
	return err
}

func (r *reader) takeHeader(c chunk) (err error) {
	if err := codec.Decode(c.fields, r.walk); err != nil {
		return err
	}
	r.Setup, err = c.unpack()
	return err
}

func (r *reader) takeSpan(c chunk, start, end int) error {
	s := Span{fileEnd: end}
	if err := codec.Decode(c.fields, s.walk); err != nil {
		return err
	}
	if s.From != r.last {
		return fmt.Errorf("turns from tick %d follow those up to %d", s.From, r.last)
	}
	s.start, s.end = len(r.history), len(r.history)
	if !r.skim && c.size > 0 {
		history, err := r.inflate(c)
		if err != nil {
			return err
		}
		s.end = len(history)
		turns, err := s.turns(history)
		if err != nil {
			return err
		}
		r.history = history
		for _, command := range slices.Concat(turns...) {
			r.Commands[command.Seat]++
		}
	}
	r.Spans = append(r.Spans, s)
	r.CommandBytes += end - start
	r.last = s.To
	return nil
}

// inflate returns the history with a chunk's commands added.
func (r *reader) inflate(c chunk) ([]byte, error) {
	const bestRatio = 1032 // of deflate
	if len(r.history)+c.size > maxHistory {
		return nil, fmt.Errorf("the commands are over the limit of %d MB", maxHistory>>20)
	}
	if c.size/bestRatio > len(c.packed) {
		return nil, errUnpack
	}
	if r.inflater == nil {
		r.inflater = flate.NewReader(nil)
	}
	if err := r.inflater.(flate.Resetter).Reset(bytes.NewReader(c.packed), dictionary(r.history)); err != nil {
		return nil, err
	}
	history := slices.Grow(r.history, c.size)[:len(r.history)+c.size]
	if _, err := io.ReadFull(r.inflater, history[len(r.history):]); err != nil {
		return nil, errUnpack
	}
	return history, nil
}

func (r *reader) takeState(c chunk, end int) error {
	s := Snapshot{chunk: c, end: end}
	if err := codec.Decode(c.fields, s.walk); err != nil {
		return err
	}
	s.Replaces = s.Replaces || len(r.Snapshots) == 0
	if s.Tick < r.last || s.Tick > maxTick || s.Tick > r.last && !s.Replaces {
		return fmt.Errorf("a snapshot of tick %d follows the turns up to %d", s.Tick, r.last)
	}
	r.Snapshots = append(r.Snapshots, s)
	r.last = s.Tick
	return nil
}

// First is the tick at which the record starts. It is not 0 if its maker joined late.
func (r *Record) First() fixed.Tick { return r.Snapshots[0].Tick }

// Last is the tick at which the record ends.
func (r *Record) Last() fixed.Tick { return r.last }

// Size is the length of the file.
func (r *Record) Size() int { return len(r.data) }

// Bytes returns the file. Do not change it.
func (r *Record) Bytes() []byte { return slices.Clip(r.data) }

// SpanAfter returns the span with the turn that follows a tick, or nil at the end or before a gap.
func (r *Record) SpanAfter(tick fixed.Tick) *Span {
	i := sort.Search(len(r.Spans), func(i int) bool { return r.Spans[i].To > tick })
	if i == len(r.Spans) || r.Spans[i].From > tick {
		return nil
	}
	return &r.Spans[i]
}

// Turns returns the commands of each of a span's turns.
func (r *Record) Turns(s *Span) [][]order.Issued {
	turns, _ := s.turns(r.history) // Read has seen that they decode
	return turns
}

// SnapshotsUpTo returns the snapshots that are no later than a tick.
func (r *Record) SnapshotsUpTo(tick fixed.Tick) []Snapshot {
	return r.Snapshots[:sort.Search(len(r.Snapshots), func(i int) bool { return r.Snapshots[i].Tick > tick })]
}
