package match

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// Say sends a speech to those who may hear it. This peer hears it at once.
func (c *Core) Say(now time.Duration, s client.Speech) error {
	s = c.talk.tidy(s)
	switch {
	case c.session == nil:
		return ErrNoSeat
	case silent(s):
		return nil
	case !c.talk.words[c.self].Spend(now, sayEvery, sayBurst*sayEvery):
		return ErrTalksTooFast
	}
	a := action{kind: talkAction, speech: s}
	if s.ToTeam {
		a = action{kind: whisperAction, whispers: c.sealForAllies(s)}
	}
	if err := c.act(now, a); err != nil {
		return err
	}
	c.talk.add(client.ChatLine{Speech: s, From: order.Seat(c.self), Aside: !s.ToTeam && c.game.onlooker(c.self)})
	if s.Ping && c.game.hasComputerAlly(order.Seat(c.self)) {
		// Computers think on every peer, so what they are to hear cannot be sealed.
		return c.act(now, action{kind: pingAction, pos: s.Pos})
	}
	return nil
}

func (c *Core) sealForAllies(s client.Speech) []whisper {
	var whispers []whisper
	for m := range c.config.Setup.People().Without(c.self).All() {
		if !c.talk.allied(m) {
			continue
		}
		if w, err := c.whisperer.seal(m, s); err == nil { // or else it has no key to read with
			whispers = append(whispers, w)
		}
	}
	return whispers
}

// listen keeps what another member's action tells this peer's player.
func (c *Core) listen(now time.Duration, m wire.Member, a *action) {
	if m == c.self {
		return
	}
	switch a.kind {
	case talkAction:
		// One who sees through the fog could tell those who play what is in it.
		aside := c.game.onlooker(m)
		if !a.speech.ToTeam && (!aside || c.spectator() || c.game.onlooker(c.self)) && c.talk.attend(now, m) {
			c.talk.hear(m, a.speech, aside)
		}
	case whisperAction:
		i := slices.IndexFunc(a.whispers, func(w whisper) bool { return w.to == c.self })
		if i < 0 || !c.talk.allied(m) || !c.talk.attend(now, m) {
			return
		}
		if s, err := c.whisperer.open(m, a.whispers[i].sealed); err == nil && s.ToTeam {
			c.talk.hear(m, s, false)
		}
	case commandAction:
		c.talk.noteGift(now, m, &a.command)
	}
}
