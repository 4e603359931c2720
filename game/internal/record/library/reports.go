package library

import (
	"errors"

	"github.com/ackack-rts/ackack/sim/msg"
)

const reportExtension = ".zip"

// ListAll returns what [Library.List] does, and among it the [Reports].
func (l *Library) ListAll() ([]Entry, error) { return l.listBusy(append(kinds[:], Reports)...) }

// KeepReport stores the file of a desync, in place of an earlier one of that name, which had less.
func (l *Library) KeepReport(file string, data []byte) error {
	l.replacing.Lock()
	defer l.replacing.Unlock()
	e, draft := Entry{Kind: Reports, file: file}, Entry{Kind: Reports, file: "new-" + file}
	// The earlier one goes only once the new one is safe.
	err := l.remove(draft)
	if err == nil {
		err = l.backend.create(draft, data)
	}
	if err == nil {
		err = errors.Join(l.remove(e), l.backend.move(draft, e))
	}
	if err == nil {
		l.prune(Reports)
	}
	return msg.Wrap(err, "library.report_not_kept")
}
