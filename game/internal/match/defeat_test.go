package match

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// defeat has those players resign, and stay.
func (tb *table) defeat(members ...wire.Member) {
	for _, m := range members {
		tb.must(tb.cores[m].Submit(tb.Now(), order.Command{Kind: order.Resign}))
	}
	tb.Run(3 * time.Second)
}

func TestDefeatedPlayersWhoVanishHaltNobodyAndAreSaidToHaveLeft(t *testing.T) {
	for name, c := range map[string]struct {
		seats []string
		gone  []wire.Member
		want  string
	}{
		"half of two":   {[]string{"Ann", "Bo", ""}, []wire.Member{1}, "Bo has left"},
		"one of three":  {[]string{"Ann", "Bo", "Cy"}, []wire.Member{2}, "Cy has left"},
		"two of four":   {[]string{"Ann", "Bo", "Cy", "Di"}, []wire.Member{2, 3}, "Cy has left; Di has left"},
		"most of three": {[]string{"Ann", "Bo", "Cy", ""}, []wire.Member{1, 2}, "Bo has left; Cy has left"},
	} {
		tb := newTable(t, field(c.seats...), nil)
		tb.defeat(c.gone...)
		for _, m := range c.gone {
			tb.Attach(m, nil)
		}
		before, began := tb.status(0), tb.cores[0].Tick()
		var told []string
		for range 100 {
			tb.Run(50 * ms)
			s := tb.status(0)
			if s.NoQuorum || s.Waiting != nil || s.Away != nil {
				t.Fatalf("%s: Ann is shown %+v", name, s)
			}
			for _, line := range client.Announcements(tb.cores[0].Setup(), 0, &before, &s) {
				told = append(told, lang.Message(line))
			}
			before = s
		}
		if got := strings.Join(told, "; "); got != c.want || before.Tick < began+35 {
			t.Errorf("%s: Ann is told %q, and %d ticks ran in 5 s", name, got, before.Tick-began)
		}
	}
}

func TestADefeatedPlayerOnABadLineIsNotDroppedForItsGaps(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo", ""), nil)
	tb.SetAll(netsim.Conditions{Delay: 150 * ms, Loss: 20})
	tb.Run(10 * time.Second)
	tb.defeat(1)
	tb.must(tb.cores[0].Do(tb.Now(), client.Pause(true))) // or the computer would end it
	tb.Run(10 * time.Minute)
	if got := tb.cores[0].Result(); got.Drops != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestTheDefeatedFindTheirWayBackToAPlayerWhoWasCutOff(t *testing.T) {
	for _, outage := range []time.Duration{2 * time.Second, 2 * lockstep.SuspectAfter} {
		tb := newTable(t, field("Ann", "Bo", "Cy", ""), nil)
		tb.defeat(1, 2)
		tb.degrade(0, netsim.Conditions{Loss: 100})
		tb.Run(outage)
		if tb.cores[1].game.away != 0 || tb.status(0).Waiting != nil {
			t.Fatalf("after %v Ann has %+v, and Bo %+v", outage, tb.status(0), tb.status(1))
		}
		tb.degrade(0, netsim.Conditions{})
		tb.requireInStep(0, 1, 2)
	}
}

func TestThoseWhoSeeThroughTheFogTalkOnlyAmongThemselves(t *testing.T) {
	plan := field("Ann", "Bo", "Cy", "Di", "Ed")
	plan.Seats[4].Team = 0
	tb := newTable(t, plan, invite("Fan"))
	fan, _ := tb.watch(fanNode, "Fan", client.Quickest)
	tb.defeat(2, 3, 4) // Ed's ally fights on, so Ed sees no more than she does
	for m, text := range map[int]string{0: "hello", 2: "Bo has no defence", 4: "good game"} {
		tb.must(tb.cores[m].Do(tb.Now(), client.Speech{Text: text}))
	}
	tb.Run(time.Second)
	for i, c := range append(slices.Clone(tb.cores), fan) {
		heard := c.Status(tb.Now()).Chat
		seesAll := c.MaySeeAll()
		overheard := slices.ContainsFunc(heard, func(m client.ChatLine) bool { return m.From == 2 && m.Aside })
		if seesAll != (i == 2 || i == 3 || c == fan) || overheard != seesAll ||
			len(heard) != 2+map[bool]int{true: 1}[seesAll] {
			t.Errorf("peer %d, who sees all: %v, has heard %+v", i, seesAll, heard)
		}
	}
}

func TestTheLastPersonIsToldThatNobodyHoldsTheMatch(t *testing.T) {
	tb := newTable(t, field("Ann", "Bo"), nil)
	tb.Run(time.Second)
	tb.cores[1].StepOut(tb.Now())
	tb.Run(time.Second)
	if ann, bo := tb.status(0), tb.status(1); !ann.Alone || ann.NoReturn || bo.NoReturn {
		t.Errorf("Ann has %+v, and Bo %+v", ann.Presence, bo.Presence)
	}
	tb.cores[0].StepOut(tb.Now())
	tb.Run(time.Second)
	if !tb.status(0).NoReturn {
		t.Errorf("Ann has %+v", tb.status(0).Presence)
	}
}
