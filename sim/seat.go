package sim

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// seat is a player.
type seat struct {
	team        order.Team
	bonus       int32      // per cent
	random      fixed.Rand // its own, so that its luck does not depend on what others do in the fog
	spawns      uint8      // the beat of its next unit
	groups      uint32     // the number of its last group
	turns       uint32     // the number of its last upgrades in turn
	lastOrder   order.ID   // that its player named
	unnamed     uint32     // how many of its orders came without an id
	commander   order.UnitID
	helpers     order.Seats // the allies that may command its units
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
	units        int32
	reserveCalls int32           // in this tick
	triedShots   int32           // in this tick, by units that look for a firing position
	reclaimed    rules.Amount    // in this tick
	kept         rules.Resources // what may stay beyond the stores' capacity in this tick
	upkeep       rules.Amount
	pace         int64 // of fullPace, for the priority that is being paid
	demands      [order.Priorities]rules.Resources
	available    rules.Resources // to the priorities that are yet to be paid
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

func (s *state) seedSeats(seed fixed.Rand) {
	for i := range s.seats {
		s.seats[i].random = fixed.Rand(seed.Next())
	}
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
			u.fuse = 1 + fixed.Tick(w.seats[s].random.Below(int32(collapseTime)))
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

func (w *World) offerDraw(by order.Seat, on bool) {
	w.seats[by].offersDraw = on
	w.seats[by].acceptsDraw = false
}

// answerDraw accepts the offers that stand, or declines them. A draw needs everyone, so one refusal ends them all.
func (w *World) answerDraw(by order.Seat, accept bool) {
	switch {
	case w.seats[by].offersDraw || !w.drawOffered():
	case accept:
		w.seats[by].acceptsDraw = true
	default:
		for i := range w.seats {
			w.offerDraw(order.Seat(i), false)
		}
		w.events = append(w.events, view.Event{Kind: view.DrawDeclined, Owner: by})
	}
}

func (w *World) drawOffered() bool {
	return slices.ContainsFunc(w.seats, func(s seat) bool { return s.offersDraw && !s.defeated })
}

// expireAnswers lets no acceptance outlive the offers, or it could be taken up when the match stands otherwise.
func (w *World) expireAnswers() {
	if w.drawOffered() {
		return
	}
	for i := range w.seats {
		w.seats[i].acceptsDraw = false
	}
}

// A seat's history starts with a sample every firstInterval. When it is full,
// every other sample goes and the interval doubles, so its size is bounded.
const (
	firstInterval = 10 * fixed.Second
	maxSamples    = 128
)

// sampleHistory samples each seat's fortunes, for the graphs.
func (w *World) sampleHistory() {
	if w.tick%w.interval != 0 || w.outcome.Over {
		return
	}
	armies := w.armies()
	for i := range w.seats {
		s := &w.seats[i]
		sample := view.Sample{Earned: s.score.Earned, Army: armies[i], MassKilled: s.score.MassKilled}
		s.history = append(s.history, sample)
	}
	if len(w.seats[0].history) < maxSamples {
		return
	}
	w.interval *= 2
	for i := range w.seats {
		s := &w.seats[i]
		for k := range maxSamples / 2 {
			s.history[k] = s.history[2*k+1]
		}
		s.history = s.history[:maxSamples/2]
	}
}

// armies returns the mass of each seat's mobile fighters.
func (w *World) armies() (mass [order.MaxSeats]rules.Amount) {
	for i := range w.units {
		if u := &w.units[i]; u.exists() {
			mass[u.owner] += w.armyValue(u)
		}
	}
	return mass
}

// armyValue is what a unit adds to its seat's army.
func (w *World) armyValue(u *unit) rules.Amount {
	if u.finished() && u.def.Armed() && !u.def.IsBuilding() && u.id != w.seats[u.owner].commander {
		return u.def.Cost.Mass
	}
	return 0
}
