package speaker

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/ackack-rts/ackack/assets/sound"
)

const (
	// frameBytes is two channels of float32.
	frameBytes = 8
	// staleAfter is the pause of the device after which what was asked for meanwhile is not played.
	staleAfter = 2 * time.Second
)

// Open returns a mixer that plays on the sound device for as long as the program
// runs. Call it once. It returns at once and cannot fail: bake runs on a goroutine
// of its own, and without a device, or once it has gone, the mixer is not
// heard. In a browser the device opens on the first click or key.
func Open(bake func(yield func(sound.Take))) *Mixer {
	m := NewMixer(rand.Uint32())
	if runtime.GOOS == "linux" && !linuxHasSound() {
		return m
	}
	go bake(m.Load)
	go m.playOnDevice()
	return m
}

// linuxHasSound looks for a sound card or server. Asked for a device where there
// is neither, the ALSA library fills the terminal with complaints.
func linuxHasSound() bool {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}
	run := os.Getenv("XDG_RUNTIME_DIR")
	return os.Getenv("PULSE_SERVER") != "" || exists("/dev/snd") ||
		exists(filepath.Join(run, "pulse", "native")) || exists(filepath.Join(run, "pipewire-0"))
}

func (m *Mixer) playOnDevice() {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE,
		BufferSize: deviceBuffer, ApplicationName: "AckAck",
	})
	if err != nil {
		return
	}
	<-ready
	if device.Err() != nil {
		return
	}
	keepAwake(device)
	player := device.NewPlayer(&stream{mixer: m})
	// The device may take all of its buffer at once, so a little more than that must be ready.
	player.SetBufferSize((int(deviceBuffer*sound.Rate/time.Second) + 2*blockFrames) * frameBytes)
	player.Play()
	// Watching the player also keeps it alive: oto closes one that is collected.
	for device.Err() == nil && player.Err() == nil {
		time.Sleep(time.Second)
	}
}

// stream is a mixer's output as the bytes that oto reads.
type stream struct {
	mixer    *Mixer
	lastRead time.Time
	samples  [2 * 2 * blockFrames]float32
}

// Read gives little at a time, because whatever is mixed ahead delays the next click.
func (s *stream) Read(p []byte) (int, error) {
	if time.Since(s.lastRead) > staleAfter {
		s.mixer.Hush()
	}
	s.lastRead = time.Now()
	samples := s.samples[:min(len(s.samples), len(p)/frameBytes*2)]
	s.mixer.Mix(samples)
	for i, v := range samples {
		binary.LittleEndian.PutUint32(p[4*i:], math.Float32bits(v))
	}
	return 4 * len(samples), nil
}
