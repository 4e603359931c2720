package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// The enemy's known mass, in per cent of the team's own, from which a draw will do. Fog hides some, so the enemy has more.
const (
	outmatchedShare = 125
	deadlockedShare = 50
)

// answerDraw accepts or declines the offers that stand. It takes an acceptance back if the match turns.
func (m *Mind) answerDraw() {
	offered, byAlly := false, false
	for i, p := range m.frame.Players {
		if p.OffersDraw && !p.Defeated {
			offered, byAlly = true, byAlly || m.isAlly(order.Seat(i))
		}
	}
	own := &m.frame.Players[m.seat]
	if !offered || own.OffersDraw { // the offer of a person whom it stands in for is left as it is
		return
	}
	if accept := byAlly || m.wantsDraw(); !accept || !own.AcceptsDraw {
		m.commands = append(m.commands, order.Command{Kind: order.AnswerDraw, On: accept})
	}
}

// wantsDraw reports whether, by all that the mind knows, its team is not going to win.
func (m *Mind) wantsDraw() bool {
	var ours, theirs int64
	canFight := false
	for i := range m.frame.Units {
		u := &m.frame.Units[i]
		if k := &m.roster[u.Type]; m.frame.Friendly(u.Owner) && u.Built == view.Full {
			canFight = canFight || len(k.Builds) > 0 || k.Armed() && k.Speed > 0 || k.role == bigGun
			if k.role != commander {
				ours += int64(k.mass)
			}
		}
	}
	for t, mass := range m.fielded {
		if m.roster[t].role != commander {
			theirs += int64(mass)
		}
	}
	share := int32(outmatchedShare)
	if m.deadlocked() {
		share = deadlockedShare
	}
	// Several enemy teams also fight each other, so it measures itself against their mean.
	return !canFight || theirs > percent(ours, share)*m.enemyTeams()
}

func (m *Mind) enemyTeams() int64 {
	var teams []order.Team
	for i, p := range m.frame.Players {
		if !p.Defeated && !m.frame.Friendly(order.Seat(i)) && !slices.Contains(teams, p.Team) {
			teams = append(teams, p.Team)
		}
	}
	return int64(len(teams))
}
