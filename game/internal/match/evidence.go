package match

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/desync"
	"github.com/ackack-rts/ackack/game/internal/recovery"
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

// aboutMatch leaves the seats' keys out.
func (c *Core) aboutMatch() *desync.Match {
	setup := &c.config.Setup
	m := &desync.Match{ID: binary.BigEndian.Uint64(c.keys.Match[:]), Version: Version(), Rules: setup.Rules, Map: setup.Map}
	for seat := range setup.Seats {
		m.Names = append(m.Names, setup.Name(order.Seat(seat)))
	}
	return m
}

func (e *evidence) find(number int32) *desyncCase {
	if i := slices.IndexFunc(e.cases, func(k *desyncCase) bool { return k.number == number }); i >= 0 {
		return e.cases[i]
	}
	return nil
}

// openCase makes this peer's report of the desync at hand, if it has run that tick.
func (c *Core) openCase() {
	e, v := &c.evidence, &c.vote
	if c.spectator() || e.find(v.Desyncs) != nil || len(e.cases) == maxCases || e.size >= maxEvidence {
		return
	}
	k := &desyncCase{number: v.Desyncs, incident: &desync.Incident{Match: c.aboutMatch(), Tick: v.Tick}}
	for m := range v.Reporters.Without(c.self).All() {
		k.owed[m] = maxAsks
	}
	if e.cases = append(e.cases, k); c.ledger.trail.Awaits(v.Tick) {
		own := c.ledger.trail.Report(order.Seat(c.self))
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

// gathering reports whether a member who is there still owes a report.
func (c *Core) gathering() bool {
	for m := range c.epoch.Members.All() {
		if c.session != nil && !c.quit && c.evidence.owedBy(m) != nil {
			return true
		}
	}
	return false
}

// gather fetches the others' reports. It goes on after the match has resumed.
func (c *Core) gather(now time.Duration) {
	e := &c.evidence
	if len(e.cases) == 0 || c.vote.Stage == recovery.Claiming { // not all have seen the desync yet
		return
	}
	for m := range c.epoch.Members.All() {
		a := &e.asking[m]
		if a.download != nil {
			e.receive(now, m)
		}
		if a.download != nil || now < a.next {
			continue
		}
		if a.about = e.owedBy(m); a.about != nil {
			a.download = c.exchange.Fetch(now, m, reportTopic, binary.AppendVarint(nil, int64(a.about.number)))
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

func (c *Core) reportFor(to wire.Member, question []byte) ([]byte, error) {
	number, _ := binary.Varint(question)
	if k := c.evidence.find(int32(number)); k != nil && k.own != nil && to < wire.FirstSpectator {
		return k.own, nil
	}
	return nil, errors.New("this peer has no such report for you")
}
