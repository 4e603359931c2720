package app

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
)

// Scene is one screen of the game.
type Scene interface {
	// Update describes the screen for one frame, and acts on what the player did.
	Update(a *App)
	// Scenery returns the match that is seen behind it, if any.
	Scenery() *Viewport
	// Leave is called when the scene is ended from outside: by a file that is opened, or by the program's end.
	Leave(a *App)
}

// Dialog is a dialog that any scene can open.
type Dialog interface {
	// Update describes it for one frame, and reports whether it stays open.
	Update(a *App) (open bool)
	// Dismiss is called once, however it closes.
	Dismiss(a *App)
}

// DialogFunc is a [Dialog] that has nothing to do on closing.
type DialogFunc func() (open bool)

// Update calls f.
func (f DialogFunc) Update(*App) bool { return f() }

// Dismiss does nothing.
func (DialogFunc) Dismiss(*App) {}

// Router leads out of a match or a replay, whose packages know nothing of the menus.
type Router interface {
	// Title shows the first screen.
	Title()
	// Records shows the list of saves and replays.
	Records()
	// EasySkirmish shows the set-up of a skirmish, with easy opponents.
	EasySkirmish()
	// Play starts a solo match.
	Play(client.Config)
	// Watch leaves the scene for a replay.
	Watch(*record.Match)
	// Host shows the form that opens a lobby for a saved match.
	Host(saved client.Config)
	// Rematch shows the lobby that follows a network match.
	Rematch(*online.Session)
}

// Show goes on to another scene.
func (a *App) Show(s Scene) {
	a.Open(nil)
	a.scene = s
	a.UI.Reset()
}

// Scene returns the one that shows.
func (a *App) Scene() Scene { return a.scene }

// Open shows a dialog in place of any other, or with nil none.
func (a *App) Open(d Dialog) {
	if a.dialog != nil {
		a.dialog.Dismiss(a)
	}
	a.dialog = d
}

// HasDialog reports whether one is open.
func (a *App) HasDialog() bool { return a.dialog != nil }
