//go:build !js

package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/msg"
)

const budget = 500 << 20

// A draft is a file that does not have its name yet. One that is a day old was left by a crash.
const (
	draftPrefix = ".ackack-draft-"
	draftLife   = 24 * time.Hour
)

// backend keeps records in the folders under "records" in the data folder.
type backend struct {
	root string
	err  error // why there is no root
}

func newBackend(dataDir string) *backend {
	dir, err := store.Folder(dataDir)
	return &backend{filepath.Join(dir, "records"), err}
}

func (b *backend) path(e Entry) string { return filepath.Join(b.root, string(e.Kind), e.file) }

func (b *backend) list(kind Kind) ([]Entry, error) {
	if b.err != nil {
		return nil, b.err
	}
	dir := filepath.Join(b.root, string(kind))
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue // another copy of the game may have just pruned it
		}
		if e, ok := entryOf(kind, file.Name()); ok {
			e.Size, e.Modified = info.Size(), info.ModTime()
			entries = append(entries, e)
		} else if strings.HasPrefix(file.Name(), draftPrefix) && time.Since(info.ModTime()) > draftLife {
			_ = os.Remove(path) // or it stays, and harms nothing
		}
	}
	return entries, err
}

func (b *backend) markBusy(entries []Entry) {
	for i, e := range entries {
		entries[i].Busy = desktop.Locked(b.path(e))
	}
}

func (b *backend) read(e Entry) ([]byte, error) { return ReadFile(b.path(e)) }

func (b *backend) remove(e Entry) error { return os.Remove(b.path(e)) }

func (b *backend) extend(e Entry) (record.File, error) { return extend(b.path(e)) }

func (b *backend) create(e Entry, data []byte) error {
	if b.err != nil {
		return b.err
	}
	return create(b.path(e), data)
}

func (b *backend) move(from, to Entry) error {
	if err := makeFolder(filepath.Dir(b.path(to))); err != nil {
		return err
	}
	return move(b.path(from), b.path(to))
}

// ReadFile returns the bytes of the record at a path. It gives up at once on what is no record.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, cause(err)
	}
	if info.IsDir() {
		return nil, msg.Wrap(record.ErrNotRecord, "record.folder")
	}
	data, err := record.ReadAll(file, info.Size())
	return data, cause(err)
}

// BusyAt reports whether a running match is writing the record at a path.
func BusyAt(path string) bool { return desktop.Locked(path) }

// cause strips an error of its path, for callers that name the file in their own way.
func cause(err error) error {
	if p, ok := errors.AsType[*fs.PathError](err); ok {
		return p.Err
	}
	return err
}

// makeFolder never fails with fs.ErrExist, which would mean a name that is taken.
func makeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return msg.Error("library.no_folder", msg.Text("Folder", dir), msg.Part("Reason", msg.Of(cause(err))))
	}
	return nil
}

// create makes a file with its whole content, even if the power fails. If the name is taken, it fails with fs.ErrExist.
func create(path string, data []byte) error {
	dir := filepath.Dir(path)
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	if err := makeFolder(dir); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, draftPrefix)
	if err == nil {
		_, err = draft.Write(data)
		if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
			err = move(draft.Name(), path)
		}
		if err != nil {
			_ = os.Remove(draft.Name()) // the first error says more
		}
	}
	return msg.Wrap(cause(err), "library.unwritable", msg.Text("Folder", dir))
}

// move renames a file, unless the new name is taken.
func move(from, to string) error {
	// A link fails on a name that exists, where a rename would replace it.
	err := os.Link(from, to)
	switch {
	case err == nil:
		err = os.Remove(from)
	case !errors.Is(err, fs.ErrExist):
		// FAT has no links. There the name is claimed with an empty file.
		var claimed *os.File
		if claimed, err = os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
			return err
		}
		if err = cmp.Or(claimed.Close(), os.Rename(from, to)); err != nil {
			_ = os.Remove(to)
		}
	}
	if dir, fault := os.Open(filepath.Dir(to)); fault == nil {
		_, _ = dir.Sync(), dir.Close() // so that the name survives a power cut, on the systems that can
	}
	return err
}

// extend opens a file to append to, and marks it as busy until it is closed or the program ends.
func extend(path string) (record.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	desktop.Lock(file)
	return liveFile{file}, nil
}

// liveFile is a record's file while its match runs.
type liveFile struct{ *os.File }

func (g liveFile) Reread(size int) ([]byte, error) {
	data := make([]byte, size)
	_, err := g.ReadAt(data, 0)
	return data, err
}

// beginAt starts a record at a path of the user's. What was there is kept, under a numbered name.
func beginAt(path string, first []byte) (record.File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		err = nil // if it matters, create will say so
	case info.IsDir():
		err = &fs.PathError{Op: "open", Path: path, Err: syscall.EISDIR}
	case !info.Mode().IsRegular():
		return beginStream(path, first)
	case desktop.Locked(path):
		err = msg.Wrap(errBusy, "library.at_path", msg.Text("Path", path))
	case info.Size() == 0:
		err = os.Remove(path)
	default:
		err = setAside(path)
	}
	if err == nil {
		err = create(path, first)
	}
	if err != nil {
		return nil, err
	}
	return extend(path)
}

func setAside(path string) error {
	for n := 1; ; n++ {
		if err := move(path, fmt.Sprintf("%s.%d", path, n)); !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
}

// stream is a pipe or a device, which has nothing to sync.
type stream struct{ *os.File }

func (stream) Sync() error                { return nil }
func (stream) Reread(int) ([]byte, error) { return nil, errors.ErrUnsupported }

func beginStream(path string, first []byte) (record.File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(first); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return stream{file}, nil
}

// Export shows the player a record as a file: here, by opening its folder. Without a record it opens the library's.
func (l *Library) Export(e Entry) error {
	dir := filepath.Join(l.backend.root, string(e.Kind))
	if err := cmp.Or(l.backend.err, makeFolder(dir)); err != nil {
		return err
	}
	if desktop.ShowFolder(dir) != nil {
		return msg.Error("library.no_file_manager", msg.Text("Folder", dir))
	}
	return nil
}

// Choose is for browsers, where it lets the player pick a file. The desktop has its folder for that.
func Choose() (name string, data []byte, err error) { return "", nil, errors.ErrUnsupported }

// Download is for browsers too.
func Download(string, []byte) {}

// Persist reports that nothing erases the library by itself.
func Persist() bool { return true }

// DownloadReport is for a browser.
func DownloadReport(string, []byte) {}

// Neither its name nor its content tells a record that the game made here from a friend's that was copied in.
// So each that may be pruned has a marker: a small file, in a hidden folder, with the record's first bytes.
const (
	markerFolder = ".made"
	markerSuffix = ".made"
	markerSize   = 64 // enough for the time and the seat in a header
)

func (b *backend) marker(e Entry) string {
	return filepath.Join(b.root, markerFolder, string(e.Kind), e.file+markerSuffix)
}

// markMade may fail, and the record then stays for good.
func (b *backend) markMade(e Entry, first []byte) {
	if makeFolder(filepath.Dir(b.marker(e))) == nil {
		_ = os.WriteFile(b.marker(e), first[:min(len(first), markerSize)], 0o600)
	}
}

// made reports whether a file is still the one that the game made under its name.
func (b *backend) made(e Entry) bool {
	want, err := os.ReadFile(b.marker(e))
	if err != nil || len(want) == 0 {
		return false
	}
	file, err := os.Open(b.path(e))
	if err != nil {
		return false
	}
	defer file.Close()
	got := make([]byte, len(want))
	_, err = io.ReadFull(file, got)
	return err == nil && bytes.Equal(got, want)
}

// dropStaleMarkers removes those of records that are gone, so that one which the player puts back is the player's.
func (b *backend) dropStaleMarkers(kind Kind) {
	markers, _ := os.ReadDir(filepath.Join(b.root, markerFolder, string(kind))) // or there are none
	for _, marker := range markers {
		e := Entry{Kind: kind, file: strings.TrimSuffix(marker.Name(), markerSuffix)}
		if _, err := os.Lstat(b.path(e)); errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(b.marker(e)) // or it goes next time
		}
	}
}
