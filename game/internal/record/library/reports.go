package library

import (
	"errors"
	"fmt"
	"io/fs"
)

const reportExtension = ".zip"

// ListAll returns what [Library.List] does, and among it the [Reports].
func (l *Library) ListAll() ([]Entry, error) { return l.listBusy(append(kinds[:], Reports)...) }

// KeepReport stores the file of a desync, in place of an earlier one of that name, which had less.
func (l *Library) KeepReport(file string, data []byte) error {
	l.replacing.Lock()
	defer l.replacing.Unlock()
	e, draft := Entry{Kind: Reports, file: file}, Entry{Kind: Reports, file: "new-" + file}
	discard := func(e Entry) error {
		if err := l.shelves.remove(e); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	// The earlier one goes only once the new one is safe.
	err := discard(draft)
	if err == nil {
		err = l.shelves.create(draft, data)
	}
	if err == nil {
		err = errors.Join(discard(e), l.shelves.move(draft, e))
	}
	if err != nil {
		return fmt.Errorf("cannot keep the desync reports: %w", err)
	}
	l.prune(Reports)
	return nil
}
