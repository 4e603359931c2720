package main

import (
	"strings"
	"sync"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
)

// generated stands in a list of maps for a new one each time round.
const generated = "generated"

// rota is the maps of a tournament, played in turn for a round each. In a round, every player has every start once.
type rota struct {
	players int
	list    []*grid.Map // nil for a generated one

	lastGenerated struct {
		sync.Mutex
		round  uint64
		ground *grid.Map
	}
}

// load opens the named maps. Without names, it takes the built-in ones for so many players, and as many generated.
func (r *rota) load(names string, players int) error {
	if r.players = players; names == "" {
		return r.loadFitting()
	}
	for name := range strings.SplitSeq(names, ",") {
		if name == generated {
			r.list = append(r.list, nil)
			continue
		}
		m, err := maps.Open(name)
		if err != nil {
			return err
		}
		r.list = append(r.list, m)
	}
	return nil
}

func (r *rota) loadFitting() error {
	for _, name := range maps.Names() {
		m, err := maps.Open(name)
		if err != nil {
			return err
		}
		if len(m.Starts) == r.players {
			r.list = append(r.list, m, nil)
		}
	}
	if len(r.list) == 0 {
		r.list = append(r.list, nil)
	}
	return nil
}

// of returns the map of a round.
func (r *rota) of(round uint64) (*grid.Map, error) {
	if m := r.list[round%uint64(len(r.list))]; m != nil {
		return m, nil
	}
	last := &r.lastGenerated
	last.Lock()
	defer last.Unlock()
	if last.ground == nil || last.round != round {
		m, err := maps.Generate(maps.Recipe{Players: r.players, Size: maps.SizeFor(r.players), Seed: round})
		if err != nil {
			return nil, err
		}
		last.ground, last.round = m, round
	}
	return last.ground, nil
}
