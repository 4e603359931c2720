package match

import (
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// A match keeps the reports of its first desyncs, which tell the most, and no
// more once they take maxReportBytes.
const (
	maxCases       = 8
	maxReportBytes = 256 << 20
	// maxAsks is how often one member is asked for one report.
	maxAsks = 4
)

// reports collects those of a match's desyncs: this peer's and the others'.
type reports struct {
	*peer
	cases []*desyncCase
	size  int
	// incidents are those of the cases that have a report. The slice is never changed, only replaced.
	incidents []*desync.Incident
	fetches   [wire.MaxMembers]reportFetch
}

// desyncCase is one desync, by its number in the match.
type desyncCase struct {
	number   int32
	own      []byte
	incident *desync.Incident
	owed     [wire.MaxMembers]int // the asks that are left, for each report that has not come
}

// reportFetch is the one download of a report that can be under way from a member.
type reportFetch struct {
	about    *desyncCase
	download *transfer.Download
	next     time.Duration
}

func (r *reports) find(number int32) *desyncCase {
	if i := slices.IndexFunc(r.cases, func(k *desyncCase) bool { return k.number == number }); i >= 0 {
		return r.cases[i]
	}
	return nil
}

// open makes this peer's report of the desync that the vote is about, if it has run that tick.
func (r *reports) open() {
	v, trail := &r.vote, &r.checksums.trail
	if r.spectator() || r.find(v.Desyncs) != nil || len(r.cases) == maxCases || r.size >= maxReportBytes {
		return
	}
	k := &desyncCase{number: v.Desyncs, incident: &desync.Incident{Tick: v.Tick}}
	k.incident.Match = desync.NewMatch(r.keys.Match, r.Setup())
	for m := range v.Reporters.Without(r.self).All() {
		k.owed[m] = maxAsks
	}
	r.cases = append(r.cases, k)
	if trail.Awaits(v.Tick) {
		own := trail.Report(order.Seat(r.self))
		k.own = codec.Encode(nil, own.Walk)
		r.add(k, own, 2*len(k.own))
	}
}

func (r *reports) add(k *desyncCase, report *desync.Report, size int) {
	k.incident = k.incident.With(report)
	r.size += size
	r.incidents = nil
	for _, k := range r.cases {
		if len(k.incident.Reports) > 0 {
			r.incidents = append(r.incidents, k.incident)
		}
	}
}

// owedBy is the first desync of which a member's report has yet to come.
func (r *reports) owedBy(m wire.Member) *desyncCase {
	for _, k := range r.cases {
		if k.owed[m] > 0 && r.size < maxReportBytes {
			return k
		}
	}
	return nil
}

// awaited reports whether a member who is there still owes a report.
func (r *reports) awaited() bool {
	return !r.quit && r.epoch.Members.Where(func(m wire.Member) bool { return r.owedBy(m) != nil }) != 0
}

// collect fetches the others' reports. It goes on after the match has resumed.
func (r *reports) collect(now time.Duration) {
	for m := range r.epoch.Members.All() {
		f := &r.fetches[m]
		if f.download != nil {
			r.receive(now, m, f)
		} else if k := r.owedBy(m); k != nil && now >= f.next {
			f.about = k
			f.download = r.exchange.Fetch(now, m, reportTopic, binary.AppendVarint(nil, int64(k.number)))
		}
	}
}

func (r *reports) receive(now time.Duration, from wire.Member, f *reportFetch) {
	data, ended, err := f.download.Result()
	if !ended {
		return
	}
	f.download, f.next = nil, now+refetchAfter
	f.about.owed[from]--
	report := new(desync.Report)
	readable := err == nil && codec.Decode(data, report.Walk) == nil
	if readable && report.Seat == order.Seat(from) && report.Tick == f.about.incident.Tick {
		f.about.owed[from] = 0
		r.add(f.about, report, len(data))
	}
}

func (r *reports) reportFor(to wire.Member, question []byte) ([]byte, error) {
	number, _ := binary.Varint(question)
	if k := r.find(int32(number)); k != nil && k.own != nil && to < wire.FirstSpectator {
		return k.own, nil
	}
	return nil, errors.New("this peer has no such report for you")
}
