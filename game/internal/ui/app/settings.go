package app

import (
	"reflect"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/speaker"
)

// Save stores the settings if they have changed, and tells if they could not be.
func (a *App) Save() {
	a.store()
	a.Report("Settings", a.unsaved)
	a.unsaved = nil
}

// SaveEdits is for each frame of a screen that changes the settings: a page may be reloaded at any moment.
// It waits for a drag to end, and leaves the telling of a failure to [App.Save].
func (a *App) SaveEdits() {
	if !a.UI.Input().Left.Down {
		a.store()
	}
}

func (a *App) store() {
	if !reflect.DeepEqual(&a.Settings, &a.saved) {
		a.saved = a.Settings
		a.unsaved = a.Store.Save(a.Settings)
	}
}

// ApplyVolumes passes those of the settings to the mixer.
func (a *App) ApplyVolumes() {
	s := a.Settings
	a.Sound.SetVolumes(speaker.Volumes{Master: float64(s.Volume) / 100, Effects: float64(s.Effects) / 100, Music: float64(s.Music) / 100})
}

// GraphicsLevels has the setting for each of the renderer's details.
func GraphicsLevels() []store.Graphics {
	return []store.Graphics{render.High: store.High, render.Medium: store.Medium, render.Low: store.Low}
}

// Quality is what the settings ask of the renderer.
func (a *App) Quality() render.Quality {
	return render.Quality{Detail: render.Detail(max(0, slices.Index(GraphicsLevels(), a.Settings.Graphics))), Calm: !a.Settings.Shake}
}

// Graduate ends the offer of the tutorial, and the hints for first steps.
func (a *App) Graduate() {
	a.Settings.Newcomer = false
	a.Save()
}

// PlayerName is the one in the settings, fit to be shown.
func (a *App) PlayerName() string { return lobby.CleanName(a.Settings.Name) }

// Player is who hosts or joins from this window.
func (a *App) Player() online.Player {
	return online.Player{
		Name: a.PlayerName(), Record: a.Sink(""), Data: online.OpenData(a.Launch.DataDir, ""),
		Page: a.Launch.PageHost, Server: a.Settings.Server, Find: a.Launch.Find,
	}
}
