package online

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Phase is how far a session has come.
type Phase uint8

// The phases.
const (
	Connecting Phase = iota
	InLobby
	Started // see View.Match
	Failed  // before the start; see View.Err
)

// View is a session as it stands. Nothing that it refers to changes later.
type View struct {
	Phase Phase
	Err   error
	// Challenge, while Connecting, says that a password is wanted, or that there is [NoSeat]. See [Session.Answer].
	Challenge error
	// WaitingFor, unless zero, says what keeps this peer waiting before the start.
	WaitingFor msg.Message
	// Fetching says that a map and its rules are on their way here, and Fetched what share has come.
	Fetching bool
	Fetched  float32

	// State has the seats, and in Obstacle the reason why Start would fail.
	lobby.State
	// Self is this peer's index in Seats, or -1 for a spectator. Once started, the Match says.
	Self int
	// Peer is this one among the lobby's people.
	Peer    wire.Peer
	Chat    lobby.Chat
	Map     *grid.Map
	Rules   *rules.Rules
	Options Options
	// Problem says why the host's latest change was refused, or a guest was.
	// Once started, it says why the seat's key could not be kept.
	Problem msg.Message

	Hosting bool
	// Addresses are what friends can type to join, the likeliest first.
	Addresses []string
	// Link opens the game in a browser, unless it is empty and NoLink says why.
	Link   string
	NoLink msg.Message
	// Code is that of the room, in a game through a server. Claim, which its host
	// and its match's players have, opens the room again under the same code.
	Code  string
	Claim signaling.RoomKey
	// ServerDown says that nobody new can come, until the server is back.
	ServerDown bool
	// FirewallHint is advice for a host whom nobody seems able to reach.
	FirewallHint msg.Message

	// Match is the running match. Its Leave ends the session too.
	Match client.Match
	Setup *setup.Match

	rematch *rematchPlan // once started
}

// HostsRematch reports whether it is this peer that opens the lobby again after the match.
func (v View) HostsRematch() bool { return v.rematch != nil && v.rematch.hosts }
