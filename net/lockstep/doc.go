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
// # Guarantees
//
//   - No member runs a turn before it knows that every member of that turn holds
//     all its bundles.
//   - Members that run a turn run the same bundles. Each author's bundles form a
//     hash chain and receipts cover the chains, so an author that tells two
//     members different things stops the match before that turn.
//   - Every sealed bundle runs once, in order, as long as packets get through.
//   - A member that quits does so in a bundle, so all shrink the set at one turn.
//   - Memory is bounded, whatever arrives.
//
// # Driving it
//
// A [Session] has no clock, goroutine or socket, and does not look into
// payloads. Its owner passes in the time, as a duration since any fixed moment,
// and repeats:
//
//	s.Receive(now, from, data)                // for each packet that came
//	for s.SealDue(now) { s.Seal(payload) }
//	if turn, ok := s.Next(now); ok { run(turn) }
//	send(s.Outgoing(now))
//	// sleep until s.Deadline(), or until a packet comes
//
// Read session.go first, then log.go (what is held), link.go (what is known
// about the others, and told to them) and pace.go (when).
package lockstep
