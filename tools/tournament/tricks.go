package main

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// trick is a player with one idea, which no idea should be enough to win with. It is a hard
// mind that is shown a rule book with few units in it, and a script that borrows some of them.
type trick struct {
	name   string
	style  ai.Style
	book   []string   // what it builds besides the basics
	until  fixed.Tick // if not zero, it plays by the whole book from then on
	script func(*trickster, *view.Frame)
}

func basics() []string {
	return []string{"engineer", "extractor", "generator", "land_factory", "radar", "aa_turret"}
}

func tricks() []trick {
	return []trick{
		{name: "tank-spam", style: ai.Rush, book: []string{"tank"}},
		{name: "raider-rush", style: ai.Rush, book: []string{"raider"}},
		{name: "commander-rush", style: ai.Rush, book: []string{"tank"}, script: (*trickster).rushWithCommander},
		{name: "turret-creep", style: ai.Rush, book: []string{"gun_turret", "mortar"}, script: (*trickster).creep},
		{name: "bombers", style: ai.Air, book: []string{"air_factory", "bomber", "scout_plane", "extractor2"}, script: (*trickster).bombCommander},
		{name: "greed", style: ai.Economy, book: []string{"extractor2", "land_factory2", "engineer2", "reactor", "storage"}, until: 9 * minute},
	}
}

func trickNames() (names []string) {
	for _, t := range tricks() {
		names = append(names, t.name)
	}
	return names
}

// trickster plays a trick in one match.
type trickster struct {
	*ai.Mind
	trick  *trick
	rules  *rules.Rules
	ground *grid.Map
	seat   order.Seat
	seed   uint64

	borrowed []order.UnitID
	quarry   view.Unit      // the enemy's commander as last seen; at first only its start
	sortie   []order.UnitID // the bombers that are out
	commands []order.Command
}

func newTrickster(t *trick, r *rules.Rules, m *grid.Map, seat order.Seat, seed uint64) (*trickster, error) {
	for _, key := range slices.Concat(basics(), t.book) {
		if r.Find(key) == rules.NoType {
			return nil, fmt.Errorf("%s needs the unit %q, which these rules lack", t.name, key)
		}
	}
	p := &trickster{trick: t, rules: r, ground: m, seat: seat, seed: seed}
	p.learn(abridged(r, slices.Concat(basics(), t.book)))
	return p, nil
}

// learn has a new mind take over, which knows this book.
func (p *trickster) learn(book *rules.Rules) {
	p.Mind = ai.New(book, p.ground, p.seat, ai.Hard, p.seed)
	p.SetStyle(p.trick.style)
}

// abridged returns rules in which nothing but these units can be built.
func abridged(r *rules.Rules, keys []string) *rules.Rules {
	book := *r
	book.Units = slices.Clone(r.Units)
	banned := func(id rules.TypeID) bool { return id == rules.NoType || !slices.Contains(keys, r.Type(id).Key) }
	for i := range book.Units {
		u := &book.Units[i]
		if u.Builds = slices.DeleteFunc(slices.Clone(u.Builds), banned); banned(u.Upgrade) {
			u.Upgrade = rules.NoType
		}
	}
	return &book
}

// Think runs the script, and then the mind on a frame without the borrowed units.
func (p *trickster) Think(f *view.Frame) []order.Command {
	if until := p.trick.until; until > 0 && f.Tick >= until && f.Tick < until+fixed.Second {
		p.learn(p.rules)
	}
	if p.commands = nil; p.trick.script != nil && !f.Players[p.seat].Defeated {
		p.borrowed = slices.DeleteFunc(p.borrowed, func(id order.UnitID) bool { return f.Unit(id) == nil })
		p.findQuarry(f)
		p.trick.script(p, f)
		f.Units = slices.DeleteFunc(f.Units, func(u view.Unit) bool { return slices.Contains(p.borrowed, u.ID) })
	}
	return append(p.commands, p.Mind.Think(f)...)
}
