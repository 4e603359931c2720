package sound

import "math"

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
		if chunk[i] = low; bandPass {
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

func peak(clip []float32) (highest float32) {
	for _, v := range clip {
		if v > highest {
			highest = v
		} else if -v > highest {
			highest = -v
		}
	}
	return highest
}

// loudest returns the highest running RMS of a clip, with deep bass discounted as the ear does.
func loudest(clip []float32) float32 {
	var bass, power, highest float32
	for _, v := range clip {
		bass += (v - bass) * (2 * math.Pi * 120 / Rate)
		if power += ((v-bass)*(v-bass) - power) / (0.1 * Rate); power > highest {
			highest = power
		}
	}
	return float32(math.Sqrt(float64(highest)))
}

// hertz returns the frequency of a MIDI note: 69 is the A at 440 Hz.
func hertz(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }
