package faults

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
)

// inFlight is how many ticks before its end a command may be given, and never run.
const inFlight = lockstep.MaxLead + 2

// audit requires of a record that it has no command twice, that none of its own
// player's was lost if that one stayed, and that it plays back exactly.
func (r *run) audit(p *peer, result client.Result) {
	rec, ran := p.readRecord()
	if rec == nil {
		return
	}
	for _, m := range p.markers {
		due := !p.left && m.given+inFlight < result.Ticks
		// A record cannot go back, so the ticks that it had passed are in the others' alone.
		if due && !ran[m.serial] && (!m.passed || !r.recordedIn(p.match, m)) {
			r.fail("command %d of peer %d, given at tick %d, was lost", m.serial, p.member, m.given)
		}
	}

	// Playing a record costs as much as its match did. Those with a history are the ones to doubt.
	if p.status().JoinedBy == 0 && p.member != 0 && result.Desyncs == 0 || r.gotAway(p.member) {
		return
	}
	playback, err := match.NewPlayback(rec)
	for err == nil && !playback.Ended() {
		err = playback.Step()
	}
	if err != nil {
		r.fail("the record of peer %d does not play: %v", p.member, err)
	} else if drift := playback.Drift(); drift.Differed > 0 {
		r.fail("the record of peer %d does not verify at tick %d", p.member, drift.First)
	}
}

// readRecord opens the whole of a peer's record, and finds the serials of its markers.
func (p *peer) readRecord() (*record.Match, map[int32]bool) {
	p.record.Flush()
	rec, err := p.recording()
	if err != nil {
		p.run.fail("the record of peer %d does not open: %v", p.member, err)
		return nil, nil
	}
	ran := map[int32]bool{}
	for i := range rec.Spans {
		for _, c := range slices.Concat(rec.Turns(&rec.Spans[i])...) {
			if serial := int32(c.Command.Pos.X); c.Command.Pos.Y == markerRow {
				if ran[serial] {
					p.run.fail("command %d of peer %d ran twice on peer %d", serial, c.Seat, p.member)
				}
				ran[serial] = true
			}
		}
	}
	return rec, ran
}

// recordedIn reports whether any peer of a match has a marker in its record.
func (r *run) recordedIn(id [32]byte, m marker) bool {
	return slices.ContainsFunc(r.peers, func(p *peer) bool {
		if p.match != id || p.record == nil {
			return false
		}
		_, ran := p.readRecord()
		return ran[m.serial]
	})
}
