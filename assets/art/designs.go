package art

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ackack-rts/ackack/sim/phrase"
	"github.com/ackack-rts/ackack/sim/rules"
)

// design is an entry in the catalogue of drawings.
type design struct {
	locomotion rules.Locomotion
	radius     float32 // of the body that it is drawn for
	draw       func(*blueprint)
	glyph      glyph
}

func (d design) blueprint() *blueprint {
	plan := &blueprint{radius: d.radius, standing: d.locomotion == rules.Static}
	d.draw(plan)
	return plan
}

func tiered(draw func(*blueprint, int), tier int) func(*blueprint) {
	return func(b *blueprint) { draw(b, tier) }
}

// designs is keyed by the name that a unit gives as its art.
var designs = map[string]design{
	"commander":      {rules.Driving, .63, commander, starGlyph},
	"engineer":       {rules.Driving, .42, engineer, spannerGlyph},
	"raider":         {rules.Driving, .36, raider, chevronsGlyph},
	"tank":           {rules.Driving, .45, tank, gunGlyph},
	"riot_tank":      {rules.Driving, .52, riotTank, burstGlyph},
	"skirmisher":     {rules.Driving, .42, skirmisher, rocketsGlyph},
	"mortar":         {rules.Driving, .44, mortar, arcGlyph},
	"mobile_aa":      {rules.Driving, .43, mobileAA, skywardGlyph},
	"engineer2":      {rules.Driving, .5, heavyEngineer, spannerGlyph},
	"heavy_tank":     {rules.Driving, .62, heavyTank, gunGlyph},
	"siege_launcher": {rules.Driving, .58, siegeLauncher, missileGlyph},
	"flak":           {rules.Driving, .56, flak, skywardGlyph},
	"assault_walker": {rules.Driving, .95, assaultWalker, burstGlyph},
	"lancer":         {rules.Driving, .85, lancer, sightsGlyph},
	"colossus":       {rules.Driving, 1.9, colossus, spiderGlyph},

	"scout_plane":  {rules.Flying, .45, scoutPlane, eyeGlyph},
	"interceptor":  {rules.Flying, .5, interceptor, skywardGlyph},
	"bomber":       {rules.Flying, .65, bomber, bombGlyph},
	"gunship":      {rules.Flying, .7, gunship, gunGlyph},
	"heavy_bomber": {rules.Flying, 1.2, heavyBomber, bombGlyph},

	"extractor":     {rules.Static, 1, tiered(extractor, 1), massGlyph},
	"extractor2":    {rules.Static, 1, tiered(extractor, 2), massGlyph},
	"generator":     {rules.Static, 1, generator, boltGlyph},
	"reactor":       {rules.Static, 2, reactor, boltGlyph},
	"storage":       {rules.Static, 1.5, storage, stackGlyph},
	"land_factory":  {rules.Static, 2.5, tiered(landFactory, 1), landGlyph},
	"land_factory2": {rules.Static, 2.5, tiered(landFactory, 2), landGlyph},
	"land_factory3": {rules.Static, 2.5, tiered(landFactory, 3), landGlyph},
	"air_factory":   {rules.Static, 2.5, tiered(airFactory, 1), planeGlyph},
	"air_factory2":  {rules.Static, 2.5, tiered(airFactory, 2), planeGlyph},
	"air_factory3":  {rules.Static, 2.5, tiered(airFactory, 3), planeGlyph},
	"radar":         {rules.Static, 1, radar, wavesGlyph},
	"gun_turret":    {rules.Static, 1, gunTurret, gunGlyph},
	"aa_turret":     {rules.Static, 1, aaTurret, skywardGlyph},
	"shield":        {rules.Static, 1.5, shield, bubbleGlyph},
	"strategic_gun": {rules.Static, 2.5, strategicGun, arcGlyph},
}

// designFor returns the unit's art, or the nearest in role if the catalogue has none of that name and locomotion.
func designFor(u *rules.Unit) (string, design) {
	name := u.Art
	if d, known := designs[name]; !known || d.locomotion != u.Locomotion {
		switch u.Locomotion {
		case rules.Flying:
			name = nearestAircraft(u)
		case rules.Static:
			name = nearestBuilding(u)
		default:
			name = nearestLandUnit(u)
		}
	}
	return name, designs[name]
}

// Walks reports whether a unit is drawn with legs.
func Walks(u *rules.Unit) bool {
	_, d := designFor(u)
	return slices.ContainsFunc(d.blueprint().parts, func(p Part) bool { return p.Motion == Stride || p.Motion == Swing })
}

// Warning says why a unit is not drawn with the art that it names, or is empty.
// A unit that names none has its key for art, and asks for no drawing in particular.
func Warning(u *rules.Unit) string {
	drawn, _ := designFor(u)
	if drawn == u.Art || u.Art == u.Key {
		return ""
	}
	if _, known := designs[u.Art]; known {
		return fmt.Sprintf("art %q is for another class, so it is drawn as %q", u.Art, drawn)
	}
	ofItsClass := slices.DeleteFunc(slices.Sorted(maps.Keys(designs)), func(name string) bool { return designs[name].locomotion != u.Locomotion })
	return fmt.Sprintf("art %q is not a drawing, so it is drawn as %q%s", u.Art, drawn, phrase.Suggestion(u.Art, ofItsClass))
}

func nearestLandUnit(u *rules.Unit) string {
	switch w := u.MainWeapon(); {
	case u.IsBuilder() || !u.Armed():
		return "engineer"
	case w.Targets == rules.Sky:
		return "mobile_aa"
	case w.Kind == rules.Beam:
		return "lancer"
	case w.Kind == rules.Artillery:
		return "mortar"
	case w.Kind == rules.Rocket || w.Kind == rules.Missile:
		return "siege_launcher"
	case u.Tier > 1:
		return "heavy_tank"
	}
	return "tank"
}

func nearestAircraft(u *rules.Unit) string {
	switch {
	case u.Hovers:
		return "gunship"
	case !u.Armed():
		return "scout_plane"
	case u.MainWeapon().Kind == rules.Bomb:
		return "bomber"
	}
	return "interceptor"
}

func nearestBuilding(u *rules.Unit) string {
	switch {
	case u.IsFactory():
		return "land_factory"
	case u.Armed() && !u.Hits(rules.Surface):
		return "aa_turret"
	case u.Armed():
		return "gun_turret"
	case u.Shield.Strength > 0:
		return "shield"
	case u.Radar > 0:
		return "radar"
	case u.Makes.Mass > 0:
		return "extractor"
	case u.Makes.Energy > 0:
		return "generator"
	}
	return "storage"
}
