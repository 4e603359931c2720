package sound

// Music is an endless, quiet piece, composed as it is played. It never loops.
type Music struct {
	composer composer
	notes    []note
	wait     int // samples until the composer's next step
}

// NewMusic starts a piece. The same seed gives the same one.
func NewMusic(seed uint32) *Music {
	return &Music{composer: composer{random: newRandom(seed)}}
}

// Add mixes the next stretch into two channels of equal length, of a few
// milliseconds. With tension, from 0 to 1, a pulse comes up under it.
func (m *Music) Add(left, right []float32, tension float32) {
	if m.wait -= len(left); m.wait <= 0 {
		m.wait += samples(stepSeconds)
		m.notes = m.composer.step(m.notes, tension)
	}
	sounding := m.notes[:0]
	for _, n := range m.notes {
		if n.add(left, right); n.age < n.shape.length() {
			sounding = append(sounding, n)
		}
	}
	m.notes = sounding
}

// note is a sine, bent by a second one. The bend follows the envelope, so a
// note is brightest when it is loudest, as on real instruments.
type note struct {
	shape       layer
	left, right float32
	age         float64
	phase       phase
	level       float32
}

// newNote places a note between the left at -1 and the right at 1.
func newNote(shape layer, hz float64, pan float32) note {
	shape.pitch = steady(hz)
	angle := float64(pan+1) / 8
	return note{shape: shape, left: shape.gain * sin(angle+0.25), right: shape.gain * sin(angle)}
}

func (n *note) add(left, right []float32) {
	n.age += float64(len(left)) / Rate
	rise := (float32(n.shape.envelope(n.age)) - n.level) / float32(len(left))
	p, level, step := n.phase, n.level, phaseOf(n.shape.pitch.from/Rate)
	bend, ratio := float32(n.shape.bend), phase(n.shape.ratio) // the music's ratios are whole
	for i := range left {
		p += step
		level += rise
		v := level * p.bent(bend*level*(p*ratio).sin())
		left[i] += v * n.left
		right[i] += v * n.right
	}
	n.phase, n.level = p, level
}
