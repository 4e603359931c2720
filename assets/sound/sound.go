// Package sound synthesises every sound of the game, and composes its music.
//
// A sound is a recipe: a few layers of oscillators and filtered noise, each with
// its own envelope. Baking is a pure function of the sound and the take, and
// touches no device.
package sound

import (
	"maps"

	"github.com/ackack-rts/ackack/sim/rules"
)

// Rate is the number of samples in a second.
const Rate = 44100

// ID names a sound.
type ID uint8

// Cues answer the player, or tell of something. They have no place on the map.
const (
	Click        ID = iota // a button
	Select                 // units were selected
	Ordered                // an order was given
	OrderedToWar           // an order to attack was given
	Placed                 // a building was placed
	Refused                // what was asked cannot be done
	Completed              // a building or an upgrade is ready
	Notice                 // a message, a ping, a player in or out
	AllyInDanger           // an ally's commander

	// Alerts are cues that must be heard, whatever else is going on.

	UnderAttack
	CommanderInDanger
	CommanderDying
	Victory
	Defeat

	// The rest are sounds of the battlefield.

	Gun
	Cannon
	HeavyCannon
	Mortar
	SiegeGun
	Rocket
	Missile
	Bomb
	Flak
	Lance
	Beam
	HitGround
	HitMetal
	HitWater
	HitShield
	AirBurst
	ShieldDown
	SmallExplosion
	MediumExplosion
	LargeExplosion
	HugeExplosion
	CommanderDeath
	Foundation
	RollOut
	Dismantle

	// These swell and fade, so that overlapping takes make an unbroken sound.

	Welding
	Reclaiming
	Engines
	Jets

	// Count is the number of sounds.
	Count
)

// IsAlert reports whether the sound must be heard over all others.
func (id ID) IsAlert() bool { return id >= UnderAttack && id <= Defeat }

// Take is one recording of a sound. What is heard often has several.
type Take struct {
	ID      ID
	Name    string    // of the sound, fit for a file name
	Samples []float32 // mono, within ±1
}

// Bake synthesises every take of every sound, the cues first.
func Bake(yield func(Take)) {
	all := battleRecipes()
	maps.Copy(all, cueRecipes())
	for id := range Count {
		for take := range all[id].takes {
			yield(Take{id, all[id].name, all[id].bake(id, take)})
		}
	}
}

// Sounds are chosen by what a unit does, not by its name, so a new unit needs none of its own.

// OfShot returns the voice of a weapon.
func OfShot(w *rules.Weapon) ID {
	switch w.Kind {
	case rules.Shell:
		return either(w.Damage < 70, Cannon, HeavyCannon)
	case rules.Artillery:
		return either(w.Damage < 600, Mortar, SiegeGun)
	case rules.Rocket:
		return Rocket
	case rules.Missile:
		return Missile
	case rules.Bomb:
		return Bomb
	case rules.Flak:
		return Flak
	case rules.Beam:
		return either(w.Reload <= 3, Beam, Lance)
	default:
		return Gun
	}
}

// OfImpact returns the explosion of a weapon's shot, if it is heavy enough to make one.
func OfImpact(w *rules.Weapon) (ID, bool) {
	switch {
	case w.Kind == rules.Beam || w.Kind == rules.Flak || w.Splash == 0:
		return 0, false
	case w.Damage >= 1000:
		return LargeExplosion, true
	case w.Damage >= 200:
		return MediumExplosion, true
	}
	return SmallExplosion, w.Damage >= 70
}

// OfDeath returns the explosion of a unit type.
func OfDeath(r *rules.Rules, id rules.TypeID) ID {
	switch u := r.Type(id); {
	case id == r.Commander:
		return CommanderDeath
	case u.Blast.Damage >= 1000:
		return HugeExplosion
	case u.Health >= 2000:
		return LargeExplosion
	case u.Health >= 450 || u.IsBuilding():
		return MediumExplosion
	default:
		return SmallExplosion
	}
}

func either(first bool, a, b ID) ID {
	if first {
		return a
	}
	return b
}
