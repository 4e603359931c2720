// Package library keeps the player's records: in folders on the desktop, and in
// IndexedDB in a browser. They are the same bytes in both.
//
// Nothing here ever replaces a record, a record appears whole or not at all, and
// one that some copy of the game is still writing is left alone. Every call may
// wait for the disk, so a window makes them on goroutines of their own.
package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Kind tells how a record came to be kept. It is also the name of its folder.
type Kind string

// The kinds. Bots have a budget of their own, so that a script's thousand matches push out none of the player's.
const (
	Named     Kind = "saves"   // never pruned
	Automatic Kind = "replays" // of matches played in the window
	Bots      Kind = "bots"    // of matches played without one
	Opened    Kind = "opened"  // copies of files from elsewhere, and never pruned
	Reports   Kind = "reports" // no records, but the files of desyncs in a browser, which has no other place for them
)

var kinds = [...]Kind{Named, Automatic, Bots, Opened}

// Kept reports whether records of the kind are never pruned.
func (k Kind) Kept() bool { return k == Named || k == Opened }

// Played reports whether records of the kind are of the player's own matches.
func (k Kind) Played() bool { return k == Named || k == Automatic }

// maxAutomatic is how many records of each pruned kind are kept, if they fit its budget.
const maxAutomatic = 200

// Entry is one record in the library.
type Entry struct {
	Kind     Kind
	Name     string
	Size     int64
	Modified time.Time
	// Busy says that a running match is writing it.
	Busy bool
	// Prunable says that the game made it by itself, and will delete it to make room.
	Prunable bool

	file string // its name in the folder
}

// Key tells an entry from all others.
func (e Entry) Key() string { return string(e.Kind) + "/" + e.file }

// Library is one player's records. Any goroutine may use it.
type Library struct {
	backend *backend
	budget  int64 // bytes, for each kind that is pruned

	replacing sync.Mutex // a report
}

// Open returns the library in a data folder, or with "" in the user's own. It touches nothing yet.
func Open(dataDir string) *Library { return &Library{backend: newBackend(dataDir), budget: budget} }

// List returns all records, the newest first.
func (l *Library) List() ([]Entry, error) { return l.listBusy(kinds[:]...) }

func (l *Library) listBusy(of ...Kind) ([]Entry, error) {
	entries, err := l.list(of...)
	l.backend.markBusy(entries)
	return entries, msg.Wrap(err, "library.not_listed")
}

func (l *Library) list(of ...Kind) (entries []Entry, err error) {
	for _, kind := range of {
		some, fault := l.backend.list(kind)
		for i, e := range some {
			some[i].Prunable = !kind.Kept() && l.backend.made(e)
		}
		entries = append(entries, some...)
		err = cmp.Or(err, fault)
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Name, a.Name))
	})
	return entries, err
}

// Read returns a record's bytes.
func (l *Library) Read(e Entry) ([]byte, error) { return l.backend.read(e) }

// Save keeps a record under a name. If that is taken, it gets a number.
func (l *Library) Save(name string, data []byte) (Entry, error) {
	e, err := l.create(Named, name, data)
	return e, msg.Wrap(err, "library.not_saved")
}

func (l *Library) create(kind Kind, name string, data []byte) (Entry, error) {
	return withFreeName(kind, name, func(e Entry) error { return l.backend.create(e, data) })
}

// Import keeps a copy of a record that was opened from a file, unless the library has that record.
func (l *Library) Import(file string, data []byte) error {
	entries, _ := l.List() // if that fails, so does the copy
	has := func(e Entry) bool {
		if e.Size != int64(len(data)) && !e.Busy {
			return false
		}
		held, err := l.Read(e)
		return err == nil && bytes.HasPrefix(held, data) // a running match's has grown since
	}
	if slices.ContainsFunc(entries, has) {
		return nil
	}
	name := file
	if e, ok := entryOf(Opened, file); ok {
		name = e.Name
	}
	_, err := l.create(Opened, name, data)
	return msg.Wrap(err, "library.not_added")
}

// Rename gives a record a name, and so keeps it for good.
func (l *Library) Rename(old Entry, name string) (Entry, error) {
	if l.busy(old) {
		return old, errBusy
	}
	e, err := withFreeName(Named, name, func(e Entry) error {
		if e.Key() == old.Key() {
			return nil
		}
		return l.backend.move(old, e)
	})
	if err != nil {
		return old, msg.Wrap(err, "library.not_renamed")
	}
	l.backend.dropStaleMarkers(old.Kind)
	return e, nil
}

// Delete removes a record.
func (l *Library) Delete(e Entry) error {
	if l.busy(e) {
		return errBusy
	}
	if err := l.remove(e); err != nil {
		return msg.Wrap(err, "library.not_deleted")
	}
	l.backend.dropStaleMarkers(e.Kind)
	return nil
}

// remove succeeds if the entry is gone already.
func (l *Library) remove(e Entry) error {
	if err := l.backend.remove(e); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

const errBusy msg.Code = "library.busy"

func (l *Library) busy(e Entry) bool {
	one := []Entry{e}
	l.backend.markBusy(one)
	return one[0].Busy
}

// withFreeName tries a name, and then numbered ones, until take finds one free.
func withFreeName(kind Kind, name string, take func(Entry) error) (Entry, error) {
	name = CleanName(name)
	for n := 1; ; n++ {
		e := Entry{Kind: kind, Name: name}
		if n > 1 {
			e.Name = fmt.Sprintf("%s (%d)", name, n)
		}
		e.file = fileName(e.Name)
		if err := take(e); !errors.Is(err, fs.ErrExist) {
			return e, err
		}
	}
}

// prune deletes the oldest records of a kind that are over its budget. The newest always stays.
// Those that the player has put there neither go nor count.
func (l *Library) prune(kind Kind) {
	defer l.backend.dropStaleMarkers(kind)
	entries, _ := l.list(kind) // what cannot be listed or deleted just stays
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !e.Prunable })
	var size int64
	for i, e := range entries {
		size += e.Size
		if i > 0 && (size > l.budget || i >= maxAutomatic) {
			l.backend.markBusy(entries[i:])
			for _, old := range entries[i:] {
				if !old.Busy {
					_ = l.backend.remove(old)
				}
			}
			return
		}
	}
}

// Destination is a [record.Sink] for one match.
type Destination struct {
	library *Library
	path    string
	kind    Kind
	warn    func(error)
}

// Destination returns the place for a match's record: the file at a path, or
// without one the library. Warn is called at most once, on another goroutine.
func (l *Library) Destination(path string, kind Kind, warn func(error)) *Destination {
	return &Destination{l, path, kind, warn}
}

// Begin makes the file.
func (d *Destination) Begin(title string, first []byte) (record.File, error) {
	if d.path != "" {
		return beginAt(d.path, first)
	}
	l := d.library
	defer l.prune(d.kind)
	e, err := l.create(d.kind, time.Now().Format("2006-01-02 15.04.05 ")+title, first)
	if err != nil {
		return nil, err
	}
	l.backend.markMade(e, first)
	return l.backend.extend(e)
}

// Failed passes the warning on.
func (d *Destination) Failed(err error) {
	if !errors.Is(err, record.ErrEndLost) {
		err = msg.Wrap(err, "library.not_recording")
	}
	d.warn(err)
}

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

// MaxName is the most characters in a name. At four bytes each, with a number
// and the extension, they fit the 255 bytes that file systems allow.
const MaxName = 56

// CleanName makes any text a name: one line, of at most MaxName characters.
func CleanName(name string) string {
	runes := []rune(oneLine(name))
	return cmp.Or(strings.TrimSpace(string(runes[:min(len(runes), MaxName)])), "Unnamed")
}

func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(text), " ")
}

// fileName spells a name so that every system takes it as one plain file's.
// Letters of any script stay as they are, for the player to find in the folder.
func fileName(name string) string {
	var file strings.Builder
	for i, r := range name {
		if strings.ContainsRune(`/\:*?"<>|%`, r) || i == 0 && (r == '.' || namesDevice(name)) {
			fmt.Fprintf(&file, "%%%02X", r)
		} else {
			file.WriteRune(r)
		}
	}
	return file.String() + record.Extension
}

// namesDevice reports whether Windows would open a device for a file of that name, whatever its extension.
func namesDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.TrimRight(stem, " 0123456789¹²³")
	return !strings.ContainsFunc(stem, func(r rune) bool { return r > unicode.MaxASCII }) &&
		slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM", "LPT", "CONIN$", "CONOUT$"}, strings.ToUpper(stem))
}

// entryOf undoes fileName. It also takes the files that a player has put into the folder.
func entryOf(kind Kind, file string) (Entry, bool) {
	extension := record.Extension
	if kind == Reports {
		extension = reportExtension
	}
	at := len(file) - len(extension)
	if at <= 0 || !strings.EqualFold(file[at:], extension) || file[0] == '.' {
		return Entry{}, false
	}
	name, err := url.PathUnescape(file[:at])
	if err != nil {
		name = file[:at]
	}
	return Entry{Kind: kind, Name: oneLine(name), file: file}, true
}
