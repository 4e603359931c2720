//go:build !js

package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/desktop"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
)

const budget = 500 << 20

// A draft is a file that does not have its name yet. One that is a day old was left by a crash.
const (
	draftPrefix = ".ackack-draft-"
	draftLife   = 24 * time.Hour
)

// shelves are the folders under "records" in the data folder.
type shelves struct {
	root string
	err  error // why there is no root
}

func newShelves(dataDir string) *shelves {
	dir, err := store.Folder(dataDir)
	return &shelves{filepath.Join(dir, "records"), err}
}

func (s *shelves) path(e Entry) string { return filepath.Join(s.root, string(e.Kind), e.file) }

func (s *shelves) list(kind Kind) ([]Entry, error) {
	if s.err != nil {
		return nil, s.err
	}
	dir := filepath.Join(s.root, string(kind))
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

func (s *shelves) markBusy(entries []Entry) {
	for i, e := range entries {
		entries[i].Busy = desktop.Locked(s.path(e))
	}
}

func (s *shelves) read(e Entry) ([]byte, error) { return ReadFile(s.path(e)) }

func (s *shelves) remove(e Entry) error { return os.Remove(s.path(e)) }

func (s *shelves) extend(e Entry) (record.File, error) { return extend(s.path(e)) }

func (s *shelves) create(e Entry, data []byte) error {
	if s.err != nil {
		return s.err
	}
	return create(s.path(e), data)
}

func (s *shelves) move(from, to Entry) error {
	if err := makeFolder(filepath.Dir(s.path(to))); err != nil {
		return err
	}
	return move(s.path(from), s.path(to))
}

// ReadFile returns the bytes of the record at a path. It gives up at once on what is no record.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil && info.IsDir() {
		return nil, fmt.Errorf("%w, but a folder", record.ErrNotRecord)
	}
	var data []byte
	if err == nil {
		data, err = record.ReadAll(file, info.Size())
	}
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
		return fmt.Errorf("cannot make the folder %s: %s", dir, cause(err).Error())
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
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, cause(err))
	}
	return nil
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
	return growing{file}, nil
}

// growing is a record's file while its match runs.
type growing struct{ *os.File }

func (g growing) Reread(size int) ([]byte, error) {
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
		err = fmt.Errorf("%s: %w", path, errBusy)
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

func (stream) Sync() error { return nil }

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
	dir := filepath.Join(l.shelves.root, string(e.Kind))
	if err := cmp.Or(l.shelves.err, makeFolder(dir)); err != nil {
		return err
	}
	if desktop.ShowFolder(dir) != nil {
		return fmt.Errorf("no file manager would open it. The records are in %s", dir)
	}
	return nil
}

// Choose is for browsers, where it lets the player pick a file. The desktop has its folder for that.
func Choose() (name string, data []byte, err error) { return "", nil, errors.ErrUnsupported }

// Download is for browsers too.
func Download(string, []byte) {}

// Persist reports that nothing erases the library by itself.
func Persist() bool { return true }
