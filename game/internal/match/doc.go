// Package match is where the simulation and lockstep meet: it turns agreed turns
// into ticks. A game against the computer is the same with one peer.
//
// A [Core] is one peer's whole match. Like lockstep it is passive: time, packets
// and commands go in, and packets and ticks come out. Package realtime drives it
// for the game, and package faults for tests. A [Playback] runs a record's turns instead.
//
// # From a command to a tick
//
//	Submit    act.go      the command joins this peer's stream of actions
//	Advance   core.go     the next stretch of that is sealed as a bundle, and sent
//	Deliver   deliver.go  the others' bundles and receipts go to the lockstep session
//	Advance   core.go     the session releases a turn, once all hold it and it is due
//	run       turn.go     each member's actions are applied, and its checksums compared
//	step      turn.go     the computers think and the world steps; the tick is
//	                      recorded, and its checksum waits for the next bundle
//
// # Guarantees
//
//   - All that affects the world comes out of agreed turns: commands, pause, speed,
//     who leaves or returns, and the checksums whose mismatch stops it. So all peers
//     pause, end or stop at the same tick.
//   - What is equal on every peer is in two types, game and agreed. A peer that
//     joins is sent both. Every other field of a Core is this peer's own.
//   - A peer is a member, with a lockstep session, or it follows: a spectator does
//     for good, and a dropped player until it has its seat again. Both run the same
//     turns through the same code.
//
// # The files
//
// Those on the left are what a core does. Those on the right are the parts that it
// does it with, none of which knows the core.
//
//	act.go      what a player asks for    payload.go, bot.go, pacer.go
//	speak.go    chat                      talk.go, whisper.go
//	turn.go     a turn                    game.go, defeat.go, ledger.go, audience.go
//	join.go     getting a world           joiner.go, source.go, parcel.go, history.go
//	follow.go   keeping up with it        follower.go
//	donate.go   the other end of both     donor.go, backlog.go, hail.go, archive.go
//	recover.go  after a desync            mender.go, evidence.go
//	record.go   the record and saves      journal.go, record_fog.go
//	status*.go  what a player is told     meter.go
package match
