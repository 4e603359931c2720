// Package framebench is `bench frame`: it stages a battle, shows it in the game's own scene, and reads the meters.
//
// It times all that the window does for a frame, up to Ebitengine's queue of
// commands. The graphics driver's work is left out, because on a machine without
// a graphics card that is the processor painting pixels.
package framebench

import (
	"image"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

// Meter measures frames that are drawn on its canvas. It works only inside a running game.
type Meter struct {
	Canvas *ebiten.Image
	probe  *ebiten.Image
	stats  runtime.MemStats
}

// NewMeter returns a meter with a canvas of so many pixels.
func NewMeter(width, height int) *Meter {
	own := &ebiten.NewImageOptions{Unmanaged: true}
	canvas := ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), own)
	return &Meter{Canvas: canvas, probe: ebiten.NewImageWithOptions(image.Rect(0, 0, 1, 1), own)}
}

// Measure returns the processor time and the allocations of the whole process during a frame.
func (m *Meter) Measure(frame func()) (cpu time.Duration, allocations int) {
	// Reading a pixel that depends on the canvas waits until the driver has finished all that came before.
	m.probe.DrawImage(m.Canvas, nil)
	m.probe.At(0, 0)
	runtime.ReadMemStats(&m.stats)
	mallocs, began := m.stats.Mallocs, cputime.Used()
	frame()
	cpu = cputime.Used() - began
	runtime.ReadMemStats(&m.stats)
	return cpu, int(m.stats.Mallocs - mallocs)
}

// Memory returns what the process holds once its garbage is collected.
func (m *Meter) Memory() figures.Memory {
	runtime.GC()
	runtime.ReadMemStats(&m.stats)
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	return figures.Memory{Heap: int64(m.stats.HeapAlloc), Textures: info.TotalGPUImageMemoryUsageInBytes}
}
