package library

import (
	"bytes"
	"errors"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
)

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
