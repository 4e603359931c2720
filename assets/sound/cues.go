package sound

import "slices"

// Notes, as MIDI numbers them. Cues keep to the music's key, D minor, so that they never clash with it.
const (
	d2, a2, bFlat2              = 38, 45, 46
	d3, f3, g3, a3, bFlat3      = 50, 53, 55, 57, 58
	c4, d4, e4, f4, fSharp4, g4 = 60, 62, 64, 65, 66, 67
	a4, d5, f5, a5, c6, d6      = 69, 74, 77, 81, 84, 86
)

// cueRecipe makes cues of clear tones, which stand out against the noise of a battle.
func cueRecipe(id ID) recipe {
	switch id {
	case Click:
		return recipe{"click", 1, -30, 0, []layer{crack(0.5, 3400, 0.012), thump(1, 1300, 720, 0.04)}}
	case Select:
		return recipe{"select", 1, -25, 0, []layer{crack(0.15, 4000, 0.01), blip(0.7, d5, 0.06), blip(1, a5, 0.11).after(0.04)}}
	case Ordered:
		return recipe{"ordered", 1, -24, 0, []layer{crack(0.25, 2400, 0.02), blip(1, a5, 0.05), blip(0.9, a5, 0.09).after(0.07), servo(0.2, 160, 290, 0.16)}}
	case OrderedToWar:
		growl := layer{wave: saw, gain: 0.9, pitch: sweep{hertz(a3), hertz(d3), 0.05}, low: sweep{2600, 600, 0.08}, resonance: 2, start: 0.06, attack: 0.004, decay: 0.22}
		return recipe{"ordered-to-war", 1, -23, 1.3, []layer{crack(0.5, 2600, 0.02), blip(0.7, f5, 0.06), crack(0.5, 1700, 0.025).after(0.06), growl}}
	case Placed:
		return recipe{"placed", 1, -23, 1.2, []layer{thump(1, 240, 98, 0.14), crack(0.3, 1800, 0.02), clang(0.25, hertz(d4), 0.12), blip(0.3, d5, 0.14).after(0.07)}}
	case Refused:
		buzz := layer{wave: saw, gain: 1, pitch: steady(hertz(bFlat2)), low: steady(1000), resonance: 1, attack: 0.005, hold: 0.06, decay: 0.03}
		lower := buzz.after(0.12)
		lower.pitch, lower.hold = steady(hertz(a2)), 0.1
		return recipe{"refused", 1, -24, 0, []layer{buzz, lower}}
	case Completed:
		return recipe{"completed", 1, -24, 0, []layer{chime(0.7, a4, 0.35), chime(0.8, d5, 0.4).after(0.08), chime(1, a5, 0.7).after(0.16)}}
	case Notice:
		return recipe{"notice", 1, -22, 0, []layer{chime(1, c6, 0.5), chime(0.3, c6, 0.5).after(0.18), chime(0.4, f5, 0.3)}}
	}
	return alertRecipe(id)
}

func alertRecipe(id ID) recipe {
	switch id {
	case UnderAttack:
		tone := func(note int, start float64) layer {
			return layer{gain: 1, pitch: steady(hertz(note)), ratio: 1, bend: 0.13, start: start, attack: 0.006, hold: 0.11, decay: 0.12}
		}
		return recipe{"under-attack", 1, -13, 0, []layer{tone(d6, 0), tone(a5, 0.16), tone(d6, 0.38), tone(a5, 0.54)}}
	case CommanderInDanger:
		var layers []layer
		for i := range 3 {
			whoop := layer{wave: saw, gain: 1, pitch: sweep{hertz(a4), hertz(d6), 0.11}, low: steady(3400), attack: 0.02, hold: 0.25, decay: 0.1}
			layers = append(layers, whoop.after(0.38*float64(i)), thump(0.7, 220, 110, 0.2).after(0.38*float64(i)))
		}
		return recipe{"commander-in-danger", 1, -13, 0, layers}
	case Victory: // B flat, C, and home to a major D
		const last = 1.3
		return recipe{"victory", 1, -14, 0, slices.Concat(
			chord(0, 0.42, 0.2, bFlat2, bFlat3, d4, f4), chord(0.65, 0.42, 0.2, c4-12, c4, e4, g4),
			chord(last, 1.1, 2.2, d3, a3, d4, fSharp4, a4, d5),
			[]layer{
				thump(2, 110, 58, 0.5), thump(2, 120, 65, 0.5).after(0.65), thump(3, 130, 73, 1).after(last), whoosh(0.5, 7000, 4500, 0.01, 2.4).after(last),
				chime(0.7, a5, 1.2).after(last + 0.16), chime(0.7, d6, 1.8).after(last + 0.32),
			})}
	default: // Defeat: a falling line, and the power going down
		const last = 1.8
		down := layer{wave: saw, gain: 0.7, pitch: sweep{hertz(d3), 30, 1.4}, low: sweep{900, 90, 1.2}, start: last + 0.5, attack: 0.3, decay: 2.6}
		return recipe{"defeat", 1, -15, 0, slices.Concat(
			chord(0, 0.62, 0.35, bFlat2, f3, d4, f4), chord(0.9, 0.62, 0.35, a2, g3, c4, e4), chord(last, 0.9, 2.4, d2, d3, f3, a3, d4),
			[]layer{thump(2, 90, 44, 0.9), thump(2.6, 80, 36, 1.6).after(last), down})}
	}
}

func chord(start, hold, decay float64, notes ...int) []layer {
	var layers []layer
	for i, note := range notes {
		layers = append(layers, horn(1, note, start+0.008*float64(i), hold, decay)...)
	}
	return layers
}
