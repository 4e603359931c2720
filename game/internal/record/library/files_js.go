package library

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"math"
	"slices"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
)

const budget = 100 << 20

// The database has two stores. "files" maps [kind, file name] to {id, size,
// modified}, and "parts" maps [id, offset] to bytes. So appending writes only
// what is new, and renaming moves nothing.
type shelves struct{ database }

func newShelves(string) *shelves { return new(shelves) }

// Nobody but the game can put a file here, so there is nothing to keep track of.
func (*shelves) markMade(Entry, []byte) {}
func (*shelves) made(Entry) bool        { return true }
func (*shelves) sweep(Kind)             {}

func fileKey(e Entry) []any { return []any{string(e.Kind), e.file} }

func between(low, high []any) js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", low, high)
}

func partsOf(file js.Value) js.Value {
	return between([]any{file.Get("id"), 0}, []any{file.Get("id"), math.Inf(1)})
}

func (s *shelves) list(kind Kind) ([]Entry, error) {
	var keys, files js.Value
	err := s.transact("readonly", func(store, _ js.Value) {
		all := between([]any{string(kind)}, []any{string(kind), []any{}}) // a list sorts after every text
		keys, files = store.Call("getAllKeys", all), store.Call("getAll", all)
	})
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for i := range keys.Get("result").Length() {
		if e, ok := entryOf(kind, keys.Get("result").Index(i).Index(1).String()); ok {
			file := files.Get("result").Index(i)
			e.Size, e.Modified = int64(file.Get("size").Float()), time.UnixMilli(int64(file.Get("modified").Float()))
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (s *shelves) stat(e Entry) (js.Value, error) {
	var request js.Value
	if err := s.transact("readonly", func(files, _ js.Value) { request = files.Call("get", fileKey(e)) }); err != nil {
		return request, err
	}
	if request.Get("result").IsUndefined() {
		return request, fs.ErrNotExist
	}
	return request.Get("result"), nil
}

// with runs a transaction on a record that exists.
func (s *shelves) with(e Entry, mode string, requests func(file, files, parts js.Value)) error {
	file, err := s.stat(e)
	if err != nil {
		return err
	}
	return s.transact(mode, func(files, parts js.Value) { requests(file, files, parts) })
}

func (s *shelves) read(e Entry) ([]byte, error) {
	var request js.Value
	if err := s.with(e, "readonly", func(file, _, parts js.Value) { request = parts.Call("getAll", partsOf(file)) }); err != nil {
		return nil, err
	}
	var data []byte
	for i, parts := 0, request.Get("result"); i < parts.Length(); i++ {
		data = appendBytes(data, parts.Index(i))
	}
	return data, nil
}

func (s *shelves) create(e Entry, data []byte) error {
	return (&appender{shelves: s, entry: e, id: rand.Text()}).store("add", data)
}

func (s *shelves) move(from, to Entry) error {
	return s.with(from, "readwrite", func(file, files, _ js.Value) {
		files.Call("add", file, fileKey(to))
		files.Call("delete", fileKey(from))
	})
}

func (s *shelves) remove(e Entry) error {
	return s.with(e, "readwrite", func(file, files, parts js.Value) {
		files.Call("delete", fileKey(e))
		parts.Call("delete", partsOf(file))
	})
}

func (s *shelves) extend(e Entry) (record.File, error) {
	file, err := s.stat(e)
	if err != nil {
		return nil, err
	}
	a := &appender{shelves: s, entry: e, id: file.Get("id").String(), size: file.Get("size").Int()}
	a.hangUp = listen(func(message string, say func(string)) {
		if message == whoWrites {
			say(e.Key())
		}
	})
	return a, nil
}

// appender is a record that this page writes.
type appender struct {
	shelves *shelves
	entry   Entry
	id      string
	size    int
	hangUp  func()
}

func (a *appender) store(method string, data []byte) error {
	err := a.shelves.transact("readwrite", func(files, parts js.Value) {
		files.Call(method, map[string]any{"id": a.id, "size": a.size + len(data), "modified": time.Now().UnixMilli()}, fileKey(a.entry))
		parts.Call("put", byteArray(data), []any{a.id, a.size})
	})
	if err == nil {
		a.size += len(data)
	}
	return err
}

func (a *appender) Write(data []byte) (int, error) {
	// A connection that was opened again may find the storage erased. The rest of a record is of no use then.
	_, err := a.shelves.stat(a.entry)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("the browser has erased its storage")
	}
	if err == nil {
		err = a.store("put", data)
	}
	if err != nil {
		return 0, err
	}
	return len(data), nil
}

func (a *appender) Reread(size int) ([]byte, error) {
	data, err := a.shelves.read(a.entry)
	return data[:min(size, len(data))], err
}

// Sync has nothing to do, since each transaction asks for the disk itself.
func (a *appender) Sync() error { return nil }

func (a *appender) Close() error {
	a.hangUp()
	return nil
}

// A page at a plain http address has no locks, so it asks the other tabs which records they write.
const (
	whoWrites   = "?"
	answersTake = 250 * time.Millisecond
)

func (s *shelves) markBusy(entries []Entry) {
	for i := range entries {
		entries[i].Busy = false
	}
	defer listen(func(key string, _ func(string)) {
		if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key() == key }); i >= 0 {
			entries[i].Busy = true
		}
	}, whoWrites)()
	time.Sleep(answersTake)
}

func beginAt(string, []byte) (record.File, error) { return nil, errNoFiles }

// ReadFile fails: a page cannot open paths.
func ReadFile(string) ([]byte, error) { return nil, errNoFiles }

// BusyAt is false: a page writes to no path.
func BusyAt(string) bool { return false }

var errNoFiles = errors.New("a browser has no paths")
