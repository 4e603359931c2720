package help

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// entry is something that the help can find.
type entry struct {
	section, name, use string
	keys               []string
	icon               widget.Icon
	hasIcon            bool
}

// index returns all actions and gestures of a place by section, for what the player has in hand.
func index(a *app.App, place actions.Place, withBasics bool) (entries []entry) {
	touch := a.UI.Touch()
	sections := actions.Sections()
	if place != actions.InMatch {
		slices.Reverse(sections) // a watcher's own come last in the table, and matter most
	}
	for _, section := range sections {
		heading := lang.Text(msg.Code(section))
		for _, row := range actions.All {
			listed := row.Series == "" || row.Number == 1 // which stands for its series
			if row.Section == section && row.Place&place != 0 && listed && (!touch || row.TouchUse != "") {
				entries = append(entries, actionEntry(a, heading, row))
			}
		}
		for _, g := range actions.Gestures {
			if use := kit.If(touch, g.TouchUse, g.Use); g.Section == section && g.Place&place != 0 && use != "" {
				entries = append(entries, entry{section: heading, name: lang.Text(g.Name), use: lang.Text(use)})
			}
		}
	}
	if withBasics && place == actions.InMatch {
		entries = appendBasics(a, entries)
	}
	return entries
}

func actionEntry(a *app.App, heading string, row actions.Row) entry {
	e := entry{section: heading, name: row.Label(), use: lang.Text(kit.If(a.UI.Touch(), row.TouchUse, row.Use))}
	if row.Kind != order.None {
		e.icon, e.hasIcon = board.CommandIcon(commands.Of(row.Kind)), true
	}
	if a.UI.Touch() {
		return e
	}
	e.keys = []string{a.Keys.Name(row.Action)}
	bindings := a.Keys.Bindings()
	second := bindings[bindings.Index(row.Action)+1].Chord
	if second.Key != "" && a.Keys.Label(second) != e.keys[0] {
		e.keys = append(e.keys, a.Keys.Label(second))
	}
	return e
}

// appendBasics adds the lines of the first page, less those about an action that is listed.
func appendBasics(a *app.App, entries []entry) []entry {
	listed, heading := entries, lang.Text("help.basics")
	for line := range strings.SplitSeq(strings.Join(basics(a), "\n"), "\n") {
		keys, does, isControl := strings.Cut(line, " :: ")
		if isControl && !slices.ContainsFunc(listed, func(e entry) bool { return slices.Contains(e.keys, keys) }) {
			entries = append(entries, entry{section: heading, keys: []string{keys}, use: does})
		}
	}
	return entries
}

// matching keeps the entries in which each word of a query begins some word.
func matching(entries []entry, query string) []entry {
	wanted := stems(query)
	return slices.DeleteFunc(entries, func(e entry) bool {
		has := words(strings.Join(append([]string{e.name, e.use}, e.keys...), " "))
		return slices.ContainsFunc(wanted, func(stem string) bool {
			return !slices.ContainsFunc(has, func(word string) bool { return strings.HasPrefix(word, stem) })
		})
	})
}

// words splits a text at spaces, and within chords and compounds. A sign that stands alone is a key's name.
func words(text string) []string {
	apart := func(r rune) bool { return unicode.IsSpace(r) || r == '+' || r == '-' }
	return strings.FieldsFunc(strings.ToLower(text), apart)
}

// stems cuts the ends off a query's long words, so that "factories" finds "factory", and "queued" "queue".
func stems(query string) []string {
	const shortest, ending = 5, 3
	all := words(query)
	for i, word := range all {
		if letters := []rune(word); len(letters) > shortest {
			all[i] = string(letters[:max(shortest, len(letters)-ending)])
		}
	}
	return all
}
