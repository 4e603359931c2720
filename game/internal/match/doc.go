// Package match joins lockstep to the simulation: it turns agreed turns into ticks.
// A game against the computer is the same thing with one peer.
//
// A [Core] is one peer's whole match. Like lockstep it is passive: time, packets and
// commands go in, and packets and ticks come out. Package realtime drives it for the
// game, and package faults for tests. A [Playback] runs a record's turns instead.
//
// # From a command to a tick
//
//	Submit   intents.go  the command joins this peer's stream of actions
//	Advance  core.go     the next stretch of the stream is sealed as a bundle, and sent
//	Deliver  core.go     the others' bundles and receipts go to the lockstep session
//	Advance  core.go     the session releases a turn, once all hold it and it is due
//	run      turn.go     each member's actions are applied, and its checksums compared
//	step     turn.go     the world steps, and the tick's checksum joins the next bundle
//
// # Guarantees
//
//   - All that affects the world comes out of agreed turns: commands, pause, speed, who
//     leaves or returns, and the checksums whose mismatch stops it. So all peers pause,
//     end or stop at the same tick.
//   - What is equal on every peer is one type, state. A peer that joins is sent it.
//   - A peer is a member, with a lockstep session, or else a follower, which a member
//     feeds with turns. A spectator follows for good, and a dropped player until it has
//     its seat again. Both run the same turns through the same code.
//
// # The parts
//
// The core routes time, messages and turns between these. None of them knows the core.
//
//	state      state.go      what the turns change: game.go, package audience
//	member     member.go     fills this peer's bundles: payload.go
//	follower   catchup.go    fetches a world from a member, and then keeps up: follower.go
//	donor      donor.go      serves the followers: catchup_messages.go, package history
//	recoverer  recoverer.go  gets the copy that goes on after a desync: package recovery
//	reports    reports.go    collects the evidence of desyncs: package desync
//	journal    journal.go    makes the entries of the record
//	chat       chat.go       chat, pings and news of gifts
package match
