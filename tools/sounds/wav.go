package main

import (
	"encoding/binary"
	"math"
	"os"

	"github.com/ackack-rts/ackack/assets/sound"
)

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
