package app

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Blueprints are the player's, as the controller's shelf. A change shows at once, and is stored in the background.
type Blueprints struct {
	app   *App
	files *store.Blueprints
	list  store.BlueprintList
	last  chan struct{} // is closed once the newest change is stored
}

func openBlueprints(a *App) *Blueprints {
	s := &Blueprints{app: a, files: store.OpenBlueprints(a.Launch.DataDir)}
	s.list = s.files.List()
	s.report(s.list.Broken...)
	return s
}

func (s *Blueprints) report(errs ...error) {
	for _, err := range errs {
		s.app.ShowError("blueprint.title", err)
	}
}

// All returns them by name.
func (s *Blueprints) All() []*blueprint.Blueprint { return s.list.Blueprints }

// Unread returns how many files are not among them, and were left as they are.
func (s *Blueprints) Unread() int { return len(s.list.Unread) }

// ExplainUnread tells the player why.
func (s *Blueprints) ExplainUnread() { s.report(s.list.Unread...) }

// Refresh reads the files again. If none can be used, there is no list that could point that out, so it tells why.
func (s *Blueprints) Refresh() {
	if len(s.All()) == 0 {
		s.ExplainUnread()
	}
	s.change(func() error { return nil })
}

// change does something to the files after all that was asked for before, and then lists them.
func (s *Blueprints) change(do func() error) {
	before, done := s.last, make(chan struct{})
	s.last = done
	s.app.Finish(func() func() {
		defer close(done)
		if before != nil {
			<-before
		}
		err := do()
		list := s.files.List()
		return func() {
			s.report(append(list.Broken, err)...)
			if s.last == done { // or it would lack a later change
				s.list = list
			}
		}
	})
}

// Keep adds a blueprint and gives it its ID, unless there are too many.
func (s *Blueprints) Keep(b *blueprint.Blueprint) error {
	if len(s.All()) >= store.MaxBlueprints {
		return msg.Error("blueprint.too_many", msg.Int("Limit", store.MaxBlueprints))
	}
	b.ID = store.NewBlueprintID(b.Name)
	s.list.Add(b)
	s.change(func() error { return s.files.Keep(b) })
	return nil
}

// Rename gives one another name.
func (s *Blueprints) Rename(b *blueprint.Blueprint, name string) {
	s.drop(b.ID)
	s.list.Add(&blueprint.Blueprint{ID: b.ID, Name: blueprint.CleanName(name), Buildings: b.Buildings})
	s.change(func() error { return s.files.Rename(b.ID, name) })
}

// Delete removes one for good.
func (s *Blueprints) Delete(b *blueprint.Blueprint) {
	s.drop(b.ID)
	s.change(func() error { return s.files.Delete(b.ID) })
}

func (s *Blueprints) drop(id string) {
	s.list.Blueprints = slices.DeleteFunc(slices.Clone(s.All()), func(b *blueprint.Blueprint) bool { return b.ID == id })
}

// LastUsed returns the ID of the one that was laid or saved last.
func (s *Blueprints) LastUsed() string { return s.app.Settings.Blueprint }

// Use notes that. A failure to store it is not worth a dialog in a match.
func (s *Blueprints) Use(id string) {
	s.app.Settings.Blueprint = id
	s.app.store()
}
