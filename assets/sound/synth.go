package sound

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
)

// recipe describes a sound.
type recipe struct {
	name     string
	takes    int
	loudness float64 // of its loudest tenth of a second, in dB below full scale
	drive    float32 // saturation of the sum, which fuses the layers and makes bass heard on small speakers
	layers   []layer
}

func layered(name string, takes int, loudness float64, drive float32, layers ...layer) recipe {
	return recipe{name, takes, loudness, drive, layers}
}

// wave is what a layer starts from.
type wave uint8

const (
	sine    wave = iota
	saw          // buzzes; wants a filter
	noise        // white
	crackle      // sparse clicks; the pitch is their number per second
)

// sweep is a frequency that glides from one value towards another, and is two
// thirds of the way there after a time. Without a time it stays at the first.
type sweep struct{ from, to, time float64 }

func steady(hz float64) sweep { return sweep{from: hz} }

func (s sweep) at(t float64) float64 {
	if s.time == 0 {
		return s.from
	}
	return s.to + (s.from-s.to)*math.Exp(-t/s.time)
}

// layer is a source, a filter and an envelope. Times are in seconds.
type layer struct {
	wave  wave
	pitch sweep
	gain  float32 // of its peak, against the other layers'

	// A second sine, at ratio times the pitch, bends the first. Whole ratios
	// sound like reeds, others like metal. It fades with the envelope.
	ratio, bend float64

	low, band sweep   // the corner of a low-pass or the centre of a band-pass filter
	resonance float64 // the filter's Q, above a gentle default

	start, attack, hold, decay float64
	swell                      bool // fade out as smoothly as in, not exponentially

	flutter, depth float64 // the rate and the share of a tremolo
}

// controlStep is how many samples share one value of pitch and filter. The envelope is interpolated.
const controlStep = 16

func samples(seconds float64) int { return int(seconds * Rate) }

func (l *layer) length() float64 { return l.attack + l.hold + l.decay }

func (l *layer) envelope(t float64) float64 {
	fade := (t - l.attack - l.hold) / l.decay
	level := 1.0
	switch {
	case t < l.attack:
		level = float64(sin(t / l.attack / 4))
	case fade >= 1:
		return 0
	case fade > 0 && l.swell:
		level = float64(sin(0.25 + fade/4))
	case fade > 0:
		level = math.Exp(-4*fade) * (1 - fade*fade)
	}
	return level * (1 - l.depth*float64(1-sin(t*l.flutter+0.25))/2)
}

// render fills out with the layer. Detune scales all its frequencies.
func (l *layer) render(out []float32, detune float64, random *random) {
	var f filter
	var carrier, bender phase
	var level float32
	for at := 0; at < len(out); at += controlStep {
		chunk := out[at:min(at+controlStep, len(out))]
		t := float64(at) / Rate
		turns := l.pitch.at(t) * detune / Rate
		step, bendStep := phaseOf(turns), phaseOf(turns*l.ratio)
		for i := range chunk {
			switch l.wave {
			case sine:
				chunk[i] = carrier.bent(float32(l.bend) * level * bender.sin())
			case saw:
				chunk[i] = sawtooth(carrier, step)
			case noise:
				chunk[i] = random.signed()
			case crackle:
				chunk[i] = 0
				if phase(random.next()) < step {
					chunk[i] = random.signed()
				}
			}
			carrier, bender = carrier+step, bender+bendStep
		}
		if corner := l.low.at(t) + l.band.at(t); corner > 0 {
			f.tune(corner*detune, 0.7+l.resonance)
			f.run(chunk, l.band.from > 0)
		}
		rise := (float32(l.envelope(t+float64(controlStep)/Rate)) - level) / controlStep
		for i := range chunk {
			level += rise
			chunk[i] *= level
		}
	}
}

func (r recipe) bake(id ID, take int) []float32 {
	random := newRandom(uint32(id)<<8 | uint32(take))
	var seconds float64
	for _, l := range r.layers {
		seconds = max(seconds, l.start+l.length())
	}
	out, scratch := make([]float32, samples(seconds+0.01)), make([]float32, samples(seconds+0.01))
	for _, l := range r.layers {
		detune := 1.0
		if r.takes > 1 {
			detune += 0.08 * float64(random.signed())
		}
		part := scratch[:samples(l.length())]
		l.render(part, detune, &random)
		gain := l.gain / max(Peak(part), 1e-9)
		into := out[samples(l.start):]
		for i, v := range part {
			into[i] += v * gain
		}
	}
	r.finish(out)
	return out
}

// finish saturates the sum, takes out what is too low to hear, and sets its loudness.
func (r recipe) finish(out []float32) {
	if r.drive > 0 {
		gain := r.drive / Peak(out)
		for i, v := range out {
			v *= gain
			out[i] = v / float32(math.Sqrt(float64(1+v*v)))
		}
	}
	var rumble float32
	for i, v := range out {
		rumble += (v - rumble) * (2 * math.Pi * 24 / Rate)
		out[i] = (v - rumble) * min(1, float32(len(out)-1-i)/(0.01*Rate))
	}
	gain := min(float32(math.Pow(10, r.loudness/20))/loudest(out), 0.95/Peak(out))
	for i := range out {
		out[i] *= gain
	}
}

// after delays a layer.
func (l layer) after(seconds float64) layer {
	l.start += seconds
	return l
}

// fading gives a layer an envelope that dies away.
func (l layer) fading(attack, hold, decay float64) layer {
	l.attack, l.decay = attack, decay
	l.hold = hold
	return l
}

// swelling gives it one that ends as smoothly as it begins.
func (l layer) swelling(attack, hold, decay float64) layer {
	l.swell = true
	return l.fading(attack, hold, decay)
}

// buzz is a saw through a low-pass filter.
func buzz(gain float32, pitch, low sweep, resonance float64) layer {
	return layer{wave: saw, gain: gain, pitch: pitch, low: low, resonance: resonance}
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
	return layer{wave: noise, gain: gain, low: sweep{2 * hz, hz, decay / 3}, resonance: 0.4, flutter: 5.3, depth: 0.3}.
		fading(decay/16, 0, decay)
}

// debris is small things falling, ever fewer.
func debris(gain float32, hz, decay float64) layer {
	pitch, band := sweep{260, 12, decay / 3}, sweep{hz, hz / 2, decay}
	return layer{wave: crackle, gain: gain, pitch: pitch, band: band, resonance: 2}.fading(decay/10, decay/6, decay)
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
	return layer{wave: saw, gain: gain, pitch: sweep{from, to, length / 2}, band: steady(3 * max(from, to)), resonance: 1}.
		swelling(length/4, length/2, length/4)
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
	l := layer{wave: saw, gain: gain, pitch: steady(hz * 0.9985), low: sweep{1.5 * hz, 4.5 * hz, 0.07}}.
		fading(0.03, hold, decay).after(start)
	twin := l
	twin.pitch, twin.gain = steady(hz*1.003), 0.6*gain
	return []layer{l, twin}
}

// GrainSeconds is how often a take of [Welding], [Reclaiming], [Engines] or
// [Jets] must start for the sound to be even.
const GrainSeconds = 0.5

// grain gives a layer the envelope with which takes overlap evenly.
func grain(l layer) layer { return l.swelling(GrainSeconds, 0, GrainSeconds) }

// phase is an angle in which a whole turn is 2³², so that it wraps by itself.
type phase uint32

const turn = 1 << 32

func phaseOf(turns float64) phase { return phase(int64(turns * turn)) }

// sin is right to 1 part in 5,000, and several times faster than math.Sin.
func (p phase) sin() float32 {
	// Mirror the half turn around the west onto that around the east.
	folded := int32(p) ^ int32(p+turn/4)>>31&math.MaxInt32
	x := float32(folded) * (4.0 / turn)
	return x * (1.570320 - x*x*(0.642113-x*x*0.071861))
}

// bent returns the sine of the phase, moved on by some turns.
func (p phase) bent(turns float32) float32 { return (p + phase(int64(turns*turn))).sin() }

// sin returns the sine of an angle in turns.
func sin(turns float64) float32 { return phaseOf(turns).sin() }

// sawtooth rounds off its jump over two samples, which keeps high notes from aliasing.
func sawtooth(p, step phase) float32 {
	v := float32(p)*(2.0/turn) - 1
	if p < step {
		t := 1 - float32(p)/float32(step)
		v += t * t
	} else if -p < step {
		t := 1 - float32(-p)/float32(step)
		v -= t * t
	}
	return v
}

// filter is a two-pole state-variable filter, which stays stable while it is swept.
type filter struct {
	a1, a2, a3 float32
	s1, s2     float32
}

func (f *filter) tune(hz, q float64) {
	turns := min(hz, 0.45*Rate) / Rate / 2
	g := sin(turns) / sin(turns+0.25)
	f.a1 = 1 / (1 + g*(g+1/float32(q)))
	f.a2 = g * f.a1
	f.a3 = g * f.a2
}

// run filters the samples in place, as a band-pass or a low-pass.
func (f *filter) run(chunk []float32, bandPass bool) {
	// The bias keeps a silent filter out of the denormal numbers, which are slow.
	const bias = 1e-15
	s1, s2 := f.s1, f.s2
	for i, v := range chunk {
		v += bias - s2
		band, low := f.a1*s1+f.a2*v, s2+f.a2*s1+f.a3*v
		s1, s2 = 2*band-s1+bias, 2*low-s2
		chunk[i] = low
		if bandPass {
			chunk[i] = band
		}
	}
	f.s1, f.s2 = s1, s2
}

// random is a xorshift generator: noise needs millions of numbers, and no quality.
type random uint32

func newRandom(seed uint32) random { return random((seed+1)*2654435761 | 1) }

func (r *random) next() uint32 {
	*r ^= *r << 13
	*r ^= *r >> 17
	*r ^= *r << 5
	return uint32(*r)
}

func (r *random) signed() float32 { return float32(int32(r.next())) / (1 << 31) }
func (r *random) unit() float64   { return float64(r.next()) / (1 << 32) }
func (r *random) below(n int) int { return int(r.unit() * float64(n)) }

// Peak returns the largest magnitude of the samples.
func Peak(clip []float32) (highest float32) {
	for _, v := range clip {
		highest = f32.AtLeast(highest, f32.Abs(v))
	}
	return highest
}

// loudest returns the highest running RMS of a clip, with deep bass discounted as the ear does.
func loudest(clip []float32) float32 {
	var bass, power, highest float32
	for _, v := range clip {
		bass += (v - bass) * (2 * math.Pi * 120 / Rate)
		power += ((v-bass)*(v-bass) - power) / (0.1 * Rate)
		highest = f32.AtLeast(highest, power)
	}
	return f32.Sqrt(highest)
}

// hertz returns the frequency of a MIDI note: 69 is the A at 440 Hz.
func hertz(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }
