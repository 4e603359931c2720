package sound

import (
	"math"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/rules"
)

func decibels(v float32) float64 { return 20 * math.Log10(float64(v)) }

// fingerprint is a coarse spectrogram: the energy in each of six octaves and four
// stretches of time, in dB below the strongest, down to 30.
func fingerprint(clip []float32) []float64 {
	var cells []float64
	for hz := 125.0; hz <= 4000; hz *= 2 {
		band := make([]float32, Rate)
		copy(band, clip)
		var f filter
		f.tune(hz, 3)
		f.run(band, true)
		ends := []float64{0, 0.05, 0.15, 0.4, 1}
		for i := range 4 {
			var energy float64
			for _, v := range band[samples(ends[i]):samples(ends[i+1])] {
				energy += float64(v * v)
			}
			cells = append(cells, 10*math.Log10(energy))
		}
	}
	strongest := slices.Max(cells)
	for i := range cells {
		cells[i] = min(strongest-cells[i], 30)
	}
	return cells
}

func (id ID) recipe() recipe {
	if id < Gun {
		return cueRecipes()[id]
	}
	return battleRecipes()[id]
}

func (id ID) bake(take int) []float32 { return id.recipe().bake(id, take) }
func (id ID) String() string          { return id.recipe().name }

func TestEveryTakeIsCleanAndAsLoudAsMeant(t *testing.T) {
	var names []string
	for id := range Count {
		if id.recipe().takes == 0 || slices.Contains(names, id.recipe().name) {
			t.Errorf("sound %d has no recipe of its own, but that of %s", id, id)
		}
		names = append(names, id.recipe().name)
		var before []float32
		for take := range id.recipe().takes {
			clip := id.bake(take)
			var sum float64
			for _, v := range clip {
				sum += float64(v)
			}
			if offset := math.Abs(sum) / float64(len(clip)); !(offset < 0.002) {
				t.Errorf("%s is off centre by %g", id, offset)
			}
			if Peak(clip) > 0.96 || Peak(clip[:1]) > 0.05 || Peak(clip[len(clip)-8:]) > 0.001 {
				t.Errorf("%s clips, or clicks at an end", id)
			}
			if got, want := decibels(loudest(clip)), id.recipe().loudness; got > want+0.1 || got < want-3 {
				t.Errorf("%s has %.1f dB, want %.1f", id, got, want)
			}
			if slices.Equal(clip, before) {
				t.Errorf("%s has equal takes", id)
			}
			before = clip
		}
	}
}

func TestLargerExplosionsAreLouderAndLonger(t *testing.T) {
	for id := SmallExplosion; id < CommanderDeath; id++ {
		small, large := id.bake(0), (id + 1).bake(0)
		if len(large) < len(small)*5/4 || loudest(large) <= loudest(small) {
			t.Errorf("%s is not clearly larger than %s", id+1, id)
		}
	}
}

func TestWeaponsDifferInTheirSpectrograms(t *testing.T) {
	var prints [][]float64
	for id := Gun; id <= Beam; id++ {
		own := fingerprint(id.bake(0))
		for other, earlier := range prints {
			var squares float64
			for i := range own {
				squares += (own[i] - earlier[i]) * (own[i] - earlier[i])
			}
			if apart := math.Sqrt(squares / float64(len(own))); apart < 4 {
				t.Errorf("%s is only %.1f dB from %s", id, apart, Gun+ID(other))
			}
		}
		prints = append(prints, own)
	}
}

func TestEachClassOfWeaponHasItsOwnVoice(t *testing.T) {
	var voices []ID
	for kind := rules.Bullet; kind <= rules.Beam; kind++ {
		voice := OfShot(&rules.Weapon{Kind: kind, Damage: 30, Reload: 10})
		if slices.Contains(voices, voice) {
			t.Errorf("weapon kind %d shares the voice %s", kind, voice)
		}
		voices = append(voices, voice)
	}
}

func TestOnlyTheCommanderDiesWithTheGreatestExplosion(t *testing.T) {
	r := assets.Rules()
	for i, u := range r.Units {
		id := rules.TypeID(i + 1)
		if got := OfDeath(r, id); (got == CommanderDeath) != (id == r.Commander) {
			t.Errorf("%s dies with %s", u.Key, got)
		}
	}
}

func TestSineIsAccurate(t *testing.T) {
	for turns := -2.0; turns < 2; turns += 0.001 {
		if got, want := float64(sin(turns)), math.Sin(2*math.Pi*turns); math.Abs(got-want) > 1.0/5000 {
			t.Fatalf("sin(%g) = %g, want %g", turns, got, want)
		}
	}
}

func TestMusicRestsAndDoesNotRepeatItselfInAnHour(t *testing.T) {
	c := composer{random: newRandom(1)}
	var sections [][]float64
	rests := 0
	for range 3600 / 50 {
		var pitches []float64
		for range sectionChords * chordSteps {
			for _, n := range c.step(nil, 0) {
				pitches = append(pitches, n.shape.pitch.from)
			}
		}
		if low, high := slices.Min(pitches), slices.Max(pitches); low < 50 || high >= hertz(a5) {
			t.Errorf("a section reaches from %.0f to %.0f Hz", low, high)
		}
		same := func(s []float64) bool { return slices.Equal(s, pitches) }
		if len(pitches) < 30 {
			rests++
		} else if c.texture != calm && slices.ContainsFunc(sections, same) {
			t.Error("a section with a tune or a broken chord was played twice")
		}
		sections = append(sections, pitches)
	}
	if rests < len(sections)/8 || rests > len(sections)/3 {
		t.Errorf("%d of %d sections are rests", rests, len(sections))
	}
}

func BenchmarkBakeAll(b *testing.B) {
	total := 0
	for b.Loop() {
		total = 0
		Bake(func(take Take) { total += len(take.Samples) })
	}
	b.ReportMetric(float64(4*total)/1e6, "MB")
}
