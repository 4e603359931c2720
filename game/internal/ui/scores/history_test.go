package scores

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const whole = rules.Whole

// frameOf is 12 seconds into a match of players on those teams, of whom all that the seat knows have fared alike.
func frameOf(seat order.Seat, teams ...order.Team) *view.Frame {
	f := &view.Frame{Seat: seat, Tick: 12 * fixed.Second, SampleInterval: 5 * fixed.Second}
	f.Samples = []view.Sample{
		{Earned: rules.Resources{Mass: 10 * whole, Energy: 100 * whole}, Army: 50 * whole},
		{Earned: rules.Resources{Mass: 40 * whole, Energy: 200 * whole}, Army: 20 * whole, MassKilled: 7 * whole},
	}
	for _, team := range teams {
		p := view.Player{Team: team}
		if seat == view.Everyone || team == teams[seat] {
			p.History, p.Army = view.Span{To: 2}, 5*whole
			p.Score = view.Score{Earned: rules.Resources{Mass: 66 * whole, Energy: 135 * whole}, MassKilled: 90 * whole}
		}
		f.Players = append(f.Players, p)
	}
	return f
}

func historyOf(frames ...*view.Frame) *History {
	h := &History{}
	for _, f := range frames {
		h.Observe(f)
	}
	return h
}

func TestIncomeIsARateAndTheRestAreTotals(t *testing.T) {
	h := historyOf(frameOf(0, 0))
	want := [][]float64{{0, 50, 20, 5}, {0, 2, 6, 8}, {0, 20, 20, 5}, {0, 0, 7, 90}}
	for i, m := range Measures {
		if got := h.curves(m, h.ticks(), false)[0].values; !slices.Equal(got, want[i]) {
			t.Errorf("%s is %v, not %v", m.Name, got, want[i])
		}
	}
}

func TestAHistoryEndsAtTheNewestFrameEvenAfterASeekBack(t *testing.T) {
	later, earlier := frameOf(0, 0), frameOf(0, 0)
	later.Outcome.Over, earlier.Tick = true, 10*fixed.Second
	if got := historyOf(later, earlier).ticks(); !slices.Equal(got, []fixed.Tick{0, 50, 100}) {
		t.Errorf("it has the ticks %v", got)
	}
}

func TestWhatDiesAfterTheMatchIsDecidedDoesNotCount(t *testing.T) {
	decided, epilogue := frameOf(0, 0), frameOf(0, 0)
	decided.Outcome.Over, epilogue.Outcome.Over = true, true
	epilogue.Tick, epilogue.Players[0].Army = decided.Tick+9, 0
	if h := historyOf(decided, epilogue); h.Tick() != decided.Tick || h.frame.Players[0].Army != 5*whole {
		t.Errorf("it ends at tick %d with %+v", h.Tick(), h.frame.Players)
	}
}

func TestCurvesAreOfTheKnownPlayersOrTheSumsOfTheirTeams(t *testing.T) {
	one, two := []float64{0, 50, 20, 5}, []float64{0, 100, 40, 10}
	for _, c := range []struct {
		seat   order.Seat
		byTeam bool
		want   []curve
	}{
		{view.Everyone, false, []curve{{1, one}, {0, one}, {2, one}}},
		{view.Everyone, true, []curve{{1, one}, {0, two}}},
		{2, false, []curve{{0, one}, {2, one}}},
		{1, true, []curve{{1, one}}},
	} {
		h := historyOf(frameOf(c.seat, 3, 1, 3))
		if got := h.curves(Measures[0], h.ticks(), c.byTeam); !reflect.DeepEqual(got, c.want) {
			t.Errorf("seat %d, by team %t: got %v, want %v", c.seat, c.byTeam, got, c.want)
		}
	}
}

func TestAxesStepByRoundNumbers(t *testing.T) {
	for v, want := range map[float64]float64{0: 1, 1: 1, 1.1: 2, 3: 5, 7: 10, 100: 100, 2001: 5000} {
		if got := roundStep(v); got != want {
			t.Errorf("%v gives %v, not %v", v, got, want)
		}
	}
}

func TestShortFiguresKeepThreeDigits(t *testing.T) {
	for v, want := range map[float64]string{
		0: "0", 2.5: "2.5", 999: "999", 999.7: "1k", 1240: "1.2k", 12_460: "12.5k", 124_600: "125k", 999_800: "1M",
	} {
		if got := Short(v); got != want {
			t.Errorf("%v gives %q, not %q", v, got, want)
		}
	}
}
