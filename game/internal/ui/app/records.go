package app

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Sink is where a match in the window is recorded: at a path, or without one in the library.
func (a *App) Sink(path string) record.Sink {
	return a.Library.Destination(path, library.Automatic, func(err error) {
		a.tasks.post(func() { a.Warn("records.not_recorded", err) })
	})
}

// Source yields a record's name and bytes.
type Source func() (name string, data []byte, err error)

// Stored is the source of a record in the library.
func (a *App) Stored(e library.Entry) Source {
	return func() (string, []byte, error) {
		data, err := a.Library.Read(e)
		return e.Name, data, err
	}
}

// OpenRecord reads a record while the player waits, and passes it on.
func (a *App) OpenRecord(from Source, then func(*record.Match)) {
	a.openRecord(from, func(_ string, rec *record.Match) { then(rec) })
}

// WatchFile plays a record from outside the library, which then has a copy of it.
func (a *App) WatchFile(from Source) { a.openRecord(from, a.WatchOpened) }

// WatchOpened is [App.WatchFile] for a file that has been read.
func (a *App) WatchOpened(file string, rec *record.Match) {
	a.Go.Watch(rec)
	a.Finish(func() func() {
		err := a.Library.Import(file, rec.Bytes())
		return func() { a.ShowError("records.not_kept", err) }
	})
}

func (a *App) openRecord(from Source, then func(name string, rec *record.Match)) {
	a.Await("records.opening", func(context.Context) func() {
		name, data, err := from()
		var rec *record.Match
		if err == nil {
			rec, err = record.Open(record.Read(data))
		}
		err = msg.Wrap(err, "records.unopened", msg.Text("Name", library.CleanName(name)))
		return func() {
			if !a.ShowError("records.cannot_open", err) {
				then(name, rec)
			}
		}
	})
}

// File is the source of a record outside the library.
func File(files fs.FS, name string) Source {
	return func() (string, []byte, error) {
		file, err := files.Open(name)
		if err != nil {
			return name, nil, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return name, nil, err
		}
		data, err := record.ReadAll(file, info.Size())
		return name, data, err
	}
}

// ListRecords passes the library's entries on, once the matches that were left have finished their records.
func (a *App) ListRecords(then func([]library.Entry, error)) {
	closing := slices.Clone(a.closing)
	a.Later(func() func() {
		for _, closed := range closing {
			<-closed
		}
		entries, err := a.Library.ListAll()
		return func() { then(entries, err) }
	})
}

// KeepFiles stores what a match hands over, and tells of each in a later frame, under the name that it got,
// and at last that no more come. Call leave on leaving the match: later lists, and the program's end, then wait.
func (a *App) KeepFiles(m client.Match, kept func(f client.File, err error), ended func()) (leave func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for f := range m.Files() {
			err := cmp.Or(f.Err.Err(), a.keepFile(&f))
			a.tasks.post(func() { kept(f, err) })
		}
		a.tasks.post(ended)
	}()
	return func() { a.awaitAtEnd(done) }
}

// keepFile puts a desync's reports into the data folder, or in a browser among the records.
func (a *App) keepFile(f *client.File) error {
	switch {
	case !f.Err.IsZero():
	case f.Kind == client.SavedMatch:
		e, err := a.Library.Save(f.Name, f.Data)
		f.Name = cmp.Or(e.Name, f.Name)
		return err
	case !InBrowser:
		path, err := a.Store.KeepReport(f.Name, f.Data)
		if a.Launch.OnReport != nil {
			a.Launch.OnReport(*f, path, err)
		}
		return err
	case f.Kind == client.AllReports:
		return a.Library.KeepReport(f.Name, f.Data)
	}
	return nil
}
