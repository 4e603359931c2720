package match

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Chat and pings travel in the turns, like a pause, so they arrive once, in order
// and from a proven seat. Chat changes nothing that peers agree on, and is not recorded.
// What is for a team is sealed: see whisper.go. A ping also becomes a command if a computer is to hear it.

const (
	// maxHeard is how many messages a status keeps.
	maxHeard = 64
	// A player may say sayBurst things at once, and then one every sayEvery. Others listen
	// to twice that burst, since turns that were held up arrive together.
	sayBurst = 8
	sayEvery = time.Second
	// A computer gives often, and few of its gifts are told.
	computerGiftEvery = 120 * fixed.Second
)

// ErrTalksTooFast refuses a message or a ping.
var ErrTalksTooFast = errors.New("too many messages at once: the last was not sent")

func silent(s client.Speech) bool { return s.Text == "" && !s.Ping }

func walkSpeech(s *client.Speech, w *codec.Walker) {
	w.String("text", &s.Text, client.MaxChat*utf8.UTFMax)
	w.Bool("to_team", &s.ToTeam)
	w.Bool("ping", &s.Ping)
	w.Vec("pos", &s.Pos)
}

// talk is what one peer has heard.
type talk struct {
	setup        *setup.Match
	self         wire.Member
	heard        []client.ChatLine // replaced, never changed, since statuses share it
	words, gifts [wire.MaxMembers]tokenbucket.Bucket
	quietUntil   [order.MaxSeats]fixed.Tick // about a computer's gifts
}

func (t *talk) add(m client.ChatLine) {
	if m.Number = 1; len(t.heard) > 0 {
		m.Number += t.heard[len(t.heard)-1].Number
	}
	t.heard = append(slices.Clone(t.heard[max(0, len(t.heard)+1-maxHeard):]), m)
}

func (t *talk) allied(m wire.Member) bool {
	return t.self < wire.FirstSpectator && t.setup.Seats[m].Team == t.setup.Seats[t.self].Team
}

// attend reports whether another member is still listened to, after all that it has just said.
func (t *talk) attend(now time.Duration, m wire.Member) bool {
	return t.words[m].Spend(now, sayEvery, 2*sayBurst*sayEvery)
}

func (t *talk) hear(m wire.Member, s client.Speech, aside bool) {
	s = t.tidy(s)
	if !silent(s) {
		t.add(client.ChatLine{Speech: s, From: order.Seat(m), Aside: aside})
	}
}

// noteGift tells the player of another member's command that gives it something.
func (t *talk) noteGift(now time.Duration, m wire.Member, command *order.Command) {
	if !t.allied(m) || command.To != order.Seat(t.self) {
		return
	}
	if text := describeGift(command); text != "" && t.gifts[m].Spend(now, sayEvery, sayBurst*sayEvery) {
		t.add(client.ChatLine{Speech: client.Speech{Text: text, ToTeam: true}, From: order.Seat(m), Gift: true})
	}
}

// overhear keeps what the computers' commands tell this peer's player.
func (t *talk) overhear(tick fixed.Tick, commands []order.Issued) {
	for i := range commands {
		from, command := commands[i].Seat, &commands[i].Command
		switch {
		case t.self >= wire.FirstSpectator || command.To != order.Seat(t.self):
		case command.Kind == order.Ping:
			t.add(client.ChatLine{Speech: client.Speech{Text: describeAnswer(command.Count), ToTeam: true}, From: from})
		case command.Kind == order.GiveResources && tick >= t.quietUntil[from]:
			t.quietUntil[from] = tick + computerGiftEvery
			t.add(client.ChatLine{Speech: client.Speech{Text: describeGift(command), ToTeam: true}, From: from, Gift: true})
		}
	}
}

func describeAnswer(units int32) string {
	switch units {
	case 0:
		return "I have nothing to send there."
	case 1:
		return "One unit is on its way."
	}
	return fmt.Sprintf("%d units are on their way.", units)
}

func describeGift(c *order.Command) string {
	mass, energy := c.Amount.Mass/rules.Whole, c.Amount.Energy/rules.Whole
	switch {
	case c.Kind == order.GiveUnits && len(c.Units) == 1:
		return "sends you a unit"
	case c.Kind == order.GiveUnits:
		return fmt.Sprintf("sends you %d units", len(c.Units))
	case c.Kind != order.GiveResources:
	case mass > 0 && energy > 0:
		return fmt.Sprintf("sends you %d mass and %d energy", mass, energy)
	case mass > 0:
		return fmt.Sprintf("sends you %d mass", mass)
	case energy > 0:
		return fmt.Sprintf("sends you %d energy", energy)
	}
	return ""
}

// tidy makes a speech one short line that cannot disturb the text around it, and puts its place on the map.
func (t *talk) tidy(s client.Speech) client.Speech {
	s.Text, s.Pos = lobby.CleanLine(s.Text), t.setup.Map.Clamp(s.Pos)
	return s
}
