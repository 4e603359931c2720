package battle

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// rematch leads from a network match back to its lobby.
type rematch struct {
	past *online.Session // that the match came from; nil for a solo one
	// The host opens the lobby as soon as the match is over, so the others need not wait while it reads the scores.
	next  *online.Session
	fault error
}

func (r *rematch) offered(b *Battle) bool { return r.past != nil && b.ending.over }

// possible holds once the match has given up its links and its port.
func (r *rematch) possible() bool { return r.past != nil && !kit.IsOpen(r.past.View().Match.Done()) }

func (r *rematch) prepare(a *app.App, status client.Status) {
	if status.Phase == client.Over && r.next == nil && r.fault == nil && r.possible() && r.past.View().HostsRematch() {
		r.open(a)
	}
}

func (r *rematch) open(a *app.App) {
	player := a.Player()
	r.next, r.fault = r.past.Rematch(player.Record, player.Data)
}

func (r *rematch) abandon(a *app.App) {
	if r.next != nil {
		a.CloseSession(r.next)
	}
	*r = rematch{}
}

// HostsRematch reports whether other people need this game for their way back to the lobby.
func (b *Battle) HostsRematch() bool {
	r := &b.rematch
	if !r.offered(b) || r.fault != nil || !r.past.View().HostsRematch() {
		return false
	}
	return len(r.past.View().Visitors()) != 1 || r.next != nil && len(r.next.View().Visitors()) > 1
}

// leaveRematch takes a step that leads away from the lobby, once a host has agreed to end that for everyone.
func (b *Battle) leaveRematch(a *app.App, step func()) {
	if b.HostsRematch() {
		dialogs.AskToCloseLobby(a, "You are the host. If you go, the lobby closes for everyone, and there is no rematch.", step)
	} else {
		step()
	}
}

func (b *Battle) offerLobby(a *app.App, r widget.Rect) {
	if a.UI.Button(r, widget.Named("Back to the lobby"), widget.Primary|widget.Disabled.If(!b.rematch.possible())) {
		b.returnToLobby(a)
	}
	a.UI.Focus("Back to the lobby")
}

func (b *Battle) returnToLobby(a *app.App) {
	r := &b.rematch
	if r.next == nil {
		r.open(a)
	}
	if a.Report("No rematch", r.fault) {
		return
	}
	next := r.next
	r.next = nil
	b.close(a)
	a.Go.Rematch(next)
}
