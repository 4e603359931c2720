package sound

import "math"

// recipe describes a sound.
type recipe struct {
	name     string
	takes    int
	loudness float64 // of its loudest tenth of a second, in dB below full scale
	drive    float32 // saturation of the sum, which fuses the layers and makes bass heard on small speakers
	layers   []layer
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
				if chunk[i] = 0; phase(random.next()) < step {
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

func (r recipe) bake(seed uint32) []float32 {
	random := newRandom(seed)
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
		gain := l.gain / max(peak(part), 1e-9)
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
		gain := r.drive / peak(out)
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
	gain := min(float32(math.Pow(10, r.loudness/20))/loudest(out), 0.95/peak(out))
	for i := range out {
		out[i] *= gain
	}
}
