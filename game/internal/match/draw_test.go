package match

import (
	"os"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestEveryKindOfComputerAnswersAnOfferOfADraw(t *testing.T) {
	for name, c := range map[string]struct {
		bot     ai.Level
		offerer order.Seat
		standIn bool
	}{
		"a computer's seat": {offerer: 0},
		"a bot":             {offerer: 1, bot: ai.Easy},
		"a stand-in":        {offerer: 1, standIn: true},
	} {
		tp := solo(t, client.Config{Setup: field("Ann", ""), Bot: c.bot}).playTo(10)
		if c.standIn {
			tp.game.standIn(0)
		}
		offer := order.Command{Kind: order.OfferDraw, On: true}
		tp.game.Waiting = append(tp.game.Waiting, order.Issued{Seat: c.offerer, Command: offer})
		var f view.Frame
		answered := false
		for tick := tp.Tick(); tick < 6*fixed.Second; tick++ {
			tp.playTo(tick+1).Frame(c.offerer, &f)
			for _, e := range f.Events {
				answered = answered || e.Kind == view.DrawDeclined && e.Owner != c.offerer
			}
		}
		if !answered || f.Players[c.offerer].OffersDraw {
			t.Errorf("%s did not decline", name)
		}
	}
}

func TestTheScoresOfAReleasedRecordAddUpWhenItGoesOn(t *testing.T) {
	data, err := os.ReadFile("../../cli/testdata/1.0/rusting.ackack")
	check(t, err)
	rec, err := record.Open(record.Read(data))
	check(t, err)
	var f view.Frame
	solo(t, resume(t, rec, rec.Last())).playTo(rec.Last()+1).game.World.Frame(view.Everyone, &f)
	has := make([]int32, len(f.Players))
	for _, u := range f.Units {
		if u.Built == view.Full {
			has[u.Owner]++
		}
	}
	for seat, p := range f.Players {
		if p.Score.Built-p.Score.Lost != has[seat] {
			t.Errorf("seat %d has %d units, and the score %+v", seat, has[seat], p.Score)
		}
	}
}
