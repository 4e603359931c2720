package online

import "github.com/ackack-rts/ackack/sim/msg"

// English has a [View]'s messages as sentences, for readers that do not word them themselves.
type English struct{ Waiting, Notice, NoBrowser, Firewall string }

func (v View) withEnglish() View {
	words := msg.Words
	v.English = English{words(v.WaitingFor), words(v.Problem), words(v.NoLink), words(v.FirewallHint)}
	return v
}
