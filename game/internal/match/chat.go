package match

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	// maxLines is how many lines a status keeps.
	maxLines = 64
	// A player may say sayBurst things at once, and then one every sayEvery. Others listen
	// to twice that burst, since turns that were held up arrive together.
	sayBurst = 8
	sayEvery = time.Second
	// Sealed speeches are opened a little faster than both rations allow.
	openBurst = 2 * (sayBurst + drawBurst)
	openEvery = 250 * time.Millisecond
	// A computer gives often, and few of its gifts are told.
	computerGiftEvery = 120 * fixed.Second
)

// ErrTalksTooFast refuses a message or a ping.
const ErrTalksTooFast msg.Code = "match.chat.too_fast"

// chat sends this player's lines, pings and drawings, and keeps those that are meant for it.
//
// They travel in the turns, like a pause, so they arrive once, in order and from a proven seat.
// They change nothing that peers agree on, and are not recorded. What is for a team is encrypted.
// A ping also becomes a command if a computer is to hear it.
type chat struct {
	*peer
	sketchpad
	lines             []client.ChatLine // replaced, never changed, since statuses share it
	speeches, strokes [wire.MaxMembers]tokenbucket.Bucket
	openings, gifts   [wire.MaxMembers]tokenbucket.Bucket
	quietUntil        [order.MaxSeats]fixed.Tick // about a computer's gifts
	sealed            uint32                     // a count, which with the incarnation makes each nonce unique
}

func walkSpeech(s *client.Speech, w *codec.Walker) {
	w.String("text", &s.Text, client.MaxChat*utf8.UTFMax)
	w.Bool("to_team", &s.ToTeam)
	w.Bool("ping", &s.Ping)
	w.Vec("pos", &s.Pos)
	w.Vecs("stroke", &s.Stroke, client.MaxStrokePoints)
	w.Bool("erase", &s.Erase)
}

// clean makes a speech one short line that cannot disturb the text around it, and puts
// its place on the map. It reports whether anything is left.
func (c *chat) clean(s *client.Speech) (left bool) {
	if s.Draws() {
		*s, left = cleanDrawing(*s, c.Setup().Map)
		return left
	}
	s.Text = lobby.CleanLine(s.Text)
	s.Pos = c.Setup().Map.Clamp(s.Pos)
	return s.Text != "" || s.Ping
}

// spend takes a speech from a member's ration, times a leeway, or says why it cannot.
func (c *chat) spend(now time.Duration, m wire.Member, s client.Speech, leeway int) error {
	switch {
	case s.Draws() && !c.strokes[m].Spend(now, drawEvery, time.Duration(leeway*drawBurst)*drawEvery):
		return ErrDrawsTooFast
	case !s.Draws() && !c.speeches[m].Spend(now, sayEvery, time.Duration(leeway*sayBurst)*sayEvery):
		return ErrTalksTooFast
	}
	return nil
}

// keep takes a speech that is clean.
func (c *chat) keep(line client.ChatLine) {
	if line.Draws() {
		c.draw(line.From, line.Speech, c.Tick())
	} else {
		c.add(line)
	}
}

func (c *chat) add(line client.ChatLine) {
	line.Number = 1
	if len(c.lines) > 0 {
		line.Number += c.lines[len(c.lines)-1].Number
	}
	c.lines = append(slices.Clone(c.lines[max(0, len(c.lines)+1-maxLines):]), line)
}

// addOwnLine adds one that the game has worded.
func (c *chat) addOwnLine(from order.Seat, m msg.Message, gift bool) {
	c.add(client.ChatLine{Speech: client.Speech{ToTeam: true}, Message: m, From: from, Gift: gift})
}

func (c *chat) allied(m wire.Member) bool {
	return !c.spectator() && c.Setup().Team(order.Seat(c.self)).Has(m)
}

// say sends a speech to those who may hear it. This peer hears it at once.
func (c *chat) say(now time.Duration, m *member, s client.Speech) error {
	switch {
	case m == nil:
		return ErrNoSeat
	case !c.clean(&s):
		return nil
	}
	if err := c.spend(now, c.self, s, 1); err != nil {
		return err
	}
	a := action{kind: chatAction, speech: s}
	if s.ToTeam {
		a = action{kind: teamChatAction, sealed: c.sealForAllies(s)}
	}
	if err := m.act(a); err != nil {
		return err
	}
	c.keep(client.ChatLine{Speech: s, From: order.Seat(c.self), Aside: !s.ToTeam && c.game.onlooker(c.self)})
	if s.Ping && c.game.hasComputerAlly(order.Seat(c.self)) {
		// Computers think on every peer, so what they are to hear cannot be encrypted.
		return m.act(action{kind: pingAction, pos: s.Pos})
	}
	return nil
}

func (c *chat) sealForAllies(s client.Speech) (all []sealedSpeech) {
	for m := range c.Setup().People().Without(c.self).Where(c.allied).All() {
		if sealed, err := c.seal(m, s); err == nil { // or else it has no key to read with
			all = append(all, sealed)
		}
	}
	return all
}

// receive keeps what another member's action tells this peer's player.
func (c *chat) receive(now time.Duration, m wire.Member, a *action) {
	from := order.Seat(m)
	withinLimit := func(s client.Speech) bool { return c.spend(now, m, s, 2) == nil }
	switch {
	case a.kind == chatAction && !a.speech.ToTeam:
		// One who sees through the fog could tell those who play what is in it.
		s, aside := a.speech, c.game.onlooker(m)
		if (!aside || c.MaySeeAll()) && withinLimit(s) && c.clean(&s) {
			c.add(client.ChatLine{Speech: s, From: from, Aside: aside})
		}
	case a.kind == teamChatAction && c.allied(m):
		i := slices.IndexFunc(a.sealed, func(s sealedSpeech) bool { return s.to == c.self })
		// Which ration it counts for shows only once it is open, so opening has one too.
		if i < 0 || !c.openings[m].Spend(now, openEvery, openBurst*openEvery) {
			return
		}
		if s, err := c.open(m, a.sealed[i].sealed); err == nil && s.ToTeam && withinLimit(s) && c.clean(&s) {
			c.keep(client.ChatLine{Speech: s, From: from})
		}
	case a.kind == commandAction && a.command.To == order.Seat(c.self) && c.allied(m):
		if gift := describeGift(&a.command); !gift.IsZero() && c.gifts[m].Spend(now, sayEvery, sayBurst*sayEvery) {
			c.addOwnLine(from, gift, true)
		}
	}
}

// receiveComputers keeps what the computers' commands of the newest tick tell this peer's player.
func (c *chat) receiveComputers(commands []order.Issued) {
	for i := range commands {
		from, command := commands[i].Seat, &commands[i].Command
		switch {
		case c.spectator() || command.To != order.Seat(c.self):
		case command.Kind == order.Ping && command.Count == 0:
			c.addOwnLine(from, msg.New("match.chat.nothing_to_send"), false)
		case command.Kind == order.Ping:
			c.addOwnLine(from, msg.New("match.chat.on_their_way", msg.Count(command.Count)), false)
		case command.Kind == order.GiveResources && c.Tick() >= c.quietUntil[from]:
			c.quietUntil[from] = c.Tick() + computerGiftEvery
			c.addOwnLine(from, describeGift(command), true)
		}
	}
}

// describeGift is zero for a command that gives nothing.
func describeGift(c *order.Command) msg.Message {
	mass, energy := c.Amount.Mass/rules.Whole, c.Amount.Energy/rules.Whole
	switch {
	case c.Kind == order.GiveUnits:
		return msg.New("match.chat.gives_units", msg.Count(len(c.Units)))
	case c.Kind != order.GiveResources:
	case mass > 0 && energy > 0:
		return msg.New("match.chat.gives_both", msg.Int("Mass", mass), msg.Int("Energy", energy))
	case mass > 0:
		return msg.New("match.chat.gives_mass", msg.Int("Mass", mass))
	case energy > 0:
		return msg.New("match.chat.gives_energy", msg.Int("Energy", energy))
	}
	return msg.Message{}
}

// Every peer holds every turn, and may relay any packet. So what is said to a team is
// sealed for each ally, with AES-GCM. Its key comes from Diffie-Hellman between the two
// seats' Ed25519 keys, which all have from the set-up, so there is nothing to exchange.

const (
	// A speech is padded to a multiple of padTo bytes, so that a ping looks like a few words.
	padTo     = 64
	nonceSize = 12
	maxSealed = 1 << 10
)

// sealedSpeech is a speech that only one member can read.
type sealedSpeech struct {
	to     wire.Member
	sealed []byte // the nonce, then the ciphertext
}

func (s *sealedSpeech) walk(w *codec.Walker) {
	wire.WalkMember(w, "to", &s.to)
	codec.Bytes(w, "sealed", &s.sealed, maxSealed)
}

// aead returns the cipher of one direction between this seat and another.
func (c *chat) aead(from, to wire.Member) (cipher.AEAD, error) {
	other := from
	if from == c.self {
		other = to
	}
	secret, err := wire.Shared(c.keys.Private, c.keys.Public[other])
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(slices.Concat([]byte("ackack/chat/"), c.keys.Match[:], secret, []byte{byte(from), byte(to)}))
	block, err := aes.NewCipher(key[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

func (c *chat) seal(to wire.Member, s client.Speech) (sealedSpeech, error) {
	aead, err := c.aead(c.self, to)
	if err != nil {
		return sealedSpeech{}, err
	}
	text := append(codec.Encode(nil, func(w *codec.Walker) { walkSpeech(&s, w) }), 1) // marks the end
	text = append(text, make([]byte, (padTo-len(text)%padTo)%padTo)...)
	c.sealed++
	nonce := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint64(nil, c.config.Incarnation), c.sealed)
	return sealedSpeech{to, aead.Seal(nonce, nonce, text, nil)}, nil
}

func (c *chat) open(from wire.Member, sealed []byte) (s client.Speech, err error) {
	aead, err := c.aead(from, c.self)
	if err != nil || len(sealed) < nonceSize {
		return s, errors.New("it cannot be opened")
	}
	text, err := aead.Open(nil, sealed[:nonceSize], sealed[nonceSize:], nil)
	if err != nil {
		return s, err
	}
	text = bytes.TrimSuffix(bytes.TrimRight(text, "\x00"), []byte{1})
	return s, codec.Decode(text, func(w *codec.Walker) { walkSpeech(&s, w) })
}
