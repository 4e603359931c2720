package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/sound"
)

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
		peak:         20 * math.Log10(float64(max(slices.Max(stereo), -slices.Min(stereo)))),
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
