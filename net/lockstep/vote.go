package lockstep

import (
	"errors"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// vote is any of a ballot's four messages.
type vote struct {
	kind   wire.Kind
	epoch  uint32
	ballot wire.Ballot
	// decree is the motion alone in a prepare, the proposal in an accept, and in
	// a promise the one that its sender has accepted.
	decree Decree

	// The rest of a promise.
	endorsement wire.Signature
	report      report
	accepted    wire.Ballot
}

// maxBallot leaves room to count on.
const maxBallot = 1 << 30

func (v *vote) walk(w *codec.Walker) {
	codec.Int(w, "epoch", &v.epoch)
	if codec.Int(w, "ballot", &v.ballot); v.ballot == 0 || v.ballot > maxBallot {
		w.Fail(errors.New("the ballot is out of range"))
	}
	switch v.kind {
	case wire.KindPrepare:
		v.decree.Motion.walk(w)
	case wire.KindPromise:
		walkSignature(&v.endorsement, w)
		v.report.walk(w)
		if codec.Int(w, "accepted", &v.accepted); v.accepted != 0 {
			v.decree.walk(w)
		}
	case wire.KindAccept:
		v.decree.walk(w)
	}
}

// report is what a member holds when it answers a ballot.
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
	if codec.Ints(w, "digests", &r.digests, window+1); len(r.digests) == 0 {
		w.Fail(errors.New("the report is empty"))
	}
}

// lastAgreed is the newest turn that any reporter knows all members to hold.
func lastAgreed(reports []*report) (wire.Turn, uint64) {
	best := reports[0]
	for _, r := range reports {
		if r.agreed > best.agreed {
			best = r
		}
	}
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
