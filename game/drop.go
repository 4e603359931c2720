package game

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/rules"
)

// drop takes the maps and rules files that were dropped on the window, for the next match, or opens a record.
func (a *app) drop(files fs.FS) {
	entries, err := fs.ReadDir(files, ".")
	a.report("Cannot open the file", err)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || maps.IsFile(e.Name()) }) {
		a.dropMap(files)
		// What else came with a map are its tilesets and templates.
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.EqualFold(path.Ext(e.Name()), ".toml") })
	}
	for _, entry := range entries {
		if strings.EqualFold(path.Ext(entry.Name()), record.Extension) && !a.inMatch() {
			a.openRecord(dropped(files, entry.Name()), a.watch)
			return
		}
		if err := a.take(files, entry.Name()); err != nil {
			a.report("Cannot open the file", fmt.Errorf("%s: %w", entry.Name(), err))
			return
		}
		if session := a.hostedLobby(); session != nil {
			session.SetRules(a.launch.Rules)
			continue
		}
		a.scene.leave(a)
		a.show(newSkirmish(a))
	}
}

func (a *app) inMatch() bool {
	switch a.scene.(type) {
	case *battle, *lobbyScene:
		return true
	}
	return false
}

func (a *app) take(files fs.FS, name string) error {
	if a.inMatch() && (a.hostedLobby() == nil || !strings.EqualFold(path.Ext(name), ".toml")) {
		return errors.New("files can be opened only before a match or lobby")
	}
	if strings.EqualFold(path.Ext(name), ".toml") {
		roster, err := readDropped(files, name, rules.MaxFileSize, rules.Parse)
		if err == nil {
			a.launch.Rules, a.rulesName = roster, name
		}
		return err
	}
	return errors.New("it is neither a map (.tmx, .tmj), rules (.toml) nor a record (.ackack)")
}

// readDropped reads one byte past the parser's limit, which is enough for that to refuse the file.
func readDropped[T any](files fs.FS, name string, limit int64, parse func([]byte) (*T, error)) (*T, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return parse(data)
}
