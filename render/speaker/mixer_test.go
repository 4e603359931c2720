package speaker

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	roster = sync.OnceValue(assets.Rules)
	clips  = sync.OnceValue(func() [sound.Count][][]float32 {
		m := NewMixer(0)
		sound.Bake(m.Load)
		return m.clips
	})

	// overhead sees from x = 80 to 120.
	overhead = Listener{Centre: camera.Place{X: 100, Y: 100}, Width: 40}
)

// effectsOnly returns a baked mixer at full volume, without music.
func effectsOnly() *Mixer {
	m := NewMixer(1)
	m.clips = clips()
	m.SetVolumes(Volumes{Master: 1, Effects: 1})
	mix(m, 0.1)
	return m
}

func mix(m *Mixer, seconds float64) []float32 {
	out := make([]float32, 2*int(seconds*sound.Rate))
	m.Mix(out)
	return out
}

// level returns the RMS in dB of every stride-th sample.
func level(samples []float32, stride int) float64 {
	var power float64
	for i := 0; i < len(samples); i += stride {
		power += float64(samples[i] * samples[i])
	}
	return 10 * math.Log10(power*float64(stride)/float64(len(samples))+1e-20)
}

func event(kind view.EventKind, unit string, x float64) view.Event {
	p := camera.Place{X: x, Y: 100}.Vec()
	return view.Event{Kind: kind, Type: roster().Find(unit), Pos: fixed.Vec3{X: p.X, Y: p.Y}}
}

func hear(l Listener, events ...view.Event) []float32 {
	m := effectsOnly()
	m.Hear(&view.Frame{Events: events}, roster(), l)
	return mix(m, 1)
}

// uproar is worse than any battle: a thousand events of every sort in one tick, all on screen.
func uproar(random *rand.Rand) *view.Frame {
	f := &view.Frame{}
	for range 1000 {
		e := event(view.Fired+view.EventKind(random.IntN(7)), "", 80+40*random.Float64())
		e.Type, e.Struck = rules.TypeID(2+random.IntN(len(roster().Units)-1)), view.Struck(random.IntN(5))
		if e.Kind <= view.Hit && !roster().Type(e.Type).Armed() {
			e.Type = roster().Find("tank")
		}
		f.Events = append(f.Events, e)
	}
	return f
}

func TestSoundComesFromItsSide(t *testing.T) {
	for x, want := range map[float64]float64{82: 1, 100: 0, 118: -1} {
		out := hear(overhead, event(view.Fired, "tank", x))
		if lead := level(out, 2) - level(out[1:], 2); math.Round(max(-1, min(lead/8, 1))) != want {
			t.Errorf("at x = %g the left leads by %.1f dB", x, lead)
		}
	}
}

func TestSoundFadesWithDistanceAndZoom(t *testing.T) {
	shot := func(x, width float64) float64 {
		return level(hear(Listener{overhead.Centre, width}, event(view.Fired, "tank", x)), 1)
	}
	centre, edge, beyond, far, high := shot(100, 40), shot(120, 40), shot(150, 40), shot(200, 40), shot(100, 400)
	if edge >= centre || edge < centre-8 || beyond > centre-12 || far > -150 || high > centre-8 || high < centre-20 {
		t.Errorf("got %.0f dB at the centre, %.0f at the edge, %.0f beyond, %.0f far off and %.0f zoomed out",
			centre, edge, beyond, far, high)
	}
}

func TestAListenerHearsWhatTheViewShows(t *testing.T) {
	got := ListenerOf(camera.View{Corner: camera.Place{X: 80, Y: 90}, Scale: 32, Width: 1280, Height: 640})
	if got != overhead {
		t.Errorf("got %+v, want %+v", got, overhead)
	}
	for _, l := range []Listener{{}, ListenerOf(camera.View{})} { // a window without a size
		if out := hear(l, event(view.Fired, "tank", 0), event(view.Died, "commander", 0)); math.IsNaN(level(out, 1)) {
			t.Errorf("%+v spoils the output", l)
		}
	}
}

func TestAHundredGunsAreLouderThanOneButTakeOneVoice(t *testing.T) {
	shot := event(view.Fired, "raider", 100)
	volley := slices.Repeat([]view.Event{shot}, 100)
	if more := level(hear(overhead, volley...), 1) - level(hear(overhead, shot), 1); more < 4 || more > 8 {
		t.Errorf("a hundred are %.1f dB louder", more)
	}
	m := effectsOnly()
	m.Hear(&view.Frame{Events: volley}, roster(), overhead)
	if len(m.battle) != 1 {
		t.Errorf("they take %d voices", len(m.battle))
	}
}

func TestExplosionsDoNotCrowdOutGuns(t *testing.T) {
	m := effectsOnly()
	f := &view.Frame{Events: []view.Event{
		event(view.Died, "reactor", 85), event(view.Died, "reactor", 100), event(view.Died, "reactor", 115),
	}}
	for range 30 {
		m.Hear(f, roster(), overhead)
		mix(m, 0.1)
	}
	m.Hear(&view.Frame{Events: []view.Event{event(view.Fired, "raider", 100)}}, roster(), overhead)
	if !slices.ContainsFunc(m.battle, func(v voice) bool { return v.id == sound.Gun }) {
		t.Errorf("the gun is not among the %d voices", len(m.battle))
	}
}

func TestACommandersDeathIsHeardAnywhere(t *testing.T) {
	if got := level(hear(overhead, event(view.Died, "commander", 900)), 1); got < -22 {
		t.Errorf("got %.0f dB", got)
	}
}

func TestWorkHumsEvenlyAndStopsWithTheFrames(t *testing.T) {
	m := effectsOnly()
	f := &view.Frame{Units: []view.Unit{{Type: roster().Commander, Flags: view.Building, Pos: overhead.Centre.Vec()}}}
	var out []float32
	for range 60 {
		m.Hear(f, roster(), overhead)
		out = append(out, mix(m, 0.1)...)
	}
	for part := range slices.Chunk(out[2*sound.Rate:], sound.Rate/2) {
		if got := level(part, 1); math.Abs(got-level(out, 1)) > 4 || got < -45 {
			t.Errorf("a quarter second has %.1f dB, and the whole %.1f", got, level(out, 1))
		}
	}
	mix(m, 2)
	if level(mix(m, 0.1), 1) > -80 {
		t.Error("the hum goes on in a pause")
	}
}

func TestTheWorstUproarNeverClipsAndKeepsToTheVoiceLimit(t *testing.T) {
	m, random := effectsOnly(), rand.New(rand.NewPCG(1, 2))
	m.SetVolumes(Volumes{1, 1, 1})
	for tick := range 40 {
		f := uproar(random)
		f.Events = append(f.Events, event(view.Died, "commander", 100))
		m.Hear(f, roster(), overhead)
		for cue := range sound.Gun {
			m.Play(cue)
		}
		out := mix(m, 0.1)
		if peak := max(slices.Max(out), -slices.Min(out)); !(peak <= outputCeiling+1e-4) || len(m.battle) > maxBattleVoices {
			t.Fatalf("tick %d peaks at %g with %d voices", tick, peak, len(m.battle))
		}
	}
}

func TestNothingPilesUpWithoutADevice(t *testing.T) {
	m, random := effectsOnly(), rand.New(rand.NewPCG(1, 2))
	for tick := range 300 {
		m.Hear(uproar(random), roster(), overhead)
		for cue := range sound.Gun {
			m.Play(cue)
		}
		if tick == 5 {
			mix(m, 0.1) // the device goes away while voices play
		}
		if tick%3 == 0 {
			m.Hush()
		}
	}
	if len(m.battle) > 2*maxBattleVoices || len(m.cues) > 2*maxCues+4 {
		t.Errorf("%d voices and %d cues wait", len(m.battle), len(m.cues))
	}
}

func TestAnAlertDucksTheBattleAndLetsItBack(t *testing.T) {
	levels := func(alert bool) (during, after float64) {
		m, random := effectsOnly(), rand.New(rand.NewPCG(1, 2))
		m.clips[sound.UnderAttack] = [][]float32{make([]float32, sound.Rate)} // silent, to hear what is under it
		var out [][]float32
		for tick := range 35 {
			m.Hear(uproar(random), roster(), overhead)
			if tick == 5 && alert {
				m.Play(sound.UnderAttack)
			}
			out = append(out, mix(m, 0.1))
		}
		return level(slices.Concat(out[6:14]...), 1), level(slices.Concat(out[30:]...), 1)
	}
	during, after := levels(true)
	wantDuring, wantAfter := levels(false)
	if during > wantDuring-11 || after < wantAfter-1 {
		t.Errorf("the battle changes by %.1f dB under the alert, and by %.1f after it", during-wantDuring, after-wantAfter)
	}
}

func TestAlertsTakeTurnsAndAreNeverDropped(t *testing.T) {
	m := effectsOnly()
	for range 3 {
		for cue := range sound.Gun {
			m.Play(cue)
		}
	}
	var starts []int
	for _, v := range m.cues {
		if v.id.IsAlert() {
			starts = append(starts, -v.at)
		}
	}
	if want := []int{0, alertGap, 2 * alertGap, 3 * alertGap, 4 * alertGap}; !slices.Equal(starts, want) {
		t.Errorf("the alerts start at %v, want %v", starts, want)
	}
}

func TestACueSoundsWithinTenMilliseconds(t *testing.T) {
	m := effectsOnly()
	m.Play(sound.Click)
	if out := mix(m, 0.01); slices.Max(out) < 0.02 {
		t.Errorf("it has reached only %g", slices.Max(out))
	}
}

func TestEachVolumeSilencesItsOwn(t *testing.T) {
	heard := func(v Volumes, play func(*Mixer)) bool {
		m := effectsOnly()
		m.SetVolumes(v)
		mix(m, 0.2)
		play(m)
		return level(mix(m, 1), 1) > -70
	}
	nothing := func(*Mixer) {}
	alert := func(m *Mixer) { m.Play(sound.UnderAttack) }
	effects := func(m *Mixer) {
		m.Play(sound.Placed)
		m.Hear(&view.Frame{Events: []view.Event{
			event(view.Died, "tank", 100), event(view.Died, "commander", 100),
		}}, roster(), overhead)
	}
	for name, right := range map[string]bool{
		"music plays":              heard(Volumes{1, 0, 1}, nothing),
		"music stops":              !heard(Volumes{1, 1, 0}, nothing),
		"effects play":             heard(Volumes{1, 1, 0}, effects),
		"effects stop":             !heard(Volumes{1, 0, 0}, effects),
		"alerts outlast effects":   heard(Volumes{1, 0, 0}, alert),
		"master stops all":         !heard(Volumes{0, 1, 1}, alert),
		"nonsense is no volume":    !heard(Volumes{-1, math.NaN(), 7}, effects),
		"hushing ends the effects": !heard(Volumes{1, 1, 0}, func(m *Mixer) { effects(m); alert(m); m.Hush(); mix(m, 0.5) }),
	} {
		if !right {
			t.Errorf("not so: %s", name)
		}
	}
}

func TestWhatWasMissedWhileTheDeviceStoodIsNotPlayedLate(t *testing.T) {
	for pause, heard := range map[time.Duration]bool{staleAfter / 2: true, time.Minute: false} {
		s := &stream{mixer: effectsOnly(), lastRead: time.Now().Add(-pause)}
		s.mixer.Play(sound.UnderAttack)
		if _, err := s.Read(make([]byte, frameBytes)); err != nil {
			t.Fatal(err)
		}
		if got := level(mix(s.mixer, 0.5), 1) > -90; got != heard {
			t.Errorf("after a pause of %v the alert is heard: %v", pause, got)
		}
	}
}

func TestMusicIsQuiet(t *testing.T) {
	out := mix(NewMixer(3), 20)
	if got := level(out, 1); got < -38 || got > -28 || slices.Max(out) > 0.2 {
		t.Errorf("got %.1f dB and a peak of %.2f", got, slices.Max(out))
	}
}

func TestTheLimiterLeavesQuietSoundAlone(t *testing.T) {
	l := newLimiter(0.5, 1)
	var quiet, loud, silence block
	quiet[0][9], loud[1][0] = 0.4, -4
	got := []block{quiet, silence, loud, silence}
	for i := range got {
		l.run(&got[i])
	}
	if got[1] != quiet || got[3][1][0] != -0.5 {
		t.Errorf("0.4 became %g, and a sudden -4 became %g", got[1][0][9], got[3][1][0])
	}
}

func TestTheEchoDiesAwayInItsTime(t *testing.T) {
	e := newReverb(1, 1)
	var tail []float32
	for i := range 2 * sound.Rate / blockFrames {
		var b block
		if i == 0 {
			b[0] = [blockFrames]float32(slices.Repeat([]float32{1}, blockFrames))
		}
		e.add(&b, &b, 1)
		tail = append(tail, b[1][:]...)
	}
	const fifth = sound.Rate / 5
	if fall := level(tail[fifth:][:fifth], 1) - level(tail[6*fifth:][:fifth], 1); fall < 55 || fall > 65 {
		t.Errorf("it falls by %.0f dB in a second, want 60", fall)
	}
}

func TestTheStreamIsTheSameHoweverItIsRead(t *testing.T) {
	want := mix(NewMixer(1), 0.2)
	s := &stream{mixer: NewMixer(1)}
	var data []byte
	for size := frameBytes; len(data) < 4*len(want); size = size*3%5003 + frameBytes {
		p := make([]byte, size)
		n, _ := s.Read(p)
		data = append(data, p[:n]...)
	}
	got := make([]float32, len(want))
	if _, err := binary.Decode(data, binary.LittleEndian, got); err != nil || !slices.Equal(got, want) {
		t.Errorf("the samples differ: %v", err)
	}
}

// BenchmarkSecondOfUproar hears and mixes one second, with music.
func BenchmarkSecondOfUproar(b *testing.B) {
	m, f := effectsOnly(), uproar(rand.New(rand.NewPCG(1, 2)))
	m.SetVolumes(NewMixer(0).volumes)
	out := make([]float32, 2*tickSamples)
	b.ReportAllocs()
	for b.Loop() {
		for range fixed.Second {
			m.Hear(f, roster(), overhead)
			m.Mix(out)
		}
	}
}

func BenchmarkSecondOfMusic(b *testing.B) {
	m, out := NewMixer(1), make([]float32, 2*sound.Rate)
	for b.Loop() {
		m.Mix(out)
	}
}
