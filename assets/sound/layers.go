package sound

// The layers that most recipes are made of.

// after delays a layer.
func (l layer) after(seconds float64) layer {
	l.start += seconds
	return l
}

// thump is the body of a bang: a sine that drops in pitch.
func thump(gain float32, from, to, decay float64) layer {
	return layer{gain: gain, pitch: sweep{from, to, decay / 6}, attack: 0.002, decay: decay}
}

// crack is the edge of a bang: an instant of bright noise.
func crack(gain float32, hz, decay float64) layer {
	return layer{wave: noise, gain: gain, band: steady(hz), decay: decay}
}

// blast is noise that darkens as it dies.
func blast(gain float32, from, to, decay float64) layer {
	return layer{wave: noise, gain: gain, low: sweep{from, to, decay / 6}, attack: 0.003, decay: decay}
}

// rumble is the slow, uneven tail of something large.
func rumble(gain float32, hz, decay float64) layer {
	return layer{wave: noise, gain: gain, low: sweep{2 * hz, hz, decay / 3}, resonance: 0.4, attack: decay / 16, decay: decay, flutter: 5.3, depth: 0.3}
}

// debris is small things falling, ever fewer.
func debris(gain float32, hz, decay float64) layer {
	return layer{wave: crackle, gain: gain, pitch: sweep{260, 12, decay / 3}, band: sweep{hz, hz / 2, decay}, resonance: 2, attack: decay / 10, hold: decay / 6, decay: decay}
}

// clang is struck metal.
func clang(gain float32, hz, decay float64) layer {
	return layer{gain: gain, pitch: steady(hz), ratio: 1.41, bend: 0.4, attack: 0.001, decay: decay}
}

// whoosh is a rush of air or exhaust that passes through a band.
func whoosh(gain float32, from, to, attack, decay float64) layer {
	return layer{wave: noise, gain: gain, band: sweep{from, to, decay / 2}, resonance: 1.2, attack: attack, decay: decay}
}

// servo is a small motor that changes speed.
func servo(gain float32, from, to, length float64) layer {
	return layer{wave: saw, gain: gain, pitch: sweep{from, to, length / 2}, band: steady(3 * max(from, to)), resonance: 1, attack: length / 4, hold: length / 2, decay: length / 4, swell: true}
}

// blip is a short, round note of the interface.
func blip(gain float32, note int, decay float64) layer {
	return layer{gain: gain, pitch: steady(hertz(note)), ratio: 2, bend: 0.12, attack: 0.003, decay: decay}
}

// chime is a ringing note.
func chime(gain float32, note int, decay float64) layer {
	return layer{gain: gain, pitch: steady(hertz(note)), ratio: 3, bend: 0.16, attack: 0.004, decay: decay}
}

// horn is a held, brassy note: two saws a little apart, whose filter opens.
func horn(gain float32, note int, start, hold, decay float64) []layer {
	hz := hertz(note)
	l := layer{wave: saw, gain: gain, pitch: steady(hz * 0.9985), low: sweep{1.5 * hz, 4.5 * hz, 0.07}, start: start, attack: 0.03, hold: hold, decay: decay}
	twin := l
	twin.pitch, twin.gain = steady(hz*1.003), 0.6*gain
	return []layer{l, twin}
}

// GrainSeconds is how often a take of [Welding], [Reclaiming], [Engines] or
// [Jets] must start for the sound to be even.
const GrainSeconds = 0.5

// grain gives a layer the envelope with which takes overlap evenly.
func grain(l layer) layer {
	l.attack, l.decay, l.swell = GrainSeconds, GrainSeconds, true
	return l
}
