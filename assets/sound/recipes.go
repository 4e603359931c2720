package sound

import "slices"

// Notes, as MIDI numbers them. Cues keep to the music's key, D minor, so that they never clash with it.
const (
	d2, a2, bFlat2              = 38, 45, 46
	d3, f3, g3, a3, bFlat3      = 50, 53, 55, 57, 58
	c4, d4, e4, f4, fSharp4, g4 = 60, 62, 64, 65, 66, 67
	a4, d5, f5, a5, c6, d6, a6  = 69, 74, 77, 81, 84, 86, 93
)

// cueRecipes makes cues of clear tones, which stand out against the noise of a battle.
func cueRecipes() map[ID]recipe {
	growl := buzz(0.9, sweep{hertz(a3), hertz(d3), 0.05}, sweep{2600, 600, 0.08}, 2).fading(0.004, 0, 0.22).after(0.06)
	higher := buzz(1, steady(hertz(bFlat2)), steady(1000), 1).fading(0.005, 0.06, 0.03)
	lower := higher.after(0.12)
	lower.pitch, lower.hold = steady(hertz(a2)), 0.1
	tone := func(note int, start float64) layer {
		return layer{gain: 1, pitch: steady(hertz(note)), ratio: 1, bend: 0.13}.fading(0.006, 0.11, 0.12).after(start)
	}
	// Nothing but a commander's danger whoops. The nearer its death, the faster and higher.
	whoops := func(count int, period float64, from, to int, brightness float64) (all []layer) {
		whoop := buzz(1, sweep{hertz(from), hertz(to), 0.3 * period}, steady(brightness), 0).fading(0.02, 0.65*period, 0.1)
		for i := range count {
			all = append(all, whoop.after(period*float64(i)), thump(0.7, 220, 110, 0.2).after(period*float64(i)))
		}
		return all
	}
	const won, lost = 1.3, 1.8 // when the last chords start
	down := buzz(0.7, sweep{hertz(d3), 30, 1.4}, sweep{900, 90, 1.2}, 0).fading(0.3, 0, 2.6).after(lost + 0.5)
	return map[ID]recipe{
		Click: layered("click", 1, -30, 0, crack(0.5, 3400, 0.012), thump(1, 1300, 720, 0.04)),
		Select: layered("select", 1, -25, 0,
			crack(0.15, 4000, 0.01), blip(0.7, d5, 0.06), blip(1, a5, 0.11).after(0.04)),
		Ordered: layered("ordered", 1, -24, 0,
			crack(0.25, 2400, 0.02), blip(1, a5, 0.05), blip(0.9, a5, 0.09).after(0.07), servo(0.2, 160, 290, 0.16)),
		OrderedToWar: layered("ordered-to-war", 1, -23, 1.3,
			crack(0.5, 2600, 0.02), blip(0.7, f5, 0.06), crack(0.5, 1700, 0.025).after(0.06), growl),
		Placed: layered("placed", 1, -23, 1.2,
			thump(1, 240, 98, 0.14), crack(0.3, 1800, 0.02), clang(0.25, hertz(d4), 0.12), blip(0.3, d5, 0.14).after(0.07)),
		Refused: layered("refused", 1, -24, 0, higher, lower),
		Completed: layered("completed", 1, -24, 0,
			chime(0.7, a4, 0.35), chime(0.8, d5, 0.4).after(0.08), chime(1, a5, 0.7).after(0.16)),
		Notice: layered("notice", 1, -22, 0,
			chime(1, c6, 0.5), chime(0.3, c6, 0.5).after(0.18), chime(0.4, f5, 0.3)),
		UnderAttack: layered("under-attack", 1, -13, 0,
			tone(d6, 0), tone(a5, 0.16), tone(d6, 0.38), tone(a5, 0.54)),
		CommanderInDanger: layered("commander-in-danger", 1, -13, 0, whoops(3, 0.38, a4, d6, 3400)...),
		CommanderDying:    layered("commander-dying", 1, -12, 0, whoops(6, 0.19, d5, a6, 4600)...),
		AllyInDanger:      layered("ally-in-danger", 1, -21, 0, whoops(2, 0.38, d4, a4, 1200)...),
		// B flat, C, and home to a major D.
		Victory: layered("victory", 1, -14, 0, slices.Concat(
			chord(0, 0.42, 0.2, bFlat2, bFlat3, d4, f4), chord(0.65, 0.42, 0.2, c4-12, c4, e4, g4),
			chord(won, 1.1, 2.2, d3, a3, d4, fSharp4, a4, d5),
			[]layer{thump(2, 110, 58, 0.5), thump(2, 120, 65, 0.5).after(0.65), thump(3, 130, 73, 1).after(won)},
			[]layer{whoosh(0.5, 7000, 4500, 0.01, 2.4).after(won)},
			[]layer{chime(0.7, a5, 1.2).after(won + 0.16), chime(0.7, d6, 1.8).after(won + 0.32)})...),
		// A falling line, and the power going down.
		Defeat: layered("defeat", 1, -15, 0, slices.Concat(
			chord(0, 0.62, 0.35, bFlat2, f3, d4, f4), chord(0.9, 0.62, 0.35, a2, g3, c4, e4),
			chord(lost, 0.9, 2.4, d2, d3, f3, a3, d4),
			[]layer{thump(2, 90, 44, 0.9), thump(2.6, 80, 36, 1.6).after(lost), down})...),
	}
}

func chord(start, hold, decay float64, notes ...int) []layer {
	var layers []layer
	for i, note := range notes {
		layers = append(layers, horn(1, note, start+0.008*float64(i), hold, decay)...)
	}
	return layers
}

// battleRecipes gives each class of weapon its own register and shape in time, so that they can be
// told apart within a battle. Larger explosions are lower and longer, and have later blasts.
func battleRecipes() map[ID]recipe {
	tube := layer{wave: noise, gain: 1, band: sweep{190, 430, 0.05}, resonance: 9, attack: 0.004, decay: 0.26}
	burn := layer{wave: crackle, gain: 0.8, pitch: steady(700), low: sweep{1300, 450, 0.3}}.fading(0.03, 0.1, 0.8)
	whine := layer{gain: 0.1, pitch: sweep{700, 2100, 0.3}, attack: 0.08, decay: 0.6}
	whistle := layer{gain: 0.4, pitch: sweep{2000, 650, 0.9}, flutter: 17, depth: 0.2}.swelling(0.3, 0.3, 0.45).after(0.08)
	zap := layer{gain: 1, pitch: sweep{2600, 140, 0.08}, ratio: 0.5, bend: 0.5, attack: 0.002, decay: 0.6}
	ring := layer{gain: 0.2, pitch: sweep{1500, 1150, 0.5}, ratio: 1.013, bend: 0.25, flutter: 23, depth: 0.5}.
		fading(0.01, 0, 1.1)
	plop := layer{gain: 0.6, pitch: sweep{170, 620, 0.07}, attack: 0.004, decay: 0.12}
	ripple := layer{gain: 1, pitch: sweep{760, 390, 0.05}, ratio: 1.5, bend: 0.22, flutter: 26, depth: 0.6}.
		fading(0.004, 0, 0.4)
	fall := buzz(0.8, sweep{520, 42, 0.33}, sweep{3600, 180, 0.4}, 4).fading(0.01, 0.25, 1.2)
	fall.flutter, fall.depth = 14, 0.5
	const shock = 0.42
	breath := layer{wave: noise, gain: 0.3, band: sweep{300, 5200, 0.5}, resonance: 2.5}.
		fading(shock-0.07, 0, 0.03).after(0.05)
	ringing := layer{gain: 0.008, pitch: sweep{3100, 2900, 3}, start: shock + 0.3, attack: 0.8, decay: 3.2, swell: true}
	groan := buzz(0.25, sweep{82, 33, 1.8}, sweep{700, 110, 1.5}, 1.5).fading(0.2, 0, 4.5).after(shock)
	return map[ID]recipe{
		Gun: layered("gun", 3, -26, 2,
			crack(0.9, 2800, 0.035), thump(0.7, 520, 150, 0.07), blast(0.6, 4500, 900, 0.13),
			clang(0.1, 1900, 0.05).after(0.03)),
		Cannon: layered("cannon", 3, -21, 2.2,
			crack(0.6, 1900, 0.04), thump(1, 260, 72, 0.22), blast(0.9, 3600, 380, 0.42), clang(0.05, 760, 0.1).after(0.16)),
		HeavyCannon: layered("heavy-cannon", 3, -19, 2.6,
			crack(0.5, 900, 0.06), thump(1, 170, 50, 0.5), blast(0.9, 1700, 210, 1), rumble(0.3, 130, 1.1),
			clang(0.04, 430, 0.16).after(0.26)),
		Mortar: layered("mortar", 2, -22, 1.4,
			tube, thump(0.8, 150, 80, 0.15), crack(0.2, 1200, 0.02), whoosh(0.12, 900, 2400, 0.06, 0.5)),
		SiegeGun: layered("siege-gun", 2, -14, 3,
			crack(0.7, 1100, 0.1), thump(1, 150, 36, 0.9), blast(1, 3200, 150, 1.4), rumble(0.35, 90, 2.2),
			blast(0.16, 700, 160, 0.9).after(0.42), servo(0.03, 150, 95, 0.6).after(0.8), clang(0.05, 240, 0.4).after(1.38)),
		Rocket: layered("rocket", 2, -23, 1.5,
			thump(0.5, 210, 100, 0.08), whoosh(0.9, 1200, 340, 0.025, 0.85), burn),
		Missile: layered("missile", 2, -24, 1.2,
			thump(0.6, 330, 130, 0.06), crack(0.4, 1500, 0.025), whoosh(0.9, 700, 3800, 0.07, 0.65).after(0.03), whine),
		Bomb: layered("bomb", 2, -25, 0,
			clang(0.7, 310, 0.1), crack(0.5, 1400, 0.02), whistle, whoosh(0.3, 1900, 700, 0.4, 0.75)),
		Flak: layered("flak", 3, -22, 2.4,
			crack(0.7, 2200, 0.025), thump(1, 440, 190, 0.07), crack(0.6, 900, 0.09), crack(0.6, 2000, 0.025).after(0.11),
			thump(0.9, 400, 170, 0.08).after(0.11), crack(0.6, 800, 0.2).after(0.11)),
		Lance: layered("lance", 2, -18, 1.6, zap, ring, crack(0.5, 5200, 0.09), thump(0.7, 130, 48, 0.45)),
		// A beam is fired on every tick.
		Beam: layered("beam", 3, -22, 2,
			buzz(1, steady(74), steady(1100), 3).swelling(0.06, 0.06, 0.16),
			layer{gain: 0.3, pitch: steady(590), ratio: 0.251, bend: 0.6}.swelling(0.06, 0.06, 0.16),
			layer{wave: crackle, gain: 0.6, pitch: steady(1500), band: steady(3800)}.swelling(0.06, 0.06, 0.16)),

		HitGround: layered("hit-ground", 3, -29, 1.5,
			thump(0.8, 150, 62, 0.12), blast(1, 1500, 260, 0.22), debris(0.2, 2000, 0.25)),
		HitMetal: layered("hit-metal", 3, -28, 1.5,
			crack(1, 3000, 0.03), clang(0.45, 880, 0.15), clang(0.25, 2130, 0.09), thump(0.6, 260, 120, 0.07)),
		HitWater: layered("hit-water", 2, -29, 0,
			plop, whoosh(0.8, 1100, 3200, 0.025, 0.5), debris(0.35, 3600, 0.45).after(0.1)),
		HitShield: layered("hit-shield", 3, -26, 0,
			ripple, thump(0.5, 190, 110, 0.16), whoosh(0.2, 5200, 2400, 0.004, 0.22)),
		AirBurst: layered("air-burst", 3, -25, 2,
			crack(1, 1100, 0.06), thump(0.5, 230, 120, 0.08), blast(0.6, 2200, 500, 0.34), debris(0.25, 4600, 0.2)),
		ShieldDown: layered("shield-down", 1, -18, 1.3,
			fall, crack(0.6, 4200, 0.12), clang(0.3, 1650, 0.6), debris(0.5, 6000, 0.7), thump(0.6, 160, 50, 0.4)),

		SmallExplosion: layered("small-explosion", 3, -19, 2.6,
			crack(0.5, 1500, 0.06), thump(0.9, 170, 54, 0.3), blast(1, 3400, 330, 0.75), debris(0.22, 2800, 0.6),
			clang(0.06, 620, 0.25).after(0.04)),
		MediumExplosion: layered("medium-explosion", 3, -16.5, 3,
			crack(0.5, 1200, 0.08), thump(1, 135, 42, 0.55), blast(1, 3000, 220, 1.2), blast(0.4, 1800, 260, 0.6).after(0.13),
			rumble(0.3, 110, 1.4), debris(0.17, 2300, 1.1)),
		LargeExplosion: layered("large-explosion", 2, -14, 3.4,
			crack(0.5, 1000, 0.12), thump(1, 110, 33, 0.95), blast(1, 3200, 160, 1.8), blast(0.55, 2000, 200, 1).after(0.21),
			thump(0.5, 120, 40, 0.5).after(0.21), rumble(0.4, 85, 2.5), debris(0.14, 1900, 1.9),
			clang(0.04, 170, 1).after(0.5)),
		HugeExplosion: layered("huge-explosion", 1, -12, 4,
			crack(0.6, 900, 0.18), thump(1, 95, 28, 1.6), blast(1, 4200, 130, 2.8), blast(0.6, 2400, 170, 1.5).after(0.3),
			blast(0.35, 1500, 150, 1.3).after(0.75), rumble(0.45, 70, 4), debris(0.11, 1700, 3),
			whoosh(0.14, 1400, 260, 0.4, 2.4)),
		// A flash, a drawn breath, and then the shock wave.
		CommanderDeath: layered("commander-death", 1, -10, 4.5,
			crack(0.7, 2400, 0.14), thump(0.6, 240, 60, 0.3), breath, crack(0.7, 800, 0.3).after(shock),
			thump(1, 90, 26, 2.6).after(shock), blast(1, 5200, 120, 4.2).after(shock),
			blast(0.5, 2200, 140, 2.2).after(shock+0.55), blast(0.3, 1300, 120, 2).after(shock+1.4),
			rumble(0.5, 62, 6).after(shock), debris(0.08, 1500, 4.2).after(shock+0.4), groan, ringing),

		Foundation: layered("foundation", 2, -25, 1.3,
			thump(1, 140, 66, 0.2), clang(0.35, 270, 0.25), servo(0.25, 120, 250, 0.35).after(0.1),
			clang(0.25, 520, 0.12).after(0.44)),
		RollOut: layered("roll-out", 2, -28, 0,
			clang(0.7, 350, 0.14), thump(0.7, 170, 90, 0.1), whoosh(0.4, 4800, 2600, 0.02, 0.4).after(0.06),
			servo(0.45, 85, 170, 0.45).after(0.15)),
		Dismantle: layered("dismantle", 1, -26, 0,
			servo(0.6, 280, 90, 0.4), debris(0.7, 1800, 0.4), thump(0.8, 130, 60, 0.16).after(0.36)),
		Welding: layered("welding", 3, -36, 0,
			grain(layer{wave: crackle, gain: 1, pitch: steady(210), band: steady(3300), resonance: 1, flutter: 6, depth: 0.7}),
			grain(layer{wave: saw, gain: 0.25, pitch: steady(110), band: steady(620), resonance: 2, flutter: 12, depth: 0.4})),
		Reclaiming: layered("reclaiming", 2, -35, 0,
			grain(layer{wave: crackle, gain: 1, pitch: steady(120), band: steady(1000), resonance: 4}),
			grain(layer{wave: noise, gain: 0.5, band: sweep{280, 1500, 0.9}, resonance: 7, flutter: 16, depth: 0.6})),
		Engines: layered("engines", 3, -37, 1.2,
			grain(layer{wave: saw, gain: 0.7, pitch: steady(52), low: steady(330), flutter: 13, depth: 0.4}),
			grain(layer{wave: noise, gain: 1, low: steady(260)}),
			grain(layer{wave: noise, gain: 0.3, band: steady(1300), resonance: 3, flutter: 15, depth: 1})),
		Jets: layered("jets", 3, -34, 0,
			grain(layer{wave: noise, gain: 1, band: steady(520)}),
			grain(layer{wave: noise, gain: 0.25, band: steady(2700), resonance: 40})),
	}
}
