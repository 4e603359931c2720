package realtime

import (
	"slices"
	"sync/atomic"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/sim/msg"
)

// reporter turns a match's desync reports into files and a finding. Both
// are slow, so it has a goroutine, which takes only the newest that it is given.
type reporter struct {
	feed   *client.Feed
	last   evidence
	newest chan evidence
	done   chan struct{}
	due    atomic.Int32 // evidence that was given, and is not dealt with
}

// evidence is the reports that have come.
type evidence struct {
	incidents []*desync.Incident
	early     bool // more are due, so files would soon be outdated
	open      bool // the match is over, so the files may show what its fog hid
}

func newReporter(feed *client.Feed) *reporter {
	r := &reporter{feed: feed, newest: make(chan evidence, 1), done: make(chan struct{})}
	go r.run()
	return r
}

func (r *reporter) follow(incidents []*desync.Incident, early bool) {
	if early != r.last.early || !slices.Equal(incidents, r.last.incidents) {
		r.give(evidence{incidents: incidents, early: early})
	}
}

func (r *reporter) give(e evidence) {
	select {
	case <-r.newest:
	default:
		r.due.Add(1)
	}
	r.last = e
	r.newest <- e
}

func (r *reporter) busy() bool { return r.due.Load() > 0 }

// close waits until all that has come is in files, for a player who does not stay for the rest.
func (r *reporter) close(incidents []*desync.Incident, over bool) {
	r.give(evidence{incidents: incidents, open: over})
	close(r.newest)
	<-r.done
}

func (r *reporter) run() {
	defer close(r.done)
	var filed []*desync.Incident
	for e := range r.newest {
		if len(e.incidents) > 0 {
			r.explain(e.incidents[len(e.incidents)-1])
		}
		r.due.Add(-1)
		if e.early {
			continue
		}
		for _, in := range e.incidents {
			if e.open {
				r.file(in)
			} else if !slices.Contains(filed, in) {
				r.file(in.Fogged())
			}
		}
		filed = e.incidents
	}
}

// explain finds what differs, once for each desync.
func (r *reporter) explain(in *desync.Incident) {
	if a, b := in.Sides(); b == nil || r.feed.Status().Reports.Tick == in.Tick || a.State.Equal(&b.State) {
		return
	}
	finding := in.Fogged().Cause()
	r.feed.Update(func(s *client.Status) { s.Reports.Tick, s.Reports.Finding = in.Tick, finding })
}

func (r *reporter) file(in *desync.Incident) {
	each, all, err := in.Files()
	for _, f := range each {
		r.feed.Deliver(client.File{Kind: client.SeatReport, Name: f.Name, Data: f.Data, Tick: in.Tick})
	}
	r.feed.Deliver(client.File{
		Kind: client.AllReports, Name: all.Name, Data: all.Data, Err: msg.Of(err),
		Tick: in.Tick, Finding: in.Cause(),
	})
}
