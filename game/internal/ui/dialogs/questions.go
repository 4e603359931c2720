// Package dialogs has those that open over any scene: the settings with their keys,
// the guide to the units, going on from a record, and questions.
package dialogs

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Question is a dialog with two answers, of which yes does something.
type Question struct {
	Title, No, Yes msg.Code
	Text           string
	Look           widget.Look // of yes
	Then           func()
}

// Dismiss has nothing to do.
func (*Question) Dismiss(*app.App) {}

// Update reports whether the dialog stays open.
func (q *Question) Update(a *app.App) bool {
	footer := kit.Message(a.UI, widget.Say(q.Title), q.Text)
	declined, agreed := kit.Cancel(a.UI, &footer, q.No), kit.Action(a.UI, &footer, q.Yes, q.Look)
	a.UI.Focus(string(kit.If(q.Look == widget.Danger, q.No, q.Yes)))
	if agreed {
		q.Then()
	}
	return !agreed && !declined
}

// AskToCloseLobby calls then if a host agrees to a step that closes its lobby. The text says who is hit by that.
func AskToCloseLobby(a *app.App, text string, then func()) {
	a.Open(&Question{"close_lobby.title", "close_lobby.no", "close_lobby.yes", text, widget.Danger, then})
}

// OfferUnpersisted offers to download a save that the browser has, but has not promised to keep.
func OfferUnpersisted(name string, data []byte) *Question {
	return download("download.unsafe_title", lang.Text("download.unsafe", msg.Text("Name", name)), name, data)
}

// OfferUnsaved offers to download a save that the browser has refused.
func OfferUnsaved(name string, data []byte, why error) *Question {
	return download("download.unsaved_title", kit.Explain(msg.Wrap(why, "download.unsaved")), name, data)
}

func download(title msg.Code, text, name string, data []byte) *Question {
	return &Question{title, "download.no", "download.yes", text, widget.Primary, func() { library.Download(name, data) }}
}
