package app

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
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

// awaitAtEnd has the program wait for a channel to close before it ends.
func (a *App) awaitAtEnd(closed <-chan struct{}) {
	a.closing = append(slices.DeleteFunc(a.closing, func(c <-chan struct{}) bool { return !kit.IsOpen(c) }), closed)
}

// CloseSession ends a session in the background. The program waits for that.
func (a *App) CloseSession(s *online.Session) {
	closed := make(chan struct{})
	a.awaitAtEnd(closed)
	go func() {
		defer close(closed)
		s.Close()
	}()
}

// StillClosing reports whether any match or lobby that was left has yet to end.
func (a *App) StillClosing() bool { return slices.ContainsFunc(a.closing, kit.IsOpen) }

// End leaves what is running, and gives the other players a moment to hear of it.
func (a *App) End() {
	a.scene.Leave(a)
	a.Save()
	patience := time.After(3 * time.Second)
	for _, closed := range a.closing {
		select {
		case <-closed:
		case <-patience:
			return
		}
	}
}
