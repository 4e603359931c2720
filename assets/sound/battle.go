package sound

// weaponRecipe gives each class of weapon its own register and shape in time, so
// that they can be told apart within a battle.
func weaponRecipe(id ID) recipe {
	switch id {
	case Gun:
		return recipe{"gun", 3, -26, 2, []layer{
			crack(0.9, 2800, 0.035), thump(0.7, 520, 150, 0.07), blast(0.6, 4500, 900, 0.13), clang(0.1, 1900, 0.05).after(0.03),
		}}
	case Cannon:
		return recipe{"cannon", 3, -21, 2.2, []layer{
			crack(0.6, 1900, 0.04), thump(1, 260, 72, 0.22), blast(0.9, 3600, 380, 0.42), clang(0.05, 760, 0.1).after(0.16),
		}}
	case HeavyCannon:
		return recipe{"heavy-cannon", 3, -19, 2.6, []layer{
			crack(0.5, 900, 0.06), thump(1, 170, 50, 0.5), blast(0.9, 1700, 210, 1), rumble(0.3, 130, 1.1), clang(0.04, 430, 0.16).after(0.26),
		}}
	case Mortar:
		tube := layer{wave: noise, gain: 1, band: sweep{190, 430, 0.05}, resonance: 9, attack: 0.004, decay: 0.26}
		return recipe{"mortar", 2, -22, 1.4, []layer{
			tube, thump(0.8, 150, 80, 0.15), crack(0.2, 1200, 0.02), whoosh(0.12, 900, 2400, 0.06, 0.5),
		}}
	case SiegeGun:
		return recipe{"siege-gun", 2, -14, 3, []layer{
			crack(0.7, 1100, 0.1), thump(1, 150, 36, 0.9), blast(1, 3200, 150, 1.4), rumble(0.35, 90, 2.2),
			blast(0.16, 700, 160, 0.9).after(0.42), servo(0.03, 150, 95, 0.6).after(0.8), clang(0.05, 240, 0.4).after(1.38),
		}}
	case Rocket:
		burn := layer{wave: crackle, gain: 0.8, pitch: steady(700), low: sweep{1300, 450, 0.3}, attack: 0.03, hold: 0.1, decay: 0.8}
		return recipe{"rocket", 2, -23, 1.5, []layer{
			thump(0.5, 210, 100, 0.08), whoosh(0.9, 1200, 340, 0.025, 0.85), burn,
		}}
	case Missile:
		whine := layer{gain: 0.1, pitch: sweep{700, 2100, 0.3}, attack: 0.08, decay: 0.6}
		return recipe{"missile", 2, -24, 1.2, []layer{
			thump(0.6, 330, 130, 0.06), crack(0.4, 1500, 0.025), whoosh(0.9, 700, 3800, 0.07, 0.65).after(0.03), whine,
		}}
	case Bomb:
		whistle := layer{gain: 0.4, pitch: sweep{2000, 650, 0.9}, start: 0.08, attack: 0.3, hold: 0.3, decay: 0.45, swell: true, flutter: 17, depth: 0.2}
		return recipe{"bomb", 2, -25, 0, []layer{
			clang(0.7, 310, 0.1), crack(0.5, 1400, 0.02), whistle, whoosh(0.3, 1900, 700, 0.4, 0.75),
		}}
	case Flak:
		return recipe{"flak", 3, -22, 2.4, []layer{
			crack(0.7, 2200, 0.025), thump(1, 440, 190, 0.07), crack(0.6, 900, 0.09),
			crack(0.6, 2000, 0.025).after(0.11), thump(0.9, 400, 170, 0.08).after(0.11), crack(0.6, 800, 0.2).after(0.11),
		}}
	case Lance:
		zap := layer{gain: 1, pitch: sweep{2600, 140, 0.08}, ratio: 0.5, bend: 0.5, attack: 0.002, decay: 0.6}
		ring := layer{gain: 0.2, pitch: sweep{1500, 1150, 0.5}, ratio: 1.013, bend: 0.25, attack: 0.01, decay: 1.1, flutter: 23, depth: 0.5}
		return recipe{"lance", 2, -18, 1.6, []layer{zap, ring, crack(0.5, 5200, 0.09), thump(0.7, 130, 48, 0.45)}}
	default: // Beam, which is fired every tick
		burn := func(l layer) layer {
			l.attack, l.hold, l.decay, l.swell = 0.06, 0.06, 0.16, true
			return l
		}
		return recipe{"beam", 3, -22, 2, []layer{
			burn(layer{wave: saw, gain: 1, pitch: steady(74), low: steady(1100), resonance: 3}),
			burn(layer{gain: 0.3, pitch: steady(590), ratio: 0.251, bend: 0.6}),
			burn(layer{wave: crackle, gain: 0.6, pitch: steady(1500), band: steady(3800)}),
		}}
	}
}

func impactRecipe(id ID) recipe {
	switch id {
	case HitGround:
		return recipe{"hit-ground", 3, -29, 1.5, []layer{thump(0.8, 150, 62, 0.12), blast(1, 1500, 260, 0.22), debris(0.2, 2000, 0.25)}}
	case HitMetal:
		return recipe{"hit-metal", 3, -28, 1.5, []layer{crack(1, 3000, 0.03), clang(0.45, 880, 0.15), clang(0.25, 2130, 0.09), thump(0.6, 260, 120, 0.07)}}
	case HitWater:
		plop := layer{gain: 0.6, pitch: sweep{170, 620, 0.07}, attack: 0.004, decay: 0.12}
		return recipe{"hit-water", 2, -29, 0, []layer{plop, whoosh(0.8, 1100, 3200, 0.025, 0.5), debris(0.35, 3600, 0.45).after(0.1)}}
	case HitShield:
		ripple := layer{gain: 1, pitch: sweep{760, 390, 0.05}, ratio: 1.5, bend: 0.22, attack: 0.004, decay: 0.4, flutter: 26, depth: 0.6}
		return recipe{"hit-shield", 3, -26, 0, []layer{ripple, thump(0.5, 190, 110, 0.16), whoosh(0.2, 5200, 2400, 0.004, 0.22)}}
	case AirBurst:
		return recipe{"air-burst", 3, -25, 2, []layer{crack(1, 1100, 0.06), thump(0.5, 230, 120, 0.08), blast(0.6, 2200, 500, 0.34), debris(0.25, 4600, 0.2)}}
	case ShieldDown:
		fall := layer{wave: saw, gain: 0.8, pitch: sweep{520, 42, 0.33}, low: sweep{3600, 180, 0.4}, resonance: 4, attack: 0.01, hold: 0.25, decay: 1.2, flutter: 14, depth: 0.5}
		return recipe{"shield-down", 1, -18, 1.3, []layer{fall, crack(0.6, 4200, 0.12), clang(0.3, 1650, 0.6), debris(0.5, 6000, 0.7), thump(0.6, 160, 50, 0.4)}}
	}
	return explosionRecipe(id)
}

// explosionRecipe makes larger explosions lower and longer, and gives them later blasts.
func explosionRecipe(id ID) recipe {
	switch id {
	case SmallExplosion:
		return recipe{"small-explosion", 3, -19, 2.6, []layer{
			crack(0.5, 1500, 0.06), thump(0.9, 170, 54, 0.3), blast(1, 3400, 330, 0.75), debris(0.22, 2800, 0.6), clang(0.06, 620, 0.25).after(0.04),
		}}
	case MediumExplosion:
		return recipe{"medium-explosion", 3, -16.5, 3, []layer{
			crack(0.5, 1200, 0.08), thump(1, 135, 42, 0.55), blast(1, 3000, 220, 1.2), blast(0.4, 1800, 260, 0.6).after(0.13),
			rumble(0.3, 110, 1.4), debris(0.17, 2300, 1.1),
		}}
	case LargeExplosion:
		return recipe{"large-explosion", 2, -14, 3.4, []layer{
			crack(0.5, 1000, 0.12), thump(1, 110, 33, 0.95), blast(1, 3200, 160, 1.8), blast(0.55, 2000, 200, 1).after(0.21),
			thump(0.5, 120, 40, 0.5).after(0.21), rumble(0.4, 85, 2.5), debris(0.14, 1900, 1.9), clang(0.04, 170, 1).after(0.5),
		}}
	case HugeExplosion:
		return recipe{"huge-explosion", 1, -12, 4, []layer{
			crack(0.6, 900, 0.18), thump(1, 95, 28, 1.6), blast(1, 4200, 130, 2.8), blast(0.6, 2400, 170, 1.5).after(0.3),
			blast(0.35, 1500, 150, 1.3).after(0.75), rumble(0.45, 70, 4), debris(0.11, 1700, 3), whoosh(0.14, 1400, 260, 0.4, 2.4),
		}}
	default: // CommanderDeath: a flash, a drawn breath, and then the shock wave
		const shock = 0.42
		breath := layer{wave: noise, gain: 0.3, band: sweep{300, 5200, 0.5}, resonance: 2.5, start: 0.05, attack: shock - 0.07, decay: 0.03}
		ringing := layer{gain: 0.008, pitch: sweep{3100, 2900, 3}, start: shock + 0.3, attack: 0.8, decay: 3.2, swell: true}
		groan := layer{wave: saw, gain: 0.25, pitch: sweep{82, 33, 1.8}, low: sweep{700, 110, 1.5}, resonance: 1.5, start: shock, attack: 0.2, decay: 4.5}
		return recipe{"commander-death", 1, -10, 4.5, []layer{
			crack(0.7, 2400, 0.14), thump(0.6, 240, 60, 0.3), breath,
			crack(0.7, 800, 0.3).after(shock), thump(1, 90, 26, 2.6).after(shock), blast(1, 5200, 120, 4.2).after(shock),
			blast(0.5, 2200, 140, 2.2).after(shock + 0.55), blast(0.3, 1300, 120, 2).after(shock + 1.4),
			rumble(0.5, 62, 6).after(shock), debris(0.08, 1500, 4.2).after(shock + 0.4), groan, ringing,
		}}
	}
}

func workRecipe(id ID) recipe {
	switch id {
	case Foundation:
		return recipe{"foundation", 2, -25, 1.3, []layer{
			thump(1, 140, 66, 0.2), clang(0.35, 270, 0.25), servo(0.25, 120, 250, 0.35).after(0.1), clang(0.25, 520, 0.12).after(0.44),
		}}
	case RollOut:
		return recipe{"roll-out", 2, -28, 0, []layer{
			clang(0.7, 350, 0.14), thump(0.7, 170, 90, 0.1), whoosh(0.4, 4800, 2600, 0.02, 0.4).after(0.06), servo(0.45, 85, 170, 0.45).after(0.15),
		}}
	case Dismantle:
		return recipe{"dismantle", 1, -26, 0, []layer{servo(0.6, 280, 90, 0.4), debris(0.7, 1800, 0.4), thump(0.8, 130, 60, 0.16).after(0.36)}}
	case Welding:
		return recipe{"welding", 3, -36, 0, []layer{
			grain(layer{wave: crackle, gain: 1, pitch: steady(210), band: steady(3300), resonance: 1, flutter: 6, depth: 0.7}),
			grain(layer{wave: saw, gain: 0.25, pitch: steady(110), band: steady(620), resonance: 2, flutter: 12, depth: 0.4}),
		}}
	case Reclaiming:
		return recipe{"reclaiming", 2, -35, 0, []layer{
			grain(layer{wave: crackle, gain: 1, pitch: steady(120), band: steady(1000), resonance: 4}),
			grain(layer{wave: noise, gain: 0.5, band: sweep{280, 1500, 0.9}, resonance: 7, flutter: 16, depth: 0.6}),
		}}
	case Engines:
		return recipe{"engines", 3, -37, 1.2, []layer{
			grain(layer{wave: saw, gain: 0.7, pitch: steady(52), low: steady(330), flutter: 13, depth: 0.4}),
			grain(layer{wave: noise, gain: 1, low: steady(260)}),
			grain(layer{wave: noise, gain: 0.3, band: steady(1300), resonance: 3, flutter: 15, depth: 1}),
		}}
	default: // Jets
		return recipe{"jets", 3, -34, 0, []layer{
			grain(layer{wave: noise, gain: 1, band: steady(520)}),
			grain(layer{wave: noise, gain: 0.25, band: steady(2700), resonance: 40}),
		}}
	}
}
