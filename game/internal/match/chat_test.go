package match

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// talkers seats Ann and Bo against Cy.
func talkers(t *testing.T) *table {
	plan := field("Ann", "Bo", "Cy")
	plan.Seats[1].Team = 0
	tb := newTable(t, plan, nil)
	tb.await(client.Playing)
	return tb
}

func TestChatPingsAndGiftsReachWhomTheyAreFor(t *testing.T) {
	tb := talkers(t)
	ann := tb.cores[0]
	tb.must(ann.Do(tb.Now(), client.Pause(true)))
	tb.must(ann.Do(tb.Now(), client.Speech{Text: "good luck"}))
	tb.must(ann.Do(tb.Now(), client.Speech{Text: "go north", ToTeam: true}))
	tb.must(ann.Do(tb.Now(), client.Speech{Text: " \t"}))
	tb.must(ann.Do(tb.Now(), client.Speech{Ping: true, ToTeam: true, Pos: fixed.Vec{X: -5, Y: 900}}))
	mass := rules.Resources{Mass: 70 * rules.Whole}
	for to := range order.Seat(3) {
		tb.must(ann.Submit(tb.Now(), order.Command{Kind: order.GiveResources, To: to, Amount: mass}))
	}
	tb.Run(time.Second)
	gift := msg.New("match.chat.gives_mass", msg.Int("Mass", 70))
	all := []client.ChatLine{
		{Speech: client.Speech{Text: "good luck"}, Number: 1},
		{Speech: client.Speech{Text: "go north", ToTeam: true}, Number: 2},
		{Speech: client.Speech{Ping: true, ToTeam: true, Pos: ann.config.Setup.Map.Clamp(fixed.Vec{Y: 900})}, Number: 3},
		{Speech: client.Speech{ToTeam: true}, Message: gift, Number: 4, Gift: true},
	}
	for i, want := range [][]client.ChatLine{all[:3], all, all[:1]} {
		if got := tb.status(i).Chat; !reflect.DeepEqual(got, want) {
			t.Errorf("seat %d heard %+v, want %+v", i+1, got, want)
		}
	}
}

func TestTeamChatAndPingsAreUnreadableToAnEnemyWhoRelaysThem(t *testing.T) {
	const secret = "attack at dawn"
	place := fixed.Vec{X: 12345, Y: 23456}
	tb := talkers(t)
	tb.Set(0, 1, netsim.Conditions{Loss: 100})
	tb.Set(1, 0, netsim.Conditions{Loss: 100})
	tb.Run(3 * time.Second)
	var seen []byte
	tb.Tamper = func(d *wire.Datagram) bool {
		if d.To == 2 {
			seen = append(seen, d.Data...)
		}
		return true
	}
	tb.must(tb.cores[0].Do(tb.Now(), client.Speech{Text: "good luck"}))
	tb.must(tb.cores[0].Do(tb.Now(), client.Speech{Text: secret, ToTeam: true}))
	tb.must(tb.cores[0].Do(tb.Now(), client.Speech{Ping: true, ToTeam: true, Pos: place}))
	tb.Run(time.Second)
	got := tb.status(1)
	if len(got.Chat) != 3 || got.Chat[1].Text != secret || got.Chat[2].Pos != place || !got.Peers[0].Relayed {
		t.Fatalf("the ally has %+v", got)
	}
	encodedPlace := codec.Encode(nil, func(w *codec.Walker) { w.Vec("", &place) })
	if !bytes.Contains(seen, []byte("good luck")) || bytes.Contains(seen, []byte(secret)) ||
		bytes.Contains(seen, encodedPlace) {
		t.Errorf("the enemy was sent %q", seen)
	}

	sealed := tb.cores[0].chat.sealForAllies(client.Speech{Text: secret, ToTeam: true})[0].sealed
	enemy := chat{peer: &peer{self: 1, transport: tb.cores[2].transport}}
	if s, err := enemy.open(0, sealed); err == nil {
		t.Errorf("the enemy opens %+v", s)
	}
}

func TestTeamChatReachesAnAllyWhoHasRestarted(t *testing.T) {
	tb := talkers(t)
	tb.join(1, client.BySnapshot, nil)
	tb.requireInStep(0, 1, 2)
	for m := range 2 {
		tb.must(tb.cores[m].Do(tb.Now(), client.Speech{Text: strings.Repeat("𝄞", client.MaxChat), ToTeam: true}))
	}
	tb.Run(time.Second)
	if ann, bo := tb.status(0).Chat, tb.status(1).Chat; len(ann) != 2 || len(bo) != 2 || ann[1].Text != bo[0].Text {
		t.Errorf("they heard %+v and %+v", ann, bo)
	}
}

func TestAComputerAnswersItsAllysPingAlikeOnEveryPeer(t *testing.T) {
	plan := field("Ann", "Bo", "")
	plan.Seats[2].Team = 0
	tb := newTable(t, plan, nil)
	tb.await(client.Playing)
	for _, core := range tb.cores {
		tb.must(core.Do(tb.Now(), client.Speech{Ping: true, ToTeam: true, Pos: fixed.Vec{X: 900, Y: 900}}))
	}
	tb.Run(5 * time.Second)
	answer := client.ChatLine{Speech: client.Speech{ToTeam: true}, Number: 2, From: 2}
	answer.Message = msg.New("match.chat.nothing_to_send")
	if got := tb.status(0).Chat; len(got) != 2 || !reflect.DeepEqual(got[1], answer) {
		t.Errorf("its ally heard %+v", got)
	}
	if got := tb.status(1); len(got.Chat) != 1 || got.Phase != client.Playing || tb.cores[1].recovering() {
		t.Errorf("its enemy has %+v", got)
	}
}

func TestWhatIsHeardIsOneShortLineWhateverWasSent(t *testing.T) {
	tb := talkers(t)
	for _, text := range []string{"a\r\nBo: \x1b[2J\u202eb %s <i>", strings.Repeat("é", 2*client.MaxChat)} {
		tb.must(tb.cores[0].member.act(action{kind: chatAction, speech: client.Speech{Text: text}}))
	}
	tb.Run(time.Second)
	got := tb.status(2).Chat
	if len(got) != 2 || got[0].Text != "a Bo: [2Jb %s <i>" || got[1].Text != strings.Repeat("é", client.MaxChat) {
		t.Errorf("heard %+v", got)
	}
}

func TestAFloodOfChatIsCutAtBothEnds(t *testing.T) {
	tb := talkers(t)
	ann, speech := tb.cores[0], client.Speech{Text: "spam"}
	for range sayBurst {
		tb.must(ann.Do(tb.Now(), speech))
	}
	if err := ann.Do(tb.Now(), speech); !errors.Is(err, ErrTalksTooFast) {
		t.Errorf("one more gave %v", err)
	}
	for range 100 {
		tb.must(ann.member.act(action{kind: chatAction, speech: speech}))
	}
	tb.Run(sayEvery)
	if got := len(tb.status(1).Chat); got != 2*sayBurst {
		t.Errorf("heard %d messages", got)
	}
	tb.Run(2 * sayBurst * sayEvery)
	for range maxLines {
		tb.must(ann.Do(tb.Now(), speech))
		tb.Run(sayEvery)
	}
	if got := tb.status(1).Chat; len(got) != maxLines || got[maxLines-1].Number != 2*sayBurst+maxLines {
		t.Errorf("kept %d messages, up to %+v", len(got), got[len(got)-1])
	}
}
