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
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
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
	shelves *shelves
	budget  int64 // bytes, for each kind that is pruned

	replacing sync.Mutex // a report
}

// Open returns the library in a data folder, or with "" in the user's own. It touches nothing yet.
func Open(dataDir string) *Library { return &Library{shelves: newShelves(dataDir), budget: budget} }

// List returns all records, the newest first.
func (l *Library) List() ([]Entry, error) { return l.listBusy(kinds[:]...) }

func (l *Library) listBusy(of ...Kind) ([]Entry, error) {
	entries, err := l.list(of...)
	l.shelves.markBusy(entries)
	if err != nil {
		err = fmt.Errorf("the records cannot be listed: %w", err)
	}
	return entries, err
}

func (l *Library) list(of ...Kind) (entries []Entry, err error) {
	for _, kind := range of {
		some, fault := l.shelves.list(kind)
		for i, e := range some {
			some[i].Prunable = !kind.Kept() && l.shelves.made(e)
		}
		entries, err = append(entries, some...), cmp.Or(err, fault)
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Name, a.Name)) })
	return entries, err
}

// Read returns a record's bytes.
func (l *Library) Read(e Entry) ([]byte, error) { return l.shelves.read(e) }

// Save keeps a record under a name. If that is taken, it gets a number.
func (l *Library) Save(name string, data []byte) (Entry, error) {
	e, err := claim(Named, name, func(e Entry) error { return l.shelves.create(e, data) })
	if err != nil {
		return e, fmt.Errorf("the match could not be saved: %w", err)
	}
	return e, nil
}

// Adopt keeps a copy of a record that was opened from a file, unless the library has that record.
func (l *Library) Adopt(file string, data []byte) error {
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
	if _, err := claim(Opened, name, func(e Entry) error { return l.shelves.create(e, data) }); err != nil {
		return fmt.Errorf("the record could not be added to the list: %w", err)
	}
	return nil
}

// Rename gives a record a name, and so keeps it for good.
func (l *Library) Rename(old Entry, name string) (Entry, error) {
	if err := l.free(old); err != nil {
		return old, err
	}
	e, err := claim(Named, name, func(e Entry) error {
		if e.Key() == old.Key() {
			return nil
		}
		return l.shelves.move(old, e)
	})
	if err != nil {
		return old, fmt.Errorf("the record could not be renamed: %w", err)
	}
	l.shelves.sweep(old.Kind)
	return e, nil
}

// Delete removes a record.
func (l *Library) Delete(e Entry) error {
	if err := l.free(e); err != nil {
		return err
	}
	if err := l.shelves.remove(e); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the record could not be deleted: %w", err)
	}
	l.shelves.sweep(e.Kind)
	return nil
}

var errBusy = errors.New("a running match is still writing that record")

func (l *Library) free(e Entry) error {
	one := []Entry{e}
	if l.shelves.markBusy(one); one[0].Busy {
		return errBusy
	}
	return nil
}

// claim tries a name, and then numbered ones, until take finds one free.
func claim(kind Kind, name string, take func(Entry) error) (Entry, error) {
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
	defer l.shelves.sweep(kind)
	entries, _ := l.list(kind) // what cannot be listed or deleted just stays
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !e.Prunable })
	var size int64
	for i, e := range entries {
		if size += e.Size; i > 0 && (size > l.budget || i >= maxAutomatic) {
			l.shelves.markBusy(entries[i:])
			for _, old := range entries[i:] {
				if !old.Busy {
					_ = l.shelves.remove(old)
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
	e, err := claim(d.kind, time.Now().Format("2006-01-02 15.04.05 ")+title, func(e Entry) error { return l.shelves.create(e, first) })
	var file record.File
	if err == nil {
		l.shelves.markMade(e, first)
		file, err = l.shelves.extend(e)
	}
	l.prune(d.kind)
	return file, err
}

// Failed passes the warning on.
func (d *Destination) Failed(err error) {
	if !errors.Is(err, record.ErrEndLost) {
		err = fmt.Errorf("the match goes on, but is not being recorded: %w", err)
	}
	d.warn(err)
}
