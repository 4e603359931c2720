package match

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

func zigzag(points int) client.Speech {
	s := client.Speech{ToTeam: true}
	for i := range fixed.Dist(points) {
		s.Stroke = append(s.Stroke, fixed.Vec{X: 12345 + 321*i, Y: 23456 + i%2*4321})
	}
	return s
}

func TestALineReachesTheAllyOverABadLinkAndNobodyElse(t *testing.T) {
	plan := field("Ann", "Bo", "Cy", "") // a computer ally is no reason to send it in the clear
	plan.Seats[1].Team, plan.Seats[3].Team = 0, 0
	tb := newTable(t, plan, nil)
	tb.await(client.Playing)
	tb.SetAll(netsim.Conditions{Loss: 20, Repeat: 10, Delay: 60 * ms, Jitter: 60 * ms})
	var sent []byte
	tb.Tamper = func(d *wire.Datagram) bool {
		sent = append(sent, d.Data...)
		return true
	}
	line, toAll := zigzag(client.MaxStrokePoints), zigzag(5)
	toAll.ToTeam = false
	tb.must(tb.cores[0].Do(tb.Now(), line))
	tb.must(tb.cores[0].Do(tb.Now(), toAll))
	tb.Run(5 * time.Second)
	for i, want := range []int{1, 1, 0} {
		got := tb.status(i)
		if len(got.Drawings) != want || len(got.Chat) > 0 || want > 0 && !slices.Equal(got.Drawings[0].Points, line.Stroke) {
			t.Errorf("seat %d has %+v and %+v", i+1, got.Drawings, got.Chat)
		}
	}
	if bytes.Contains(sent, codec.Encode(nil, func(w *codec.Walker) { w.Vec("", &line.Stroke[0]) })) {
		t.Error("the line went in the clear")
	}
	tb.must(tb.cores[2].member.act(action{kind: chatAction, speech: toAll}))
	tb.Run(5 * time.Second)
	if got := tb.status(0); len(got.Drawings) != 1 || len(got.Chat) > 0 {
		t.Errorf("an enemy has drawn: %+v", got.Drawings)
	}
}

func TestLinesOutlastAPauseFadeAndAreErasedByTheirAuthorAlone(t *testing.T) {
	tb := talkers(t)
	ann, bo := tb.cores[0], tb.cores[1]
	tb.must(ann.Do(tb.Now(), client.Pause(true)))
	tb.must(ann.Do(tb.Now(), zigzag(2)))
	tb.must(bo.Do(tb.Now(), zigzag(3)))
	tb.Run(time.Minute)
	tb.must(ann.Do(tb.Now(), client.Speech{ToTeam: true, Erase: true}))
	tb.Run(time.Second)
	for i := range 2 {
		if got := tb.status(i).Drawings; len(got) != 1 || got[0].From != 1 {
			t.Errorf("seat %d has %+v", i+1, got)
		}
	}
	tb.must(ann.Do(tb.Now(), client.Pause(false)))
	tb.Run(50 * time.Second)
	if got := tb.status(0).Drawings; got != nil {
		t.Errorf("%+v has not faded", got)
	}
}

func TestAFloodOfLinesIsCutAtBothEndsAndLeavesTheChat(t *testing.T) {
	tb := talkers(t)
	ann := tb.cores[0]
	for range drawBurst {
		tb.must(ann.Do(tb.Now(), zigzag(2)))
	}
	if err := ann.Do(tb.Now(), zigzag(2)); !errors.Is(err, ErrDrawsTooFast) {
		t.Errorf("one more gave %v", err)
	}
	tb.must(ann.Do(tb.Now(), client.Speech{Text: "like so", ToTeam: true}))
	for range 100 {
		tb.must(ann.member.act(action{kind: teamChatAction, sealed: ann.chat.sealForAllies(zigzag(2))}))
	}
	tb.Run(3 * time.Second)
	got := tb.status(1)
	if len(got.Drawings) != client.MaxDrawings || len(got.Chat) != 1 {
		t.Fatalf("the ally has %d lines, and heard %+v", len(got.Drawings), got.Chat)
	}
	if taken := got.Drawings[client.MaxDrawings-1].Number; taken > 2*drawBurst+int(3*time.Second/drawEvery) {
		t.Errorf("the ally took %d lines", taken)
	}
}

func TestTheLongestLineOnTheLargestMapCanBeSealed(t *testing.T) {
	tb, far := talkers(t), grid.Cell{X: grid.MaxSide, Y: grid.MaxSide}.Corner()
	s := client.Speech{ToTeam: true, Stroke: slices.Repeat([]fixed.Vec{far}, client.MaxStrokePoints)}
	if size := len(tb.cores[0].chat.sealForAllies(s)[0].sealed); size > maxSealed {
		t.Errorf("it takes %d bytes", size)
	}
}

// FuzzSpeech has an ally seal any bytes that are read as a speech.
func FuzzSpeech(f *testing.F) {
	offMap := client.Speech{ToTeam: true, Text: "a", Ping: true, Stroke: []fixed.Vec{{X: -1 << 31}, {Y: 1<<31 - 1}}}
	for _, s := range []client.Speech{zigzag(1), zigzag(9), zigzag(client.MaxStrokePoints + 1), offMap, {Erase: true}} {
		f.Add(codec.Encode(nil, func(w *codec.Walker) { walkSpeech(&s, w) }))
	}
	plan := field("Ann", "Bo", "Cy")
	plan.Seats[1].Team = 0
	tb := newTable(f, plan, nil)
	tb.await(client.Playing)
	f.Fuzz(func(t *testing.T, data []byte) {
		var s client.Speech
		if codec.Decode(data, func(w *codec.Walker) { walkSpeech(&s, w) }) != nil {
			return
		}
		bo := chat{peer: tb.cores[1].chat.peer}
		bo.receive(tb.Now(), 0, &action{kind: teamChatAction, sealed: tb.cores[0].chat.sealForAllies(s)})
		offMap := func(p fixed.Vec) bool { return plan.Map.Clamp(p) != p }
		for _, d := range bo.drawings {
			if len(d.Points) < 2 || len(d.Points) > client.MaxStrokePoints || slices.ContainsFunc(d.Points, offMap) {
				t.Errorf("it keeps the line %v", d.Points)
			}
		}
		if len(bo.lines)+len(bo.drawings) > 1 || len(bo.lines) == 1 && bo.lines[0].Draws() {
			t.Errorf("it keeps %+v and %+v", bo.lines, bo.drawings)
		}
	})
}
