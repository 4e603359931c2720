package library

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"math"
	"slices"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/msg"
)

const budget = 100 << 20

// The database has two stores. "files" maps [kind, file name] to {id, size,
// modified}, and "parts" maps [id, offset] to bytes. So appending writes only
// what is new, and renaming moves nothing.
type backend struct{ database }

func newBackend(string) *backend { return new(backend) }

// Nobody but the game can put a file here, so there is nothing to keep track of.
func (*backend) markMade(Entry, []byte) {}
func (*backend) made(Entry) bool        { return true }
func (*backend) dropStaleMarkers(Kind)  {}

func fileKey(e Entry) []any { return []any{string(e.Kind), e.file} }

func between(low, high []any) js.Value {
	return js.Global().Get("IDBKeyRange").Call("bound", low, high)
}

func partsOf(file js.Value) js.Value {
	return between([]any{file.Get("id"), 0}, []any{file.Get("id"), math.Inf(1)})
}

func (b *backend) list(kind Kind) ([]Entry, error) {
	var keys, files js.Value
	err := b.transact("readonly", func(store, _ js.Value) {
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
			e.Size = int64(file.Get("size").Float())
			e.Modified = time.UnixMilli(int64(file.Get("modified").Float()))
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (b *backend) stat(e Entry) (js.Value, error) {
	var request js.Value
	if err := b.transact("readonly", func(files, _ js.Value) { request = files.Call("get", fileKey(e)) }); err != nil {
		return request, err
	}
	if request.Get("result").IsUndefined() {
		return request, fs.ErrNotExist
	}
	return request.Get("result"), nil
}

// with runs a transaction on a record that exists.
func (b *backend) with(e Entry, mode string, requests func(file, files, parts js.Value)) error {
	file, err := b.stat(e)
	if err != nil {
		return err
	}
	return b.transact(mode, func(files, parts js.Value) { requests(file, files, parts) })
}

func (b *backend) read(e Entry) ([]byte, error) {
	var request js.Value
	err := b.with(e, "readonly", func(file, _, parts js.Value) { request = parts.Call("getAll", partsOf(file)) })
	if err != nil {
		return nil, err
	}
	var data []byte
	for i, parts := 0, request.Get("result"); i < parts.Length(); i++ {
		data = appendBytes(data, parts.Index(i))
	}
	return data, nil
}

func (b *backend) create(e Entry, data []byte) error {
	return (&appender{backend: b, entry: e, id: rand.Text()}).store("add", data)
}

func (b *backend) move(from, to Entry) error {
	return b.with(from, "readwrite", func(file, files, _ js.Value) {
		files.Call("add", file, fileKey(to))
		files.Call("delete", fileKey(from))
	})
}

func (b *backend) remove(e Entry) error {
	return b.with(e, "readwrite", func(file, files, parts js.Value) {
		files.Call("delete", fileKey(e))
		parts.Call("delete", partsOf(file))
	})
}

func (b *backend) extend(e Entry) (record.File, error) {
	file, err := b.stat(e)
	if err != nil {
		return nil, err
	}
	a := &appender{backend: b, entry: e, id: file.Get("id").String(), size: file.Get("size").Int()}
	a.unsubscribe = listen(func(message string, say func(string)) {
		if message == whoWrites {
			say(e.Key())
		}
	})
	return a, nil
}

// appender is a record that this page writes.
type appender struct {
	backend     *backend
	entry       Entry
	id          string
	size        int
	unsubscribe func()
}

func (a *appender) store(method string, data []byte) error {
	err := a.backend.transact("readwrite", func(files, parts js.Value) {
		file := map[string]any{"id": a.id, "size": a.size + len(data), "modified": time.Now().UnixMilli()}
		files.Call(method, file, fileKey(a.entry))
		parts.Call("put", byteArray(data), []any{a.id, a.size})
	})
	if err == nil {
		a.size += len(data)
	}
	return err
}

func (a *appender) Write(data []byte) (int, error) {
	// A connection that was opened again may find the storage erased. The rest of a record is of no use then.
	_, err := a.backend.stat(a.entry)
	if errors.Is(err, fs.ErrNotExist) {
		err = msg.Error("library.storage_erased")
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
	data, err := a.backend.read(a.entry)
	return data[:min(size, len(data))], err
}

// Sync has nothing to do, since each transaction asks for the disk itself.
func (a *appender) Sync() error { return nil }

func (a *appender) Close() error {
	a.unsubscribe()
	return nil
}

// A page at a plain http address has no locks, so it asks the other tabs which records they write.
const (
	whoWrites   = "?"
	answersTake = 250 * time.Millisecond
)

func (b *backend) markBusy(entries []Entry) {
	for i := range entries {
		entries[i].Busy = false
	}
	unsubscribe := listen(func(key string, _ func(string)) {
		if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key() == key }); i >= 0 {
			entries[i].Busy = true
		}
	}, whoWrites)
	time.Sleep(answersTake)
	unsubscribe()
}

func beginAt(string, []byte) (record.File, error) { return nil, errNoFiles }

// ReadFile fails: a page cannot open paths.
func ReadFile(string) ([]byte, error) { return nil, errNoFiles }

// BusyAt is false: a page writes to no path.
func BusyAt(string) bool { return false }

const errNoFiles msg.Code = "library.no_paths"

// Persist asks the browser never to erase the library by itself, and waits to hear whether it agrees. Otherwise it may
// when the disk runs low, and Safari does after seven days without a visit. Firefox asks the player, so ask seldom.
func Persist() bool {
	answer := make(chan bool, 1)
	take := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0].Equal(js.ValueOf(true))
		return nil
	})
	defer take.Release()
	// A page at a plain http address has no navigator.storage.
	err := catch(func() { js.Global().Get("navigator").Get("storage").Call("persist").Call("then", take, take) })
	return err == nil && <-answer
}

// Export shows the player a record as a file: here, as a download.
func (l *Library) Export(e Entry) error {
	data, err := l.Read(e)
	if err == nil {
		download(e.file, data)
	}
	return err
}

// Download hands the player a record's bytes, whether or not the library has them.
func Download(name string, data []byte) { download(fileName(CleanName(name)), data) }

// DownloadReport hands the player a desync's file.
func DownloadReport(file string, data []byte) { download(file, data) }

func download(file string, data []byte) {
	blob := js.Global().Get("Blob").New([]any{byteArray(data)}, map[string]any{"type": "application/octet-stream"})
	address := js.Global().Get("URL").Call("createObjectURL", blob)
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", file)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { js.Global().Get("URL").Call("revokeObjectURL", address) })
}

// Choose lets the player pick a record's file, and waits for that. Without a choice it returns no name.
func Choose() (name string, data []byte, err error) {
	// It has no "accept": Safari would grey out every file, since it does not know the extension.
	input := js.Global().Get("document").Call("createElement", "input")
	input.Set("type", "file")
	input.Set("hidden", true)
	// On an iPhone, one that is not in the document may never tell of the choice.
	js.Global().Get("document").Get("body").Call("append", input)
	defer input.Call("remove")
	if await(input, func() { input.Call("click") }, "change", "cancel") == "cancel" || input.Get("files").Length() == 0 {
		return "", nil, nil
	}
	file := input.Get("files").Index(0)
	name, size := file.Get("name").String(), int64(file.Get("size").Float())
	// The start says whether the rest is worth reading.
	const start = 64
	if data, err = readBlob(file.Call("slice", 0, start)); err == nil {
		_, err = record.ReadAll(bytes.NewReader(data), size)
	}
	if err == nil {
		data, err = readBlob(file)
	}
	return name, data, err
}

func readBlob(blob js.Value) ([]byte, error) {
	reader := js.Global().Get("FileReader").New()
	if await(reader, func() { reader.Call("readAsArrayBuffer", blob) }, "load", "error") == "error" {
		return nil, errors.New(reader.Get("error").Get("message").String())
	}
	return appendBytes(nil, js.Global().Get("Uint8Array").New(reader.Get("result"))), nil
}
