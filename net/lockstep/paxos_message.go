package lockstep

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// paxosMessage is any of the four messages of Paxos.
type paxosMessage struct {
	kind   wire.Kind
	epoch  uint32
	ballot wire.Ballot
	// reconfig is the change alone in a prepare, the proposal in an accept, and in
	// a promise the one that its sender has accepted.
	reconfig Reconfig

	// The rest of a promise.
	endorsement wire.Signature
	report      report
	accepted    wire.Ballot
}

// maxBallot leaves room to count on.
const maxBallot = 1 << 30

func (m *paxosMessage) walk(w *codec.Walker) {
	codec.Int(w, "epoch", &m.epoch)
	codec.Int(w, "ballot", &m.ballot)
	if m.ballot == 0 || m.ballot > maxBallot {
		w.Fail(errors.New("the ballot is out of range"))
	}
	switch m.kind {
	case wire.KindPrepare:
		m.reconfig.Change.walk(w)
	case wire.KindPromise:
		walkSignature(&m.endorsement, w)
		m.report.walk(w)
		codec.Int(w, "accepted", &m.accepted)
		if m.accepted != 0 {
			m.reconfig.walk(w)
		}
	case wire.KindAccept:
		m.reconfig.walk(w)
	}
}

// report is what a member holds when it promises.
type report struct {
	agreed wire.Turn
	// digests are those of its turns from agreed to the newest that it holds whole.
	digests []uint64
}

func (l *log) report() report {
	r := report{agreed: l.agreed}
	for turn := l.agreed; turn <= l.whole; turn++ {
		digest, _ := l.digest(turn)
		r.digests = append(r.digests, digest)
	}
	return r
}

func (r *report) walk(w *codec.Walker) {
	wire.WalkTurn(w, "agreed", &r.agreed)
	codec.Ints(w, "digests", &r.digests, window+1)
	if len(r.digests) == 0 {
		w.Fail(errors.New("the report is empty"))
	}
}

// lastAgreed is the newest turn that any reporter knows all members to hold.
func lastAgreed(reports []*report) (wire.Turn, uint64) {
	best := slices.MaxFunc(reports, func(a, b *report) int { return cmp.Compare(a.agreed, b.agreed) })
	return best.agreed, best.digests[0]
}

// lastShared goes on from there to the newest turn that all reporters hold alike.
func lastShared(reports []*report, turn wire.Turn, digest uint64) (wire.Turn, uint64) {
	for ; ; turn++ {
		var next uint64
		for i, r := range reports {
			at := int(turn + 1 - r.agreed)
			if at >= len(r.digests) || i > 0 && r.digests[at] != next {
				return turn, digest
			}
			next = r.digests[at]
		}
		digest = next
	}
}
