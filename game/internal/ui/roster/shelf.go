package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// Shelf holds the maps to choose from: the built-in ones, the player's own,
// and the generator's. It reads a map only when that is picked. The zero value is ready.
type Shelf struct {
	generator mapGenerator
	pictures  mapPictures

	met      []shelved // given as an argument, or dropped
	folder   []maps.Entry
	listing  app.Job[[]maps.Entry]
	shownAt  time.Duration // when the list was last in a window with the keyboard
	listed   bool
	page     int // of the player's own maps
	firstMap *grid.Map

	// The map in the set-up. A lobby hands back copies, so maps are known by their content.
	current   mapID
	currentOf *grid.Map
	origins   map[mapID]string // the key of the entry that gave each
}

// shelved is an entry of the list. Its map is nil unless there is nothing to read it from.
type shelved struct {
	maps.Entry
	field *grid.Map
}

func (e shelved) key() string { return cmp.Or(e.Path, e.Name) }

type mapID struct {
	name    string
	palette grid.Palette
	digest  codec.Checksum
}

func idOf(m *grid.Map) mapID { return mapID{m.Name, m.Palette, maps.Digest(m)} }

// The keys of the list's entries that are no maps. No path or name has a NUL.
const (
	generatorKey = "\x00generator"
	moreKey      = "\x00more"
	ownKey       = "\x00own"
)

// First returns the map of a duel.
func (s *Shelf) First() *grid.Map {
	if s.firstMap == nil {
		s.firstMap, _ = maps.ForSeats(2) // there is one for two
	}
	return s.firstMap
}

// Busy reports whether the map is about to be replaced, so that no match may start on it.
func (s *Shelf) Busy() bool { return s.generator.pending }

func (s *Shelf) note(m *grid.Map, key string) {
	const mostKnown = 64
	if s.origins == nil || len(s.origins) == mostKnown {
		s.origins = map[mapID]string{}
	}
	s.origins[idOf(m)] = key
}

// see makes m the current map.
func (s *Shelf) see(m *grid.Map) {
	if m != s.currentOf {
		s.current, s.currentOf = idOf(m), m
	}
}

// keep puts a map that came from elsewhere at the head of the player's own, unless it is built in.
func (s *Shelf) keep(m *grid.Map) {
	const mostMet = 8
	id := idOf(m)
	for _, e := range maps.List() {
		if e.Title != m.Name {
			continue
		}
		if builtin, err := e.Open(); err == nil && idOf(builtin) == id {
			s.note(m, e.Name)
			return
		}
	}
	e := shelved{maps.Entry{Name: fmt.Sprint("\x00", id), Title: kit.MapName(m), Players: len(m.Starts)}, m}
	s.met = slices.DeleteFunc(s.met, func(other shelved) bool { return other.Name == e.Name })
	s.met, s.page = slices.Insert(s.met[:min(len(s.met), mostMet-1)], 0, e), 0
	s.note(m, e.Name)
}

// refresh lists the folder again whenever the player comes back, perhaps from Tiled.
func (s *Shelf) refresh(a *app.App) {
	if entries, done := s.listing.Poll(); done {
		s.folder = entries
	}
	if a.UI.Input().Unfocused && s.listed {
		return
	}
	if (!s.listed || a.Now-s.shownAt > time.Second) && !s.listing.Running() {
		dir := store.MapsDir(a.Launch.DataDir)
		s.listing.Start(func() []maps.Entry { return maps.ListFolder(dir) })
	}
	s.listed, s.shownAt = true, a.Now
}

// entries returns the list, which does not scroll, and the place in it of the entry with a key.
func (s *Shelf) entries(key string) (list []shelved, place int) {
	const perPage = 5
	list = []shelved{{Entry: maps.Entry{Name: generatorKey, Title: "Generated"}}}
	for _, e := range maps.List() {
		list = append(list, shelved{Entry: e})
	}
	own := slices.Clone(s.met)
	for _, e := range s.folder {
		own = append(own, shelved{Entry: e})
	}
	if s.page*perPage >= len(own) {
		s.page = 0
	}
	list = append(list, own[s.page*perPage:min(len(own), (s.page+1)*perPage)]...)
	isCurrent := func(e shelved) bool { return e.key() == key }
	if place = slices.IndexFunc(list, isCurrent); place < 0 {
		// It is on another page, or its file is gone.
		m := s.currentOf
		list, place = append(list, shelved{maps.Entry{Name: key, Title: kit.MapName(m), Players: len(m.Starts)}, m}), len(list)
	}
	last := maps.Entry{Name: ownKey, Title: "Your own maps"}
	if pages := (len(own) + perPage - 1) / perPage; pages > 1 {
		last = maps.Entry{Name: moreKey, Title: fmt.Sprintf("Turn to page %d of %d", (s.page+1)%pages+1, pages)}
	}
	return append(list, shelved{Entry: last}), place
}

func shelfOptions(list []shelved) []widget.Option {
	options, seen := make([]widget.Option, len(list)), map[string]int{}
	for i, e := range list {
		o := widget.Option{Label: cmp.Or(e.Title, e.Name)}
		if letters := []rune(o.Label); len(letters) > 28 {
			o.Label = string(letters[:27]) + "…"
		}
		if seen[o.Label]++; seen[o.Label] > 1 {
			o.Label += fmt.Sprintf(" (%d)", seen[o.Label])
		}
		switch {
		case e.Err != nil:
			o.Remark = "broken"
		case e.Players > 0:
			o.Remark = phrase.Count(e.Players, "player")
		case e.Name == generatorKey:
			o.Remark = "from a seed"
		}
		options[i] = o
	}
	return options
}

// choose describes the list, and the generator if that is chosen, at the top of
// an area. It returns a map to change to, or nil.
func (s *Shelf) choose(a *app.App, m *grid.Map, area *widget.Rect, hosting bool) *grid.Map {
	row := area.CutTop(widget.RowHeight, widget.Gap)
	if !hosting {
		s.generator.stop()
		a.UI.Choice(row, widget.Named("Map"), widget.Options(kit.MapName(m)), 0, widget.Disabled)
		return nil
	}
	s.see(m)
	s.refresh(a)
	if _, known := s.origins[s.current]; !known {
		s.keep(m)
	}
	key := s.origins[s.current]
	if s.generator.pending {
		key = generatorKey
	}
	list, place := s.entries(key)
	if i, changed := a.UI.Choice(row, widget.Named("Map"), shelfOptions(list), place, widget.Plain); changed {
		return s.pick(a, list[i])
	}
	if key != generatorKey {
		return nil
	}
	made := s.generator.update(a, area)
	if made != nil {
		s.note(made, generatorKey)
	}
	return made
}

func (s *Shelf) pick(a *app.App, e shelved) (m *grid.Map) {
	switch e.key() {
	case generatorKey:
		s.generator.begin(s.currentOf)
		return nil
	case moreKey:
		s.page++
		return nil
	case ownKey:
		a.Report("Your own maps", errors.New(ownMapsHelp(store.MapsDir(a.Launch.DataDir))))
		return nil
	}
	if m = e.field; m == nil {
		read, warnings, err := maps.Find(e.key(), "")
		if a.Report("Cannot open the map", cmp.Or(err, Playable(read))) {
			return nil
		}
		a.ReportWarnings(MapMistake, warnings)
		m = read
	}
	s.generator.stop()
	s.note(m, e.key())
	return m
}

// MapMistake is the title of a map's warnings.
const MapMistake = "The map may have a mistake"

// Playable returns why a map is no good for a match, if it is there and is not.
func Playable(m *grid.Map) error {
	if m != nil && len(m.Starts) < 2 {
		return fmt.Errorf("%s has only one start; add another in Tiled", kit.MapName(m))
	}
	return nil
}

func ownMapsHelp(dir string) string {
	text := "Maps are made with the free editor Tiled; the command \"ackack map template\" writes one to begin from. " +
		"Drop a .tmx or .tmj file here to play it"
	if dir == "" {
		return text
	}
	return text + ", or keep it in this list by putting it into " + dir
}

// NameOf returns the name by which [Shelf.Fetch] finds a map at another start of the program, or "".
func (s *Shelf) NameOf(m *grid.Map) string {
	switch key := s.origins[idOf(m)]; {
	case key == generatorKey:
		return m.Name
	case strings.HasPrefix(key, "\x00"): // one that was dropped cannot be found again
		return ""
	default:
		return key
	}
}

// Fetch opens a map by that name. For one that the generator has yet to make it returns nil: the roster's editor gets it later.
func (s *Shelf) Fetch(name string) (*grid.Map, error) {
	if recipe, ok := maps.ParseRecipe(name); ok && offered(recipe) {
		g := &s.generator
		g.recipe, g.seedText, g.pending = recipe, fmt.Sprint(recipe.Seed), true
		return nil, nil
	}
	m, err := maps.Open(name)
	if err = cmp.Or(err, Playable(m)); err != nil {
		return nil, err
	}
	s.note(m, name)
	return m, nil
}

// offered reports whether the generator's controls can show a recipe.
func offered(r maps.Recipe) bool {
	return r.Players >= maps.MinPlayers && r.Players <= lobby.MaxSeats && r.Size >= maps.MinSize && r.Size <= maps.MaxSize
}

// Adopt lists a map that is about to be the set-up's, in place of any that is being generated.
func (s *Shelf) Adopt(m *grid.Map) {
	s.keep(m)
	s.generator.stop()
}
