package match

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// A match keeps the reports of its first desyncs, which tell the most, and no
// more once they take maxEvidence bytes.
const (
	maxCases    = 8
	maxEvidence = 256 << 20
	// maxAsks is how often one member is asked for one report.
	maxAsks = 4
)

// evidence is the reports of a match's desyncs, this peer's and the others'.
type evidence struct {
	self  wire.Member
	cases []*desyncCase
	size  int
	// incidents are those of the cases that have a report. The slice is never changed, only replaced.
	incidents []*desync.Incident
	asking    [wire.MaxMembers]asking
}

// desyncCase is one desync, by its number in the match.
type desyncCase struct {
	number   int32
	own      []byte
	incident *desync.Incident
	owed     [wire.MaxMembers]int // the asks that are left, for each report that has not come
}

// asking is the one download of a report that can be under way from a member.
type asking struct {
	about    *desyncCase
	download *transfer.Download
	next     time.Duration
}

func (e *evidence) find(number int32) *desyncCase {
	if i := slices.IndexFunc(e.cases, func(k *desyncCase) bool { return k.number == number }); i >= 0 {
		return e.cases[i]
	}
	return nil
}

// open makes this peer's report of the desync that a vote is about, if it has run that tick.
func (e *evidence) open(match *desync.Match, v *recovery.Vote, trail *desync.Trail) {
	if e.self >= wire.FirstSpectator || e.find(v.Desyncs) != nil || len(e.cases) == maxCases || e.size >= maxEvidence {
		return
	}
	k := &desyncCase{number: v.Desyncs, incident: &desync.Incident{Match: match, Tick: v.Tick}}
	for m := range v.Reporters.Without(e.self).All() {
		k.owed[m] = maxAsks
	}
	if e.cases = append(e.cases, k); trail.Awaits(v.Tick) {
		own := trail.Report(order.Seat(e.self))
		k.own = codec.Encode(nil, own.Walk)
		e.add(k, own, 2*len(k.own))
	}
}

func (e *evidence) add(k *desyncCase, r *desync.Report, size int) {
	k.incident, e.size, e.incidents = k.incident.With(r), e.size+size, nil
	for _, k := range e.cases {
		if len(k.incident.Reports) > 0 {
			e.incidents = append(e.incidents, k.incident)
		}
	}
}

// owedBy is the first desync of which a member's report has yet to come.
func (e *evidence) owedBy(m wire.Member) *desyncCase {
	if i := slices.IndexFunc(e.cases, func(k *desyncCase) bool { return k.owed[m] > 0 }); i >= 0 && e.size < maxEvidence {
		return e.cases[i]
	}
	return nil
}

// awaits reports whether any of those members still owes a report.
func (e *evidence) awaits(members wire.Set) bool {
	for m := range members.All() {
		if e.owedBy(m) != nil {
			return true
		}
	}
	return false
}

// gather fetches the others' reports. It goes on after the match has resumed.
func (e *evidence) gather(now time.Duration, x *transfer.Exchange, members wire.Set) {
	for m := range members.All() {
		a := &e.asking[m]
		if a.download != nil {
			e.receive(now, m)
		}
		if a.download != nil || now < a.next {
			continue
		}
		if a.about = e.owedBy(m); a.about != nil {
			a.download = x.Fetch(now, m, reportTopic, binary.AppendVarint(nil, int64(a.about.number)))
		}
	}
}

func (e *evidence) receive(now time.Duration, from wire.Member) {
	a := &e.asking[from]
	data, ended, err := a.download.Result()
	if !ended {
		return
	}
	a.download, a.next = nil, now+refetchAfter
	r, k := new(desync.Report), a.about
	if err == nil && codec.Decode(data, r.Walk) == nil && r.Seat == order.Seat(from) && r.Tick == k.incident.Tick {
		k.owed[from] = 0
		e.add(k, r, len(data))
	} else {
		k.owed[from]--
	}
}

func (e *evidence) reportFor(to wire.Member, question []byte) ([]byte, error) {
	number, _ := binary.Varint(question)
	if k := e.find(int32(number)); k != nil && k.own != nil && to < wire.FirstSpectator {
		return k.own, nil
	}
	return nil, errors.New("this peer has no such report for you")
}
