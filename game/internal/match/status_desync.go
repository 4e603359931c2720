package match

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

func (c *Core) describeRecovery() client.Desync {
	if !c.recovering() || c.phase != client.Playing {
		return client.Desync{}
	}
	v := &c.vote
	d := client.Desync{
		Tick: v.Tick, MindsOnly: v.MindsOnly, Round: v.Round, Step: v.Step, Setback: v.Setback,
		Recommended: -1, Master: -1, Majority: v.Present().Len()/2 + 1, Duel: v.Present().Len() == 2,
	}
	for m := range v.Suspects().All() {
		d.Suspects = append(d.Suspects, client.Suspect{Seat: order.Seat(m), Times: int(v.Strikes[m]), Against: seatsOf(v.Against(m))})
	}
	if v.Step == client.Claiming {
		return d
	}
	for _, side := range v.Copies() {
		d.Copies = append(d.Copies, client.Copy{Claim: side.Claim, Holders: seatsOf(side.Holders), Voters: seatsOf(side.Voters)})
	}
	index := func(claim client.Claim) int {
		return slices.IndexFunc(d.Copies, func(side client.Copy) bool { return side.Claim == claim })
	}
	switch m := &c.mender; {
	case v.Step == client.Loading:
		d.Master, d.Awaited = index(v.Master), seatsOf(v.Present()&^v.Loaded)
		if m.find(v.Master) != nil {
			d.Progress = 1
		} else if m.download != nil {
			d.Progress = m.download.Progress()
		}
	case len(d.Copies) > 0:
		d.Recommended, d.Awaited = index(v.Recommended()), seatsOf(v.Present()&^v.Voted())
		d.Tied = len(d.Copies) > 1 && len(d.Copies[0].Holders) == len(d.Copies[1].Holders)
		d.Countdown = time.Duration(v.Left()) * setup.NormalSpeed.Period()
	}
	return d
}

// describeDesync says in one line what differs, when, and who agrees with whom.
func (c *Core) describeDesync(groups []wire.Set) string {
	what := "worlds"
	if c.vote.MindsOnly {
		what = "computer players"
	}
	sides := make([]string, len(groups))
	for i, group := range groups {
		sides[i] = c.config.Setup.Names(seatsOf(group))
	}
	return fmt.Sprintf("desync at tick %d: the %s differ (%s)", c.vote.Tick, what, strings.Join(sides, " against "))
}
