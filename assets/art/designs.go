package art

import (
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
	"github.com/ackack-rts/ackack/sim/rules"
)

// design is an entry in the catalogue of drawings.
type design struct {
	radius float32 // of the body that it is drawn for
	draw   func(*blueprint)
	glyph  glyph
}

func tiered(draw func(*blueprint, int), tier int) func(*blueprint) {
	return func(b *blueprint) { draw(b, tier) }
}

// designs is keyed by the name that a unit gives as its art.
func designs() map[string]design {
	return map[string]design{
		"commander":      {.63, commander, starGlyph},
		"engineer":       {.42, engineer, spannerGlyph},
		"raider":         {.36, raider, chevronsGlyph},
		"tank":           {.45, tank, gunGlyph},
		"riot_tank":      {.52, riotTank, burstGlyph},
		"skirmisher":     {.42, skirmisher, rocketsGlyph},
		"mortar":         {.44, mortar, arcGlyph},
		"mobile_aa":      {.43, mobileAA, skywardGlyph},
		"engineer2":      {.5, heavyEngineer, spannerGlyph},
		"heavy_tank":     {.62, heavyTank, gunGlyph},
		"siege_launcher": {.58, siegeLauncher, missileGlyph},
		"flak":           {.56, flak, skywardGlyph},
		"assault_walker": {.95, assaultWalker, burstGlyph},
		"lancer":         {.85, lancer, sightsGlyph},
		"colossus":       {1.9, colossus, spiderGlyph},

		"scout_plane":  {.45, scoutPlane, eyeGlyph},
		"interceptor":  {.5, interceptor, skywardGlyph},
		"bomber":       {.65, bomber, bombGlyph},
		"gunship":      {.7, gunship, gunGlyph},
		"heavy_bomber": {1.2, heavyBomber, bombGlyph},

		"extractor":     {1, tiered(extractor, 1), massGlyph},
		"extractor2":    {1, tiered(extractor, 2), massGlyph},
		"generator":     {1, generator, boltGlyph},
		"reactor":       {2, reactor, boltGlyph},
		"storage":       {1.5, storage, stackGlyph},
		"land_factory":  {2.5, tiered(landFactory, 1), landGlyph},
		"land_factory2": {2.5, tiered(landFactory, 2), landGlyph},
		"land_factory3": {2.5, tiered(landFactory, 3), landGlyph},
		"air_factory":   {2.5, tiered(airFactory, 1), planeGlyph},
		"air_factory2":  {2.5, tiered(airFactory, 2), planeGlyph},
		"air_factory3":  {2.5, tiered(airFactory, 3), planeGlyph},
		"radar":         {1, radar, wavesGlyph},
		"gun_turret":    {1, gunTurret, gunGlyph},
		"aa_turret":     {1, aaTurret, skywardGlyph},
		"shield":        {1.5, shield, bubbleGlyph},
		"strategic_gun": {2.5, strategicGun, arcGlyph},
	}

}

// names are the keys of [designs] by locomotion, sorted. Checking a set of rules
// reads only these, so it does not bring the code of every drawing into a page.
var names = [rules.Locomotions][]string{
	rules.Driving: {
		"assault_walker", "colossus", "commander", "engineer", "engineer2", "flak", "heavy_tank", "lancer", "mobile_aa",
		"mortar", "raider", "riot_tank", "siege_launcher", "skirmisher", "tank",
	},
	rules.Flying: {"bomber", "gunship", "heavy_bomber", "interceptor", "scout_plane"},
	rules.Static: {
		"aa_turret", "air_factory", "air_factory2", "air_factory3", "extractor", "extractor2", "generator", "gun_turret",
		"land_factory", "land_factory2", "land_factory3", "radar", "reactor", "shield", "storage", "strategic_gun",
	},
}

// Check returns why a unit is not drawn with the art that it names, or nil.
// A unit that names none has its key for art, and asks for no drawing in particular.
func Check(u *rules.Unit) error {
	drawn := nameFor(u)
	switch {
	case drawn == u.Art || u.Art == u.Key:
		return nil
	case slices.Contains(slices.Concat(names[:]...), u.Art):
		return msg.Error("art.other_class", msg.Text("Art", strconv.Quote(u.Art)), msg.Text("Drawn", drawn))
	}
	err := msg.Error("art.unknown", msg.Text("Art", strconv.Quote(u.Art)), msg.Text("Drawn", drawn))
	return phrase.Suggest(err, u.Art, names[u.Locomotion])
}

// nameFor returns the unit's art, or the nearest in role if there is none of that name and locomotion.
func nameFor(u *rules.Unit) string {
	switch w := u.MainWeapon(); {
	case slices.Contains(names[u.Locomotion], u.Art):
		return u.Art
	case u.Flies():
		return nearestAircraft(u)
	case u.IsBuilding():
		return nearestBuilding(u)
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
