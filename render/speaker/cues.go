package speaker

import (
	"github.com/ackack-rts/ackack/assets/sound"
)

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
	if v.ducks = true; v.clip != nil {
		m.cues = append(m.cues, v)
	}
}

// commanderDeath plays over the battle like an alert, but on time. Deaths within a second or two share one voice.
func (m *Mixer) commanderDeath(v voice) {
	if v.ducks = true; v.clip != nil && m.now >= m.notBefore[v.id] {
		m.notBefore[v.id] = m.now + 3*sound.Rate/2
		m.cues = append(m.cues, v)
	}
}
