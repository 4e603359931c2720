package speaker

import (
	"math"

	"github.com/ackack-rts/ackack/assets/sound"
)

const (
	// maxBattleVoices bounds the mixer's work. More would only be heard as noise.
	maxBattleVoices = 48

	// maxAlike keeps one sound from crowding out the others.
	maxAlike = 7
)

// voice is a take being played.
type voice struct {
	id          sound.ID
	clip        []float32
	at          int // the next sample; negative while the voice waits to start
	left, right float32
	distance    float32 // from 0, clear, to 1, muffled
	ducks       bool    // the battle and the music
	dying       bool    // it fades out over the next block
}

// add mixes the voice's next block into b.
func (v *voice) add(b *block, gain float32) {
	from, to := max(0, -v.at), min(blockFrames, len(v.clip)-v.at)
	if from >= to || gain == 0 {
		return
	}
	left, right := v.left*gain, v.right*gain
	clip := v.clip[v.at+from : v.at+to]
	if v.dying {
		var faded [blockFrames]float32
		for i, s := range clip {
			faded[i] = s * (1 - float32(from+i)/blockFrames)
		}
		clip = faded[:len(clip)]
	}
	toLeft, toRight := b[0][from:][:len(clip)], b[1][from:][:len(clip)]
	for i, s := range clip {
		toLeft[i] += s * left
		toRight[i] += s * right
	}
}

// advance plays one block of each voice, and returns those that go on.
func advance(voices []voice, play func(*voice)) []voice {
	kept := voices[:0]
	for i := range voices {
		v := &voices[i]
		play(v)
		v.at += blockFrames
		if v.at < len(v.clip) && !v.dying {
			kept = append(kept, *v)
		}
	}
	return kept
}

// prominent reports whether the voice has started, and is not yet in the tail of a long sound.
func (v *voice) prominent() bool { return v.at >= 0 && v.at < 3*sound.Rate }

// worth guesses how much would be missed without the rest of the voice. Long sounds
// are the large ones, but their tails count for less than a fresh shot.
func (v *voice) worth() float32 {
	rest := 1 - float32(max(v.at, 0))/float32(len(v.clip))
	return (v.left + v.right) * rest * rest * rest * float32(math.Sqrt(float64(len(v.clip))))
}

// newVoice picks a take, and pans it with constant power between -1 and 1. The
// voice has no clip if the sound is not baked yet.
func (m *Mixer) newVoice(id sound.ID, gain, pan float64) voice {
	sin, cos := math.Sincos((pan + 1) * math.Pi / 4)
	v := voice{id: id, left: float32(gain * cos * math.Sqrt2), right: float32(gain * sin * math.Sqrt2)}
	if takes := m.clips[id]; len(takes) > 0 {
		v.clip = takes[m.random.IntN(len(takes))]
	}
	return v
}

// admit adds a voice to a pool. Where the pool is full, or has enough of that
// sound, the voice that is worth least goes, which may be the new one.
func admit(pool []voice, v voice, limit int) []voice {
	if v.clip == nil {
		return pool
	}
	least, playing := weakest(pool, func(p *voice) bool { return p.id == v.id })
	full := playing >= maxAlike
	if !full {
		least, playing = weakest(pool, func(*voice) bool { return true })
		full = playing >= limit
	}
	// Dying voices linger for a block, or for ever if no device is listening.
	hasRoom := len(pool) < 2*limit
	switch {
	case !full && hasRoom:
		return append(pool, v)
	case least == nil || least.worth() >= v.worth():
		return pool
	case least.at > 0 && hasRoom:
		least.dying = true // cutting it off would click
		return append(pool, v)
	}
	*least = v
	return pool
}

// weakest returns the voice worth least among those that match and may be dropped, and their number.
func weakest(pool []voice, match func(*voice) bool) (least *voice, count int) {
	for i := range pool {
		if p := &pool[i]; !p.dying && !p.ducks && match(p) {
			count++
			if least == nil || p.worth() < least.worth() {
				least = p
			}
		}
	}
	return least, count
}

const (
	// maxCues leaves out alerts, of which each plays at most once at a time.
	maxCues = 8

	// cueGap keeps a cue that is asked for many times at once from piling up, in samples.
	cueGap = sound.Rate / 20

	// alertGap is how long an alert has to itself before the next one starts, in samples.
	alertGap = sound.Rate * 3 / 4
)

// Play plays a cue at once. An alert turns all else down, is never dropped, and
// waits briefly for an earlier one; asked for while it still plays, it is not repeated.
func (m *Mixer) Play(cue sound.ID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := m.newVoice(cue, 1, 0)
	if cue.IsAlert() {
		m.alert(v)
	} else if m.now >= m.notBefore[cue] {
		m.notBefore[cue] = m.now + cueGap
		m.cues = admit(m.cues, v, maxCues)
	}
}

func (m *Mixer) alert(v voice) {
	for _, other := range m.cues {
		if other.dying || !other.ducks {
			continue
		}
		if other.id == v.id {
			return
		}
		gap := alertGap
		if other.id == sound.CommanderDeath && v.id >= sound.Victory {
			gap = 2 * sound.Rate // the fanfare would be lost in the blast that earned it
		}
		v.at = min(v.at, other.at-gap)
	}
	if v.clip != nil {
		v.ducks = true
		m.cues = append(m.cues, v)
	}
}

// commanderDeath plays over the battle like an alert, but on time. Deaths within a second or two share one voice.
func (m *Mixer) commanderDeath(v voice) {
	if v.clip != nil && m.now >= m.notBefore[v.id] {
		v.ducks = true
		m.notBefore[v.id] = m.now + 3*sound.Rate/2
		m.cues = append(m.cues, v)
	}
}
