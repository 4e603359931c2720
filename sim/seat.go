package sim

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// seat is a player.
type seat struct {
	team        order.Team
	bonus       int32 // per cent
	commander   order.UnitID
	defeated    bool
	offersDraw  bool
	acceptsDraw bool // as long as an offer stands
	unpowered   bool
	economy     view.Economy
	score       view.Score
	quietUntil  [alertKinds]fixed.Tick
	history     []view.Sample

	seatCache `walk:"derived"`
}

type seatCache struct {
	units     int32
	reclaimed rules.Amount    // in this tick
	kept      rules.Resources // what may stay beyond the stores' capacity in this tick
	upkeep    rules.Amount
	pace      int64 // of fullPace
}

// teams is a set of teams, a bit for each.
type teams uint8

const allTeams teams = 0xff

func only(t order.Team) teams { return 1 << t }

// first returns the lowest team in a set that is not empty.
func (t teams) first() order.Team { return order.Team(bits.TrailingZeros8(uint8(t))) }

// rest returns the set without its first team.
func (t teams) rest() teams { return t & (t - 1) }

func (w *World) teamsInMatch() (all teams) {
	for i := range w.seats {
		all |= only(w.seats[i].team)
	}
	return all
}

func (w *World) atLimit(s order.Seat) bool { return w.seats[s].units >= w.unitLimit }

// alertKind tells apart the alerts that are throttled separately.
type alertKind uint8

const (
	unitAttacked alertKind = iota
	commanderAttacked
	limitReached
	alertKinds
)

// alert tells a unit's owner about it, unless the like was told just now.
func (w *World) alert(kind alertKind, u *unit) {
	quietUntil := &w.seats[u.owner].quietUntil[kind]
	if w.tick < *quietUntil {
		return
	}
	if kind == limitReached {
		*quietUntil = w.tick + 10*fixed.Second
		w.report(view.LimitReached, u)
		return
	}
	*quietUntil = w.tick + fixed.Second
	w.report(view.Attacked, u)
}

// collapseTime is how long the units of a defeated seat take to blow up, one after another.
const collapseTime = 3 * fixed.Second

func (w *World) defeat(s order.Seat) {
	if w.seats[s].defeated {
		return
	}
	w.seats[s].defeated = true
	w.events = append(w.events, view.Event{Kind: view.Defeated, Owner: s})
	for i := range w.units {
		if u := &w.units[i]; u.exists() && u.owner == s {
			u.fuse = 1 + fixed.Tick(w.random.Below(int32(collapseTime)))
		}
	}
}

// defeatSeatsWithoutUnits defeats each seat that has landed and has nothing left, however that came about.
func (w *World) defeatSeatsWithoutUnits() {
	for i := range w.seats {
		if s := &w.seats[i]; s.units == 0 && s.commander != 0 {
			w.defeat(order.Seat(i))
		}
	}
}

// decideOutcome ends the match when one team or none is left, or all who are left agree to a draw.
func (w *World) decideOutcome() {
	var left teams
	allAgree := true
	for i := range w.seats {
		if s := &w.seats[i]; !s.defeated {
			left |= only(s.team)
			allAgree = allAgree && (s.offersDraw || s.acceptsDraw)
		}
	}
	switch {
	case w.outcome.Over:
	case left != 0 && left.rest() == 0 && left != w.teamsInMatch():
		w.outcome = view.Outcome{Over: true, Winner: left.first()}
	case allAgree:
		w.outcome = view.Outcome{Over: true, Draw: true}
	}
}

// Defeated reports whether a seat is out of the match. Every frame tells that too, at a far greater cost.
func (w *World) Defeated(seat order.Seat) bool { return w.seats[seat].defeated }
