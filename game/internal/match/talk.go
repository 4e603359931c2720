package match

import (
	"errors"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Chat and pings travel in the turns, like a pause, so they arrive once, in order
// and from a proven seat. Chat changes nothing that peers agree on, and is not recorded.
// A ping also becomes a command, for the computer players to hear.

const (
	// MaxChat is the most characters in a message.
	MaxChat = lobby.MaxLine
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

// Speech is a line of chat or a ping.
type Speech struct {
	Text   string
	ToTeam bool // rather than to all, spectators included
	Ping   bool // points at Pos
	Pos    fixed.Vec
}

func (s *Speech) walk(w *codec.Walker) {
	w.String("text", &s.Text, MaxChat*utf8.UTFMax)
	w.Bool("to_team", &s.ToTeam)
	w.Bool("ping", &s.Ping)
	w.Vec("pos", &s.Pos)
}

// Message is a speech that this peer's player is meant to hear.
type Message struct {
	Speech
	Number int // counts from 1
	From   order.Seat
	// Gift says that the text is the game's own, about what From gives this player.
	Gift bool
}

// talk is what one peer has heard.
type talk struct {
	heard        []Message // replaced, never changed, since statuses share it
	words, gifts [wire.MaxMembers]allowance
	quietUntil   [order.MaxSeats]fixed.Tick // about a computer's gifts
}

// allowance is when all that a seat has said will be paid off.
type allowance time.Duration

func (a *allowance) spend(now time.Duration, burst int) bool {
	due := max(time.Duration(*a), now) + sayEvery
	if due > now+time.Duration(burst)*sayEvery {
		return false
	}
	*a = allowance(due)
	return true
}

func (t *talk) add(m Message) {
	if m.Number = 1; len(t.heard) > 0 {
		m.Number += t.heard[len(t.heard)-1].Number
	}
	t.heard = append(slices.Clone(t.heard[max(0, len(t.heard)+1-maxHeard):]), m)
}

// Say sends a speech to the others. This peer hears it at once.
func (c *Core) Say(now time.Duration, s Speech) error {
	switch s = c.tidy(s); {
	case c.session == nil:
		return ErrNoSeat
	case s.Text == "" && !s.Ping:
		return nil
	case !c.talk.words[c.self].spend(now, sayBurst):
		return ErrTalksTooFast
	}
	err := c.act(now, action{kind: talkAction, speech: s})
	if err == nil {
		c.talk.add(Message{Speech: s, From: order.Seat(c.self)})
	}
	return err
}

// listen keeps what another member's action tells this peer's player.
func (c *Core) listen(now time.Duration, m wire.Member, a *action) {
	if m == c.self {
		return
	}
	seats, from := c.config.Setup.Seats, order.Seat(m)
	allied := !c.spectator() && seats[m].Team == seats[c.self].Team
	if a.kind == talkAction && (allied || !a.speech.ToTeam) && c.talk.words[m].spend(now, 2*sayBurst) {
		if s := c.tidy(a.speech); s.Text != "" || s.Ping {
			c.talk.add(Message{Speech: s, From: from})
		}
	}
	if a.kind == commandAction && allied && a.command.To == order.Seat(c.self) {
		if text := describeGift(&a.command); text != "" && c.talk.gifts[m].spend(now, sayBurst) {
			c.talk.add(Message{Speech: Speech{Text: text, ToTeam: true}, From: from, Gift: true})
		}
	}
}

// overhear keeps what the computers' commands tell this peer's player.
func (c *Core) overhear(commands []order.Issued) {
	for i := range commands {
		from, command := commands[i].Seat, &commands[i].Command
		switch {
		case c.spectator() || command.To != order.Seat(c.self):
		case command.Kind == order.Ping:
			c.talk.add(Message{Speech: Speech{Text: describeAnswer(command.Count), ToTeam: true}, From: from})
		case command.Kind == order.GiveResources && c.Tick() >= c.talk.quietUntil[from]:
			c.talk.quietUntil[from] = c.Tick() + computerGiftEvery
			c.talk.add(Message{Speech: Speech{Text: describeGift(command), ToTeam: true}, From: from, Gift: true})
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
func (c *Core) tidy(s Speech) Speech {
	s.Text, s.Pos = lobby.CleanLine(s.Text), c.config.Setup.Map.Clamp(s.Pos)
	return s
}
