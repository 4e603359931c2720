// Package lockstep makes up to eight peers run the same turns in the same
// order, over a network that loses, delays, repeats and reorders packets.
//
// # A turn
//
// Shortly before a turn is due, each member seals one bundle for it, empty or
// not, and sends it to all the others. A member that holds everybody's bundle
// holds the turn whole, and sends everybody a receipt. The turn runs when its
// time has come and every member's receipt is in:
//
//	A                  B                  C
//	|--- A's bundle -->|----------------->|   each seals and sends
//	|<-----------------|<-- C's bundle ---|
//	|<-- B's bundle ---|--- B's bundle -->|
//	|                  |                  |   each now holds the turn whole
//	|<-- B's receipt --|-- B's receipt -->|   ... and so do A and C
//	|                  |                  |
//	run                run                run
//
// B's packet tells A "I hold your bundle". That is the Ack, and A stops
// repeating it. The same packet tells A "I hold C's too". That is the AckAck.
// Without it A could run a command of C's that never reached B, and if C then
// died, A and B would be in different worlds for good. The whole exchange takes
// two one-way trips, and is hidden by sealing that much ahead of time.
//
// # Epochs
//
// The members change only by a reconfiguration, a [Reconfig], which ends one [Epoch]
// and opens the next. It names the old epoch's last turn, and runs as the turn
// after that. Bundles for later turns are void, and those who stay seal theirs again.
//
// A member that quits says so in a bundle, and running that turn reconfigures every
// peer alike. Any other change cannot be a command, for the turns may have stopped.
// A majority chooses it by single-decree Paxos. Each member that promises reports
// the newest turn that it holds whole, and sends no later receipt. Thanks to the
// AckAck, nobody can have run a turn beyond the least report, not even the one who
// is dropped. So that is the last turn.
//
// # Guarantees
//
//   - Members of one match that run a turn run the same one, whatever is lost, and
//     whoever crashes, sleeps or is cut off.
//   - Each author's bundles form a hash chain and receipts cover the chains, so an
//     author that equivocates, telling two members different things, is caught
//     before that turn.
//   - Every bundle of a member that stays runs once, in order.
//   - Nobody is dropped unless a majority has seen cause, and all who stay have signed.
//   - Turns flow while a majority can reach each other. Fewer may fork the match.
//   - Memory is bounded, whatever arrives.
//
// # Driving it
//
// A [Session] has no clock, goroutine or socket, and does not look into
// payloads. Its owner passes in the time, as a duration since any fixed moment,
// and repeats:
//
//	s.Receive(now, from, data)                // for each message that came
//	for s.SealDue(now) { s.Seal(payload) }
//	if turn, ok := s.Next(now); ok { run(turn) }
//	send(s.Outgoing(now))
//	// sleep until s.Deadline(), or until a packet comes
//
// The files, in the order in which to read them:
//
//	session.go   the rule by which a turn runs
//	log.go       the bundles that are held
//	link.go      acknowledgements and retransmission
//	pace.go      when to seal and to run, from estimates of round trips, loss and clock offsets
//	epoch.go     what a reconfiguration is; reconfig.go applies and spreads it
//	paxos.go     choosing one, and its messages
//	detector.go  the failure detector: who should go, and why the match stands still
//	audit.go     finding a Byzantine member, when everybody answers and somebody cheats
package lockstep
