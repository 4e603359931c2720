// Sounds writes the game's sound to WAV files, to listen to and to look at: each
// sound by itself, some minutes of music, and a simulated battle with an alert.
//
//	go run ./tools/sounds -out DIR
package main

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	musicSeconds  = 300
	battleSeconds = 40
)

func main() {
	out := flag.String("out", "", "the folder to write to")
	flag.Parse()
	if *out == "" {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out); err != nil {
		fmt.Fprintln(os.Stderr, "sounds:", lang.Error(err))
		os.Exit(1)
	}
}

func run(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	var first [sound.Count]sound.Take
	sound.Bake(func(take sound.Take) {
		if first[take.ID].Samples == nil {
			first[take.ID] = take
		}
	})
	for _, take := range first {
		if err := writeWAV(filepath.Join(dir, take.Name+".wav"), 1, take.Samples); err != nil {
			return err
		}
	}
	music := make([]float32, 2*musicSeconds*sound.Rate)
	speaker.NewMixer(1).Mix(music)
	if err := writeWAV(filepath.Join(dir, "music.wav"), 2, music); err != nil {
		return err
	}
	battle, err := recordBattle(battleSeconds)
	if err != nil {
		return err
	}
	fmt.Printf("%d units, %d shots: %v\n", battleUnits, battle.shots, measure(battle.samples))
	return writeWAV(filepath.Join(dir, "battle.wav"), 2, battle.samples)
}

// writeWAV saves interleaved samples as 16-bit PCM.
func writeWAV(path string, channels int, samples []float32) error {
	const headerBytes, pcm, bits = 44, 1, 16
	le := binary.LittleEndian
	size := 2 * len(samples)
	b := make([]byte, 0, headerBytes+size)
	b = le.AppendUint32(append(b, "RIFF"...), uint32(headerBytes-8+size))
	b = le.AppendUint32(append(b, "WAVEfmt "...), 16)
	b = le.AppendUint16(le.AppendUint16(b, pcm), uint16(channels))
	b = le.AppendUint32(le.AppendUint32(b, sound.Rate), uint32(2*channels*sound.Rate))
	b = le.AppendUint16(le.AppendUint16(b, uint16(2*channels)), bits)
	b = le.AppendUint32(append(b, "data"...), uint32(size))
	for _, v := range samples {
		b = le.AppendUint16(b, uint16(int16(math.Round(float64(v)*math.MaxInt16))))
	}
	return os.WriteFile(path, b, 0o644)
}

const (
	battleUnits = 1000
	fieldSide   = 128 // cells
	rankLength  = 32  // units

	// alertSecond is when the alert sounds: the armies have met, and few have died.
	alertSecond = 7
)

type recording struct {
	samples []float32
	shots   int
}

// recordBattle listens from close above the front, with every volume at its highest.
func recordBattle(seconds int) (recording, error) {
	r := assets.Rules()
	game, err := newBattle(r)
	if err != nil {
		return recording{}, err
	}
	mixer := speaker.NewMixer(1)
	sound.Bake(mixer.Load)
	mixer.SetVolumes(speaker.Volumes{Master: 1, Effects: 1, Music: 1})
	listener := speaker.Listener{Centre: camera.Place{X: fieldSide / 2, Y: fieldSide / 2}, Width: 40}

	const tickSamples = 2 * sound.Rate / int(fixed.Second)
	rec := recording{samples: make([]float32, 2*sound.Rate*seconds)}
	var frame view.Frame
	for tick := range seconds * int(fixed.Second) {
		game.Step()
		game.World.Frame(view.Everyone, &frame)
		for _, e := range frame.Events {
			if e.Kind == view.Fired {
				rec.shots++
			}
		}
		mixer.Hear(&frame, r, listener)
		if tick == alertSecond*int(fixed.Second) {
			mixer.Play(sound.UnderAttack)
		}
		mixer.Mix(rec.samples[tick*tickSamples:][:tickSamples])
	}
	return rec, nil
}

// newBattle lines up two mixed armies, with orders to advance.
func newBattle(r *rules.Rules) (*play.Game, error) {
	field := grid.New(fieldSide, fieldSide)
	field.Starts = []fixed.Vec{fromMiddle(8-fieldSide/2, 0), fromMiddle(fieldSide/2-8, 0)}
	world, err := sim.New(r, field, sim.Setup{Seed: 1, Teams: []order.Team{1, 2}, Empty: true})
	if err != nil {
		return nil, err
	}
	army := armedUnits(r)
	game := &play.Game{World: world}
	for seat, side := range []float64{-1, 1} {
		advance := order.Command{Kind: order.AttackMove, Pos: field.Starts[1-seat]}
		for i := range battleUnits / 2 {
			at := fromMiddle(side*(10+1.6*float64(i/rankLength)), 1.6*float64(i%rankLength-rankLength/2))
			id, err := world.Place(order.Seat(seat), army[i%len(army)], at, fixed.Half*fixed.Angle(seat))
			if err != nil {
				return nil, err
			}
			advance.Units = append(advance.Units, id)
		}
		game.Give(order.Seat(seat), advance)
	}
	return game, nil
}

func fromMiddle(x, y float64) fixed.Vec {
	return camera.Place{X: fieldSide/2 + x, Y: fieldSide/2 + y}.Vec()
}

// armedUnits lists every armed unit that a factory builds, the lower tiers more often.
func armedUnits(r *rules.Rules) []rules.TypeID {
	var army []rules.TypeID
	for _, factory := range r.Units {
		for _, id := range factory.Builds {
			if factory.IsFactory() && r.Type(id).Armed() {
				army = append(army, id)
			}
		}
	}
	return army
}

// measures describe a recorded battle, in dB.
type measures struct {
	peak   float64 // against full scale
	battle float64 // RMS of the two seconds before the alert, against full scale

	// The ear picks out a tone against the noise near its own pitch. These compare the
	// alert with the battle just before it: over all pitches, and around the alert's.
	alertOverall, alertInBand float64
}

func (m measures) String() string {
	return fmt.Sprintf("peak %.1f dB, battle %.1f dB; the alert is %+.1f dB overall and %+.1f dB in its band",
		m.peak, m.battle, m.alertOverall, m.alertInBand)
}

func measure(stereo []float32) measures {
	const second = 2 * sound.Rate
	before, during := stereo[(alertSecond-2)*second:alertSecond*second], stereo[alertSecond*second:][:second*7/10]
	return measures{
		peak:         20 * math.Log10(float64(sound.Peak(stereo))),
		battle:       level(before),
		alertOverall: level(during) - level(before),
		alertInBand:  level(alertBand(during)) - level(alertBand(before)),
	}
}

func level(samples []float32) float64 {
	var power float64
	for _, v := range samples {
		power += float64(v * v)
	}
	return 10 * math.Log10(power/float64(len(samples)))
}

// alertBand returns what the left channel holds of the octave around 1 kHz.
func alertBand(stereo []float32) []float32 {
	const step, damping = 2 * math.Pi * 1000 / sound.Rate, 0.7
	var low, band float32
	out := make([]float32, len(stereo)/2)
	for i := range out {
		low += step * band
		band += step * (stereo[2*i] - low - damping*band)
		out[i] = band
	}
	return out
}
