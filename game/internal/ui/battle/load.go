package battle

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
)

// quickLoad goes back to this match's newest quick save. If it has none, it asks before leaving for another's.
func (b *Battle) quickLoad(a *app.App) {
	switch {
	case !b.solo:
		b.Warn(a, "A match with other people is loaded from the title menu.")
		return
	case len(b.saving.pending) > 0:
		b.Warn(a, "The match is still being saved.")
		return
	}
	began, isOwn := time.Unix(b.status.Origin, 0), b.ownSaves()
	a.Later(func() func() {
		own, other, err := findQuickSaves(a.Library, began, isOwn)
		return func() {
			switch {
			case a.Scene() != b:
			case own != nil:
				a.OpenRecord(a.Stored(*own), func(rec *record.Match) { b.goBack(a, rec) })
			case other != nil:
				b.open(loadDialog)
				b.saving.foreign = other
			default:
				a.Tell("Quick load", cmp.Or(err, fmt.Errorf("there is no quick save yet: %s makes one", a.Keys.Name("F5"))))
			}
		}
	})
}

// ownSaves returns what tells this match's saves from all others. Any goroutine may call that.
func (b *Battle) ownSaves() func(*record.Match) bool {
	// The seed is not enough: the tutorial's is always the same, and so is one from the command line.
	origin, seed, seat := time.Unix(b.status.Origin, 0), b.Setup.Seed, b.Seat
	return func(rec *record.Match) bool {
		return rec.Origin().Equal(origin) && rec.Setup.Seed == seed && rec.Seat == seat
	}
}

// findQuickSaves returns the newest quick save that is a match's own, and the newest that is not. Either may be nil.
func findQuickSaves(l *library.Library, began time.Time, isOwn func(*record.Match) bool) (own, other *library.Entry, err error) {
	entries, err := l.List()
	for _, e := range entries {
		if e.Kind != library.Named || !strings.HasPrefix(e.Name, quickSave) {
			continue
		}
		if _, rec := skim(l, e); rec != nil && isOwn(rec) {
			return &e, other, err
		}
		other = cmp.Or(other, &e)
		if e.Modified.Before(began) {
			break // the rest are older than the match too
		}
	}
	return nil, other, err
}

// goBack loads a save of this match. The player's speed carries over, but is no part of the set-up.
func (b *Battle) goBack(a *app.App, rec *record.Match) {
	speed := b.status.Speed
	dialogs.GoOnThen(a, rec, func() {
		if loaded, ok := a.Scene().(*Battle); ok {
			loaded.saving.speed = speed
		}
	})
}

// showLoad asks whether to leave for the list of saves, or for another match's quick save.
func (b *Battle) showLoad(a *app.App) {
	foreign := b.saving.foreign
	if foreign == nil {
		if b.confirm(a, "Leave for the saved matches?", b.leaveText("is listed among them"), "Leave") {
			b.close(a)
			a.Go.Records()
		}
		return
	}
	text := "The newest quick save, “" + foreign.Name + "”, is of another match, and this one has none.\n\n" + b.leaveText("stays in the list")
	if b.confirm(a, "Leave for another match?", text, "Load it") {
		b.open(noDialog)
		a.OpenRecord(a.Stored(*foreign), func(rec *record.Match) { dialogs.GoOn(a, rec) })
	}
}
