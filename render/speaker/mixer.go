// Package speaker plays the game's sound.
//
// A [Mixer] turns frames and cues into stereo samples, and knows no device. Its
// output never clips, its work is bounded however large the battle, and alerts
// are heard over everything else. [Open] connects one to the sound device.
package speaker

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/ackack-rts/ackack/assets/sound"
)

// Volumes are the player's settings, each from 0 to 1. Alerts follow Effects
// only part of the way down; Master silences them.
type Volumes struct{ Master, Effects, Music float64 }

const (
	// battleCeiling leaves room above the loudest battle for cues and alerts.
	battleCeiling = 0.55

	// outputCeiling is 1 dB below full scale, for the overshoot of a device's resampling.
	outputCeiling = 0.89

	// ducked is what an alert leaves of the battle and the music.
	ducked = 0.25

	// leastAlert is the gain of alerts with the effects turned off.
	leastAlert = 0.3
)

// Mixer mixes the battlefield, cues and music. Any goroutine may call its
// methods, and none waits for the device.
//
//	battle ─► distance ─► reverb ─► compressor ─► limiter ─┬─► duck ─┬─► limiter ─► out
//	music ──────────────► reverb ──────────────────────────┘         │
//	cues, alerts, a commander's death ───────────────────────────────┘
type Mixer struct {
	mu      sync.Mutex
	clips   [sound.Count][][]float32 // the takes baked so far
	volumes Volumes
	random  *rand.Rand
	now     int64 // samples mixed so far

	battle    []voice
	cues      []voice
	notBefore [sound.Count]int64
	cluster   [sound.Count]cluster
	music     *sound.Music
	tension   float32 // how much fighting was heard lately, from 0 to 1

	muffle                       [2]float32
	battleReverb, musicReverb    reverb
	compressor                   compressor
	battleLimiter, outputLimiter limiter
	duck                         float32
	battleFader, musicFader      fader
	cueFader, alertFader         fader
	out                          block
	unread                       int // frames at the end of out
}

// NewMixer returns a mixer whose seed picks the music and the takes. Until
// sounds are loaded, it plays music alone.
func NewMixer(seed uint32) *Mixer {
	return &Mixer{
		volumes:       Volumes{Master: 0.9, Effects: 1, Music: 0.7},
		random:        rand.New(rand.NewPCG(uint64(seed), 0)),
		music:         sound.NewMusic(seed),
		battleReverb:  newReverb(1, 1.3),
		musicReverb:   newReverb(2.3, 4),
		battleLimiter: newLimiter(battleCeiling, 0.6),
		outputLimiter: newLimiter(outputCeiling, 0.2),
		duck:          1,
	}
}

// Load adds a take to those that the mixer has. It may play meanwhile.
func (m *Mixer) Load(take sound.Take) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clips[take.ID] = append(m.clips[take.ID], take.Samples)
}

// SetVolumes changes the volumes, without a click.
func (m *Mixer) SetVolumes(v Volumes) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.volumes = v
}

// Hush fades out the battlefield and the alerts, as on leaving a match. The music goes on.
func (m *Mixer) Hush() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.battle {
		m.battle[i].dying = true
	}
	m.cues = slices.DeleteFunc(m.cues, func(v voice) bool { return v.ducks && v.at <= 0 })
	for i := range m.cues {
		m.cues[i].dying = m.cues[i].dying || m.cues[i].ducks
	}
}

// Mix fills out with the next samples, left and right in turn, at [sound.Rate].
func (m *Mixer) Mix(out []float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := 0; i+1 < len(out); i += 2 {
		if m.unread == 0 {
			m.mixBlock()
			m.unread = blockFrames
		}
		out[i], out[i+1] = m.out[0][blockFrames-m.unread], m.out[1][blockFrames-m.unread]
		m.unread--
	}
}

func (m *Mixer) mixBlock() {
	var cues, alerts block
	alerting := false
	m.cues = advance(m.cues, func(v *voice) {
		alerting = alerting || v.ducks && v.prominent()
		if v.id.IsAlert() {
			v.add(&alerts, 1)
		} else {
			v.add(&cues, 1)
		}
	})
	if alerting {
		m.duck += (ducked - m.duck) * blockSeconds / 0.02
	} else {
		m.duck += (1 - m.duck) * blockSeconds / 0.4
	}

	master, effects := taper(m.volumes.Master), taper(m.volumes.Effects)
	m.out = block{}
	m.battleFader.add(&m.out, m.mixBattle(new(block)), master*effects*m.duck)
	m.musicFader.add(&m.out, m.mixMusic(new(block)), master*taper(m.volumes.Music)*m.duck)
	m.cueFader.add(&m.out, &cues, master*effects)
	m.alertFader.add(&m.out, &alerts, master*max(effects, leastAlert))
	m.outputLimiter.run(&m.out)
	m.now += blockFrames
}

// mixBattle plays each voice partly as it is, and partly muffled and with more reverb, by its distance.
func (m *Mixer) mixBattle(out *block) *block {
	var near, far, send block
	m.battle = advance(m.battle, func(v *voice) {
		v.add(&near, 1-v.distance)
		v.add(&far, v.distance)
	})
	for side := range far {
		for i, v := range &far[side] {
			m.muffle[side] += (v - m.muffle[side] + tiny) * 0.16 // a low-pass at about 1.2 kHz
			send[side][i] = 0.1*near[side][i] + 0.3*m.muffle[side]
			near[side][i] += m.muffle[side]
		}
	}
	m.battleReverb.add(&near, &send, 1)
	m.compressor.add(out, &near)
	m.battleLimiter.run(out)
	return out
}

func (m *Mixer) mixMusic(b *block) *block {
	m.tension *= 1 - blockSeconds/12
	if m.tension < 0.01 {
		m.tension = 0
	}
	if m.volumes.Music > 0 || m.musicFader > 1e-4 {
		m.music.Add(b[0][:], b[1][:], m.tension)
		m.musicReverb.add(b, b, 0.45)
	}
	return b
}

// taper turns a slider's place into a gain, so that its halves sound about equally long.
func taper(volume float64) float32 {
	if volume > 0 { // and not NaN
		return float32(min(volume*volume, 1))
	}
	return 0
}
