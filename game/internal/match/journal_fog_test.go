package match

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// recordedTable is a table at which every peer keeps its record.
type recordedTable struct {
	*table
	tapes []*taped
}

func newRecordedTable(t *testing.T, plan setup.Match) *recordedTable {
	tb := newTable(t, plan, nil)
	s := &recordedTable{tb, tb.record()}
	s.play(5 * time.Second)
	return s
}

func (s *recordedTable) play(d time.Duration) {
	for range d / (100 * ms) {
		s.Run(100 * ms)
		for _, tp := range s.tapes {
			tp.writer.Add(tp.Recorded(s.Now())...)
		}
	}
}

// copyOf is a peer's record as another program would find it in the folder.
func (s *recordedTable) copyOf(i int) *record.Match { return open(s.t, s.tapes[i].writer.Bytes()) }

func (s *recordedTable) clock() time.Time { return s.tapes[0].journal.fog.began.Add(s.Now()) }

func (s *recordedTable) resign(i int) {
	s.must(s.cores[i].Submit(s.Now(), order.Command{Kind: order.Resign}))
	s.play(3 * time.Second)
}

// cutOff parts some peers from the rest, until they have given up on a majority.
func (s *recordedTable) cutOff(peers ...int) {
	for _, a := range peers {
		for b := range s.cores {
			if !slices.Contains(peers, b) {
				s.Set(wire.Member(a), wire.Member(b), netsim.Conditions{Loss: 100})
				s.Set(wire.Member(b), wire.Member(a), netsim.Conditions{Loss: 100})
			}
		}
	}
	for i := 0; !s.status(peers[0]).NoQuorum && i < 300; i++ {
		s.play(time.Second)
	}
}

func TestWhoeverCouldScoutAForkHasNoWayBackToTheOthers(t *testing.T) {
	s := newRecordedTable(t, field("Ann", "Bo", "Cy"))
	s.cutOff(0)
	if s.status(0).NoReturn {
		t.Error("a player who waits has no way back")
	}
	s.must(s.cores[0].Do(s.Now(), client.Continue{}))
	s.play(2 * time.Second)
	if !s.status(0).NoReturn || s.status(1).NoReturn {
		t.Errorf("Ann, alone in a fork, has %+v", s.status(0).Presence)
	}

	s = newRecordedTable(t, field("Ann", "Bo", "Cy", "Di"))
	s.cutOff(0, 1)
	s.must(s.cores[0].Do(s.Now(), client.Continue{}))
	s.play(3 * time.Second)
	if !s.cores[0].forked() || s.status(0).NoReturn {
		t.Errorf("Ann, in a fork with Bo, has %+v", s.status(0).Presence)
	}
	s.resign(0)
	if !s.cores[0].MaySeeAll() || !s.status(0).NoReturn || s.status(1).NoReturn {
		t.Errorf("Ann, who sees all of that fork, has %+v", s.status(0).Presence)
	}
}

func TestAForkThatTheOtherJoinsHasAWayBackAgain(t *testing.T) {
	s := newRecordedTable(t, field("Ann", "Bo"))
	s.cutOff(0)
	s.must(s.cores[0].Do(s.Now(), client.Continue{}))
	s.play(2 * time.Second)
	s.SetAll(netsim.Conditions{})
	s.until("Bo is back", func() bool { return !s.status(0).Alone })
	if !s.cores[0].forked() || s.status(0).NoReturn {
		t.Errorf("Ann has %+v", s.status(0).Presence)
	}
}

func TestARecordKeepsItsFogWhileThereIsSomethingToWin(t *testing.T) {
	duel, three, pairs := field("Ann", "Bo"), field("Ann", "Bo", "Cy"), field("Ann", "Bo", "Cy", "Di")
	pairs.Seats[1].Team, pairs.Seats[3].Team = 0, 2
	allied := field("Ann", "Bo", "")
	allied.Seats[2].Team = allied.Seats[1].Team
	limited := field("Ann", "Bo")
	limited.MaxTicks = 70
	stepOut := func(seats ...int) func(*recordedTable) {
		return func(s *recordedTable) {
			for _, i := range seats {
				s.cores[i].StepOut(s.Now())
				s.play(time.Second)
			}
		}
	}
	leave := func(i int) func(*recordedTable) { return func(s *recordedTable) { s.cores[i].Leave(s.Now()) } }
	resign := func(i int) func(*recordedTable) { return func(s *recordedTable) { s.resign(i) } }
	cutOff := func(s *recordedTable) { s.cutOff(0) }
	fork := func(s *recordedTable) {
		cutOff(s)
		s.must(s.cores[0].Do(s.Now(), client.Continue{}))
		s.play(5 * time.Second)
		stepOut(0)(s)
	}
	for name, c := range map[string]struct {
		plan setup.Match
		then func(*recordedTable)
		want record.Stake
	}{
		"she plays":                    {duel, stepOut(), record.Contested},
		"she steps out":                {duel, stepOut(0), record.Contested},
		"she resigns beside an ally":   {pairs, resign(0), record.Contested},
		"she leaves an ally":           {pairs, leave(0), record.Contested},
		"the other's ally plays on":    {allied, resign(1), record.Contested},
		"the other steps out":          {duel, stepOut(1), record.Deserted},
		"she is cut off":               {duel, cutOff, record.Deserted},
		"she steps out of a fork":      {duel, fork, record.Deserted},
		"she is the last to step out":  {three, stepOut(1, 2, 0), record.Settled},
		"she is defeated":              {three, resign(0), record.Settled},
		"she leaves":                   {three, leave(0), record.Settled},
		"she wins":                     {duel, leave(1), record.Settled},
		"only computers are left":      {field("Ann", "Bo", ""), leave(1), record.Settled},
		"time is up":                   {limited, stepOut(), record.Settled},
		"she hosts for computers only": {field("Ann", ""), stepOut(0), record.Settled},
	} {
		t.Run(name, func(t *testing.T) {
			s := newRecordedTable(t, c.plan)
			c.then(s)
			s.play(5 * time.Second)
			rec := s.copyOf(0)
			fog := rec.Secrecy(s.clock())
			got := rec.LastFog().Stake
			if got != c.want || fog.Holds() != (got != record.Settled) || fog.Contested != (got == record.Contested) {
				t.Errorf("the stake is %d with %+v, want %d", got, fog, c.want)
			}
		})
	}
}

func TestEveryPieceOfALiveRecordThatHasATurnKeepsItsFog(t *testing.T) {
	s := newRecordedTable(t, field("Ann", "Bo"))
	data, opened := s.tapes[1].writer.Bytes(), 0
	for size := len(data) - 100; size <= len(data); size++ {
		if rec, err := record.Open(record.Skim(data[:size])); err == nil && rec.Last() > 0 {
			opened++
			if fog := rec.Secrecy(s.clock()); !fog.Hides(0) || !fog.Hides(view.Everyone) || fog.Hides(1) {
				t.Fatalf("the first %d bytes have %+v", size, fog)
			}
		}
	}
	if opened == 0 {
		t.Error("no piece has a turn")
	}
}

func TestASaveKeepsItsFogForADayAfterItWasMade(t *testing.T) {
	s := newRecordedTable(t, field("Ann", "Bo"))
	s.must(s.cores[0].Do(s.Now(), client.Pause(true)))
	s.play(11 * time.Minute)
	var saved []byte
	s.cores[0].Save(s.Now(), func(data []byte, _ error) { saved = data })
	s.play(time.Second)
	rec := open(t, saved)
	const day = 24 * time.Hour
	holds := map[time.Duration]bool{0: true, -time.Hour: true, day: true, day + 6*time.Minute: false, -400 * day: false}
	for after, want := range holds {
		if got := rec.Secrecy(s.clock().Add(after)).Holds(); got != want {
			t.Errorf("%v later, the fog's holding is %v", after, got)
		}
	}
}

func TestASoloMatchFromAFinishedOneHasNoFog(t *testing.T) {
	s := newRecordedTable(t, field("Ann", "Bo"))
	s.cores[1].Leave(s.Now())
	s.play(5 * time.Second)
	config := resume(t, s.copyOf(0), 30)
	config.Setup.Alone(0)
	if fog := open(t, solo(t, config).playTo(40).leave()).Secrecy(s.clock()); fog.Holds() {
		t.Errorf("a solo match from the middle of a finished one has %+v", fog)
	}
}

func TestFogAllowsGoingOnOnlyInItsSeatAndInCompany(t *testing.T) {
	deserted := record.Secrecy{Seat: 1, Until: time.Unix(1, 0)}
	contested := record.Secrecy{Seat: 1, Until: deserted.Until, Contested: true}
	for _, c := range []struct {
		fog    record.Secrecy
		seat   order.Seat
		people int
		want   bool
	}{
		{record.Secrecy{}, view.Everyone, 0, true}, {record.Secrecy{}, 3, 1, true},
		{deserted, 1, 1, true}, {deserted, 0, 2, false}, {deserted, view.Everyone, 0, false},
		{contested, 1, 2, true}, {contested, 1, 1, false}, {contested, 0, 2, false},
	} {
		if err := c.fog.Allows(c.seat, c.people); (err == nil) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
