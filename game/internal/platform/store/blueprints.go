package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	blueprintFolder = "blueprints/"
	blueprintSuffix = ".toml"
	// MaxBlueprints is how many the game saves. It reads twice as many files, since players also copy them in.
	MaxBlueprints     = 100
	maxBlueprintFiles = 2 * MaxBlueprints
)

// Blueprints keeps those of one data folder. Any goroutine may use it.
//
// Each is a file of its own, whose name is its ID. So copies of the game do not undo
// each other's, a broken file costs only one, and a player can give one away.
type Blueprints struct{ files Store }

// OpenBlueprints returns the blueprints in dir, or if that is "" in the user's own folder.
func OpenBlueprints(dir string) *Blueprints { return &Blueprints{Store{dir: dir}} }

// NewBlueprintID returns an ID that no other has, and by which a player can find the file.
func NewBlueprintID(name string) string {
	const letters = 32
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	stem := cmp.Or(strings.Join(words, "-"), "blueprint")
	return fmt.Sprintf("%.*s-%08x%s", letters, stem, rand.Uint32(), blueprintSuffix)
}

// BlueprintList is what was found. Its errors are for the player to read.
type BlueprintList struct {
	Blueprints []*blueprint.Blueprint // by name
	Broken     []error                // about files that were set aside just now
	Unread     []error                // about files that are left as they are
}

// Add puts a blueprint in its place by name.
func (l *BlueprintList) Add(b *blueprint.Blueprint) {
	i, _ := slices.BinarySearchFunc(l.Blueprints, b, func(a, b *blueprint.Blueprint) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	l.Blueprints = slices.Insert(slices.Clone(l.Blueprints), i, b)
}

// List reads all files, and sets the broken ones aside.
func (s *Blueprints) List() (l BlueprintList) {
	ids := slices.DeleteFunc(s.files.names(blueprintFolder), func(name string) bool {
		// macOS leaves a hidden twin beside each file that it copies to a stick.
		return !strings.HasSuffix(strings.ToLower(name), blueprintSuffix) || strings.HasPrefix(name, ".")
	})
	slices.Sort(ids)
	if len(ids) > maxBlueprintFiles {
		l.Unread = append(l.Unread, msg.Error("blueprint_file.too_many", msg.Int("Limit", maxBlueprintFiles)))
		ids = ids[:maxBlueprintFiles]
	}
	for _, id := range ids {
		switch b, broken, err := s.load(id); {
		case err == nil:
			l.Add(&b)
		case errors.Is(err, fs.ErrNotExist): // another copy of the game has just deleted it
		case broken:
			l.setAside(&s.files, blueprintFolder+id, err)
		default:
			l.Unread = append(l.Unread, msg.Wrap(err, "blueprint_file.unread", s.named(id)))
		}
	}
	return l
}

func (l *BlueprintList) setAside(files *Store, name string, fault error) {
	kept, err := files.setAside(name)
	if err == nil {
		l.Broken = append(l.Broken, msg.Wrap(fault, "blueprint_file.broken", msg.Part("Name", kept)))
	} else if !errors.Is(err, fs.ErrNotExist) {
		l.Unread = append(l.Unread, msg.Wrap(fault, "blueprint_file.unread", msg.Part("Name", files.describe(name))))
	}
}

func (s *Blueprints) named(id string) msg.Arg {
	return msg.Part("Name", s.files.describe(blueprintFolder+id))
}

// load reads a file as it is now. broken says that the fault is in the file, and that no version could read it.
func (s *Blueprints) load(id string) (b blueprint.Blueprint, broken bool, err error) {
	data, err := s.files.read(blueprintFolder+id, blueprint.MaxFileSize+1)
	if err != nil {
		return b, false, err
	}
	b, err = blueprint.Parse(data)
	b.ID = id
	b.Name = cmp.Or(b.Name, blueprint.CleanName(id[:len(id)-len(blueprintSuffix)]))
	return b, err != nil && !errors.Is(err, blueprint.ErrNewer), err
}

// Keep stores a blueprint under its ID, whole or not at all.
func (s *Blueprints) Keep(b *blueprint.Blueprint) error {
	data, err := b.Encode()
	if err == nil {
		err = s.files.write(blueprintFolder+b.ID, data)
	}
	return msg.Wrap(err, "blueprint_file.not_saved")
}

// Rename changes the name of a blueprint as it is stored now, so one that was deleted meanwhile stays deleted.
func (s *Blueprints) Rename(id, name string) error {
	unlock := s.files.lock()
	defer unlock()
	b, _, err := s.load(id)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return msg.Error("blueprint_file.gone")
	case err != nil:
		return msg.Wrap(err, "blueprint_file.unread", s.named(id))
	}
	b.Name = blueprint.CleanName(name)
	return s.Keep(&b)
}

// Delete removes a blueprint.
func (s *Blueprints) Delete(id string) error {
	unlock := s.files.lock()
	defer unlock()
	if err := s.files.remove(blueprintFolder + id); !errors.Is(err, fs.ErrNotExist) {
		return msg.Wrap(err, "blueprint_file.not_deleted")
	}
	return nil
}
