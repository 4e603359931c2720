package speaker

import (
	"math"

	"github.com/ackack-rts/ackack/assets/sound"
)

const (
	// blockFrames is how much is mixed at a time, and how far a limiter looks ahead: 3 ms.
	blockFrames  = 128
	blockSeconds = float32(blockFrames) / sound.Rate

	// tiny is added in feedback loops, so that they never decay into the slow denormal numbers.
	tiny = 1e-18
)

// block is a stretch of the left and the right channel.
type block [2][blockFrames]float32

// fader is a gain that moves smoothly.
type fader float32

// add mixes src into dst, at a gain on its way to the target.
func (f *fader) add(dst, src *block, target float32) {
	from := float32(*f)
	to := from + (target-from)/4
	if math.Abs(float64(target-to)) < 1e-5 {
		to = target
	}
	rise := (to - from) / blockFrames
	for side := range dst {
		for i, v := range &src[side] {
			dst[side][i] += v * (from + rise*float32(i))
		}
	}
	*f = fader(to)
}

// compressor slowly turns down what stays loud, and lets single bangs through.
// Without it a large battle would lean on the limiter, and be a tiring, flat roar.
type compressor struct {
	power float32 // the mean square of the last half second or so
	fader fader
}

// add mixes src into dst. Above the threshold, 4 dB more in src give 1 dB more.
func (l *compressor) add(dst, src *block) {
	const threshold = 0.06 // RMS: -24 dB
	var sum float32
	for side := range src {
		for _, v := range &src[side] {
			sum += v * v
		}
	}
	l.power += (sum/(2*blockFrames) - l.power + tiny) * blockSeconds / 0.6
	over := max(1, math.Sqrt(float64(l.power))/threshold)
	l.fader.add(dst, src, float32(math.Pow(over, -0.75)))
}

// limiter keeps a signal under a ceiling without distorting it. It holds back
// one block, and so has turned down by the time a peak arrives.
type limiter struct {
	ceiling  float32
	recovery float32 // the share of the way back to full gain, per block
	gain     float32
	held     block
	heldGain float32 // the most that the held block can take
}

func newLimiter(ceiling, recoverySeconds float32) limiter {
	return limiter{ceiling: ceiling, recovery: blockSeconds / recoverySeconds, gain: 1, heldGain: 1}
}

// run swaps b for the block before it. The gain runs straight between two values
// that both suit that block, so no sample of it can pass the ceiling.
func (l *limiter) run(b *block) {
	most := l.ceiling / max(l.ceiling, sound.Peak(b[0][:]), sound.Peak(b[1][:]))
	to := min(l.gain+(1-l.gain)*l.recovery, l.heldGain, most)
	rise := (to - l.gain) / blockFrames
	for side := range b {
		for i, v := range &b[side] {
			b[side][i], l.held[side][i] = l.held[side][i]*(l.gain+rise*float32(i)), v
		}
	}
	l.gain, l.heldGain = to, most
}

// reverb is a feedback delay network: eight delay lines that feed each other, and lose their highs as they do.
type reverb [8]struct {
	past     []float32 // the delay, and room to slide along before it is moved back
	at       int       // where in past the delay begins
	delay    int
	feedback float32
}

// newReverb takes the size of the space, where 1 is a yard, and the seconds in which it dies away.
func newReverb(size, seconds float64) reverb {
	var e reverb
	for i, length := range [...]float64{1153, 1559, 1907, 2311, 2729, 3217, 3671, 4153} {
		e[i].delay = int(length*size) | 1
		e[i].past = make([]float32, 4*e[i].delay)
		e[i].feedback = float32(math.Pow(0.001, length*size/sound.Rate/seconds))
	}
	return e
}

// add mixes the reverb of src into dst, which may be the same block. Every delay is
// longer than a block, so a whole block can be read before any of it is written.
func (e *reverb) add(dst, src *block, gain float32) {
	in := *src
	var heard [len(e)][blockFrames]float32
	var sum [blockFrames]float32
	for n := range e {
		line, out := &e[n], &dst[n&1]
		old := (*[blockFrames + 2]float32)(line.past[line.at:])
		for i := range blockFrames {
			v := (old[i]+2*old[i+1]+old[i+2])*line.feedback/4 + tiny
			heard[n][i] = v
			sum[i] += v
			out[i] += v * gain / 2
		}
	}
	for n := range e {
		line, sign := &e[n], float32(1-n&2)
		fresh := (*[blockFrames]float32)(line.past[line.at+line.delay:])
		for i := range blockFrames {
			// A Householder reflection spreads each line over all, and keeps the energy.
			fresh[i] = heard[n][i] - sum[i]/4 + in[n&1][i]*sign
		}
		line.at += blockFrames
		if line.at+line.delay+blockFrames > len(line.past) {
			copy(line.past, line.past[line.at:][:line.delay])
			line.at = 0
		}
	}
}
