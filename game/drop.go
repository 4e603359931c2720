package game

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/rules"
)

// drop takes the maps and rules files that were dropped on the window, for the next match.
func (a *app) drop(files fs.FS) {
	entries, err := fs.ReadDir(files, ".")
	a.report("Cannot open the file", err)
	for _, entry := range entries {
		if err := a.take(files, entry.Name()); err != nil {
			a.report("Cannot open the file", fmt.Errorf("%s: %w", entry.Name(), err))
			return
		}
		a.show(newSkirmish(a))
	}
}

func (a *app) take(files fs.FS, name string) error {
	switch a.scene.(type) {
	case *battle, *lobbyScene:
		return errors.New("files can be opened only before a match or lobby")
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".tmx":
		field, err := readDropped(files, name, maps.MaxFileSize, maps.Read)
		if err == nil {
			a.launch.Map = field
			newSkirmish(a).SetMap(field)
		}
		return err
	case ".toml":
		roster, err := readDropped(files, name, rules.MaxFileSize, rules.Parse)
		if err == nil {
			a.launch.Rules, a.rulesName = roster, name
		}
		return err
	}
	return errors.New("it is neither a map (.tmx) nor rules (.toml)")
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
