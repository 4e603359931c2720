package sound

// Music is an endless, quiet piece, composed as it is played. It never loops.
type Music struct {
	composer composer
	notes    []note
	wait     int // samples until the composer's next step
}

// NewMusic starts a piece. The same seed gives the same one.
func NewMusic(seed uint32) *Music { return &Music{composer: composer{random: newRandom(seed)}} }

// Add mixes the next stretch into two channels of equal length, of a few
// milliseconds. With tension, from 0 to 1, a pulse comes up under it.
func (m *Music) Add(left, right []float32, tension float32) {
	m.wait -= len(left)
	if m.wait <= 0 {
		m.wait += samples(stepSeconds)
		m.notes = m.composer.step(m.notes, tension)
	}
	sounding := m.notes[:0]
	for _, n := range m.notes {
		n.add(left, right)
		if n.age < n.shape.length() {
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

// The piece moves in eighth notes at 76 beats a minute. A chord lasts two bars,
// and a section is a progression of four chords, played twice.
const (
	stepSeconds   = 60.0 / 76 / 2
	chordSteps    = 16
	sectionChords = 8
)

// texture is which instruments play in a section. Changing it, and resting, keeps the ear from tiring.
type texture uint8

const (
	calm      texture = iota // chords alone
	flowing                  // with a broken chord
	singing                  // with a tune
	full                     // with both
	breathing                // a bass note and a few bells, then silence
)

// rest is a step of a pattern on which nothing starts.
const rest = -100

// composer decides which notes start on each step. Pitches are degrees of the
// D minor scale, with 0 at the D below middle C.
type composer struct {
	random   random
	steps    int
	texture  texture
	chords   [4]int
	tune     [chordSteps]int // against the chord's root
	arpeggio [8]int
}

func degreeHertz(degree int) float64 {
	const octavesBelow = 4 // keeps the division away from negative numbers
	degree += 7 * octavesBelow
	return hertz(d3 + 12*(degree/7-octavesBelow) + [7]int{0, 2, 3, 5, 7, 8, 10}[degree%7])
}

// step appends the notes that start now.
func (c *composer) step(notes []note, tension float32) []note {
	beat, chord := c.steps%chordSteps, c.steps/chordSteps%sectionChords
	if beat == 0 && chord == 0 {
		c.planSection()
	}
	c.steps++
	root := c.chords[chord%len(c.chords)]
	if beat == 0 {
		notes = c.harmony(notes, root, chord)
	}
	if degree := c.arpeggio[beat%len(c.arpeggio)]; degree != rest && (c.texture == flowing || c.texture == full) {
		pluck := layer{gain: 0.06 + 0.015*c.random.signed(), ratio: 1, bend: 0.22, attack: 0.012, decay: 1.3}
		notes = append(notes, newNote(pluck, degreeHertz(7+root+degree), 0.6*c.random.signed()))
	}
	// The tune calls over one chord, and leaves the next to ring. It stays below the alerts' notes.
	calls := (c.texture == singing || c.texture == full) && (chord%2 == 0 || beat == 0)
	sings := calls || c.texture == breathing && chord%4 == 1
	if degree := c.tune[beat]; degree != rest && sings {
		bell := layer{gain: 0.095 + 0.02*c.random.signed(), ratio: 3, bend: 0.07, attack: 0.012, decay: 3}
		notes = append(notes, newNote(bell, degreeHertz(7+inKey(root+degree)), 0.3*c.random.signed()))
	}
	if tension > 0.05 {
		accent := [8]float32{1, 0.4, 0.5, 0.9, 0.4, 0.5, 0.9, 0.5}[beat%8]
		pulse := layer{gain: 0.26 * tension * accent, ratio: 1, bend: 0.45 * float64(accent), attack: 0.008, decay: 0.4}
		notes = append(notes, newNote(pulse, degreeHertz(root-7), 0))
	}
	return notes
}

// inKey moves a held note off the sixth degree, which grates against the fifth in most of the chords.
func inKey(degree int) int {
	if (degree+7)%7 == 5 {
		return degree + 1
	}
	return degree
}

func (c *composer) harmony(notes []note, root, chord int) []note {
	const seconds = chordSteps * stepSeconds
	if c.texture == breathing && chord%4 >= 2 {
		return notes
	}
	// The bass is gone before the next one comes: low notes a step apart would throb.
	bass := layer{gain: 0.07, ratio: 1, bend: 0.16}.swelling(0.12*seconds, 0.5*seconds, 0.4*seconds)
	notes = append(notes, newNote(bass, degreeHertz(root-7), 0))
	if c.texture == breathing {
		return notes
	}
	for _, degree := range []int{0, 2, 4} {
		// Folding the chord into one octave makes the voices move by small steps.
		hz := degreeHertz(3 + (root+degree+11)%7)
		pad := layer{gain: 0.04, ratio: 1, bend: 0.2}.swelling(0.25*seconds, 0.6*seconds, 0.4*seconds)
		pad.flutter, pad.depth = 0.1+0.2*c.random.unit(), 0.3
		notes = append(notes, newNote(pad, hz*0.998, -0.7), newNote(pad, hz*1.002, 0.7))
	}
	return notes
}

func (c *composer) planSection() {
	progressions := [...][4]int{
		{0, -2, 2, -1}, {0, 2, -1, 3}, {0, -1, -2, -1}, {-2, -1, 0, 0},
		{0, 3, -2, -3}, {3, 0, -2, -1}, {0, -3, -2, 2}, {-2, 2, 3, 0},
	}
	c.chords = progressions[c.random.below(len(progressions))]
	next := [...][3]texture{
		calm:      {flowing, singing, singing},
		flowing:   {full, full, singing},
		singing:   {full, flowing, breathing},
		full:      {breathing, breathing, calm},
		breathing: {calm, flowing, singing},
	}
	c.texture = next[c.texture][c.random.below(3)]

	// The tune wanders by steps, and is on a note of the chord on the strong beats.
	degree := 2 * c.random.below(3)
	for beat := range c.tune {
		c.tune[beat] = rest
		if chance := [4]float64{0.8, 0.1, 0.45, 0.3}[beat%4]; beat == 0 || beat <= 12 && c.random.unit() < chance {
			degree = min(max(degree+[4]int{-2, -1, 1, 2}[c.random.below(4)], 0), 5)
			if beat%4 == 0 {
				degree &^= 1
			}
			c.tune[beat] = degree
		}
	}
	for beat := range c.arpeggio {
		c.arpeggio[beat] = rest
		if beat == 0 || c.random.unit() < 0.65 {
			c.arpeggio[beat] = [4]int{0, 4, 7, 2}[(beat+c.random.below(2))%4]
		}
	}
}
