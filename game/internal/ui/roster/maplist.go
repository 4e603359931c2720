package roster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// MapList has the maps to choose from: the built-in ones, the player's own, and the
// generator's. It loads a map only when that is picked, in the background. The zero value is ready.
type MapList struct {
	generator generator
	pictures  mapPictures
	first     *grid.Map

	given   []mapEntry // as an argument, or by dropping them
	folder  []maps.Entry
	listing app.Task
	staleAt time.Duration // when the folder is listed again, unless the list goes on showing
	page    int           // of the player's own maps

	loading app.Task
	wanted  string    // the key of the entry whose map is on its way to the set-up
	loaded  *grid.Map // that map, until the roster takes it

	// The map in the set-up. A lobby hands back copies, so maps are known by their content.
	current   *grid.Map
	currentID mapID
	origins   map[mapID]string // the key of the entry that gave each
}

// mapEntry is an entry of the list. Its map is nil unless there is nothing to read it from.
type mapEntry struct {
	maps.Entry
	inMemory *grid.Map
}

func entryOf(key string, m *grid.Map) mapEntry {
	return mapEntry{maps.Entry{Name: key, Title: kit.MapName(m), Players: len(m.Starts)}, m}
}

func (e mapEntry) key() string { return cmp.Or(e.Path, e.Name) }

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

// The titles of a map's warnings and of its error.
const (
	MapMistake    msg.Code = "map_list.mistake"
	CannotOpenMap msg.Code = "map_list.cannot_open"
)

// First returns the map of a duel.
func (l *MapList) First() *grid.Map {
	if l.first == nil {
		l.first, _ = maps.ForSeats(2) // there is one for two
	}
	return l.first
}

// Busy reports whether the map is about to be replaced, so that no match may start on it.
func (l *MapList) Busy() bool { return l.wanted != "" }

// see makes m the current map. Its ID is kept, since hashing it is too slow for every frame.
func (l *MapList) see(m *grid.Map) mapID {
	if m != l.current {
		l.current, l.currentID = m, idOf(m)
	}
	return l.currentID
}

func (l *MapList) note(m *grid.Map, key string) {
	const mostKnown = 64
	if l.origins == nil || len(l.origins) == mostKnown {
		l.origins = map[mapID]string{}
	}
	l.origins[idOf(m)] = key
}

// Adopt lists a map that is about to be the set-up's, in place of any that is being loaded.
func (l *MapList) Adopt(a *app.App, m *grid.Map) {
	l.stop()
	l.identify(a, m)
}

// identify puts a map that came from elsewhere at the head of the player's own, unless it is built in.
func (l *MapList) identify(a *app.App, m *grid.Map) {
	const mostGiven = 8
	id, builtin := idOf(m), maps.List()
	add := func() {
		e := entryOf(fmt.Sprint("\x00", id), m)
		l.given = slices.DeleteFunc(l.given, func(other mapEntry) bool { return other.Name == e.Name })
		l.given = slices.Insert(l.given[:min(len(l.given), mostGiven-1)], 0, e)
		l.page = 0
		l.note(m, e.Name)
	}
	i := slices.IndexFunc(builtin, func(e maps.Entry) bool { return e.Title == m.Name })
	if i < 0 {
		add()
		return
	}
	l.note(m, builtin[i].Name) // until its namesake turns out to differ
	a.Later(func() func() {
		namesake, _, err := bake.FindMap(context.Background(), builtin[i].Name, "")
		return kit.If(err != nil || idOf(namesake) != id, add, nil)
	})
}

// keyOf returns that of the entry which gave the set-up's map.
func (l *MapList) keyOf(a *app.App, m *grid.Map) string {
	if l.origins[l.see(m)] == "" {
		l.identify(a, m)
	}
	return l.origins[l.currentID]
}

// NameOf returns the name by which [MapList.Restore] finds the set-up's map at another start of the program, or "".
func (l *MapList) NameOf(a *app.App, m *grid.Map) string {
	key := l.keyOf(a, m)
	if key == generatorKey {
		return m.Name
	}
	return kit.If(strings.HasPrefix(key, "\x00"), "", key) // one that was dropped cannot be found again
}

// Restore loads a map by that name. The roster's editor gets it later.
func (l *MapList) Restore(a *app.App, name string) {
	if recipe, ok := maps.ParseRecipe(name); ok && canShow(recipe) {
		l.generator = generator{recipe, fmt.Sprint(recipe.Seed)}
		l.generate(a, 0)
		return
	}
	l.load(a, name, name, 0, func(_ []msg.Message, err error) { a.ShowError("map_list.cannot_restore", err) })
}

// generate waits for a pause first, since a generation that is outdated goes on to its end on a desktop.
func (l *MapList) generate(a *app.App, pause time.Duration) {
	failed := func(_ []msg.Message, err error) { a.ShowError("generator.failed", err) }
	l.load(a, generatorKey, l.generator.recipe.String(), pause, failed)
}

// load opens the map of a name after a pause, in place of any other, and reports how that went.
func (l *MapList) load(a *app.App, key, name string, pause time.Duration, report func([]msg.Message, error)) {
	l.wanted, l.loaded = key, nil
	l.loading.Start(a, func(ctx context.Context) func() {
		time.Sleep(pause)
		if ctx.Err() != nil {
			return nil
		}
		m, warnings, err := bake.FindMap(ctx, name, "")
		err = cmp.Or(err, Playable(m))
		return func() {
			report(warnings, err)
			l.loaded = m
			if err != nil {
				l.stop()
			}
		}
	})
}

func (l *MapList) stop() {
	l.loading.Cancel()
	l.wanted, l.loaded = "", nil
}

// takeLoaded returns the map to change to, once, or nil.
func (l *MapList) takeLoaded() *grid.Map {
	m := l.loaded
	if m != nil {
		l.note(m, l.wanted)
		l.stop()
	}
	return m
}

// Playable returns why a map is no good for a match, if it is there and is not.
func Playable(m *grid.Map) error {
	if m != nil && len(m.Starts) < 2 {
		return msg.Error("map_list.one_start", msg.Text("Map", kit.MapName(m)))
	}
	return nil
}

// refresh lists the folder again whenever the player comes back, perhaps from Tiled.
func (l *MapList) refresh(a *app.App) {
	if a.UI.Input().Unfocused && l.staleAt > 0 {
		return
	}
	if a.Now >= l.staleAt && !l.listing.Running() {
		dir := store.MapsDir(a.Launch.DataDir)
		l.listing.Start(a, func(context.Context) func() {
			entries := maps.ListFolder(dir)
			return func() { l.folder = entries }
		})
	}
	l.staleAt = a.Now + time.Second
}

// entries returns the list, which does not scroll, and the place in it of the entry with a key.
func (l *MapList) entries(key string) (list []mapEntry, place int) {
	const perPage = 5
	list = []mapEntry{{Entry: maps.Entry{Name: generatorKey, Title: lang.Text("map_list.generated")}}}
	for _, e := range maps.List() {
		list = append(list, mapEntry{Entry: e})
	}
	own := slices.Clone(l.given)
	for _, e := range l.folder {
		own = append(own, mapEntry{Entry: e})
	}
	if l.page*perPage >= len(own) {
		l.page = 0
	}
	list = append(list, own[l.page*perPage:min(len(own), (l.page+1)*perPage)]...)
	place = slices.IndexFunc(list, func(e mapEntry) bool { return e.key() == key })
	if place < 0 { // it is on another page, or its file is gone
		place = len(list)
		list = append(list, entryOf(key, l.current))
	}
	last := maps.Entry{Name: ownKey, Title: lang.Text("map_list.own")}
	if pages := (len(own) + perPage - 1) / perPage; pages > 1 {
		last.Name = moreKey
		last.Title = lang.Text("map_list.turn", msg.Int("Page", (l.page+1)%pages+1), msg.Int("Pages", pages))
	}
	return append(list, mapEntry{Entry: last}), place
}

func mapOptions(list []mapEntry) []widget.Option {
	options, seen := make([]widget.Option, len(list)), map[string]int{}
	for i, e := range list {
		o := &options[i]
		o.Label = cmp.Or(e.Title, e.Name)
		if letters := []rune(o.Label); len(letters) > 28 {
			o.Label = string(letters[:27]) + "…"
		}
		seen[o.Label]++
		if n := seen[o.Label]; n > 1 {
			o.Label = lang.Text("map_list.namesake", msg.Text("Name", o.Label), msg.Int("Number", n))
		}
		switch {
		case e.Err != nil:
			o.Remark = lang.Text("map_list.broken")
		case e.Players > 0:
			o.Remark = playerCount(e.Players)
		case e.Name == generatorKey:
			o.Remark = lang.Text("map_list.from_seed")
		}
	}
	return options
}

// choose describes the list, and the generator if that is chosen, at the top of an area.
func (l *MapList) choose(a *app.App, m *grid.Map, area *widget.Rect, enabled bool) {
	const typingPause, keyRepeat = 300 * time.Millisecond, 50 * time.Millisecond
	row, label := area.CutTop(widget.RowHeight, widget.Gap), widget.Say("roster.map")
	if !enabled {
		a.UI.Choice(row, label, widget.Options(kit.MapName(m)), 0, widget.Disabled)
		return
	}
	l.refresh(a)
	key := cmp.Or(l.wanted, l.keyOf(a, m))
	list, place := l.entries(key)
	if i, changed := a.UI.Choice(row, label, mapOptions(list), place, widget.Plain); changed {
		l.pick(a, list[i])
	} else if key == generatorKey {
		before := l.generator.recipe
		typed := l.generator.update(a.UI, area)
		if l.generator.recipe != before {
			l.generate(a, kit.If(typed, typingPause, keyRepeat))
		}
	}
}

func (l *MapList) pick(a *app.App, e mapEntry) {
	switch key := e.key(); {
	case key == generatorKey:
		l.generator.begin(l.current)
		l.generate(a, 0)
	case key == moreKey:
		l.page++
	case key == ownKey:
		dir := store.MapsDir(a.Launch.DataDir)
		help := kit.If[msg.Code](dir == "", "map_list.help", "map_list.help_folder")
		a.ShowError("map_list.own", msg.Error(help, msg.Text("Folder", dir)))
	case e.inMemory != nil:
		l.loading.Cancel()
		l.wanted, l.loaded = key, e.inMemory
	default:
		l.load(a, key, key, 0, func(warnings []msg.Message, err error) {
			if !a.ShowError(CannotOpenMap, err) {
				a.ShowWarnings(MapMistake, warnings)
			}
		})
	}
}
