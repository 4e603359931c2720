package render

import "github.com/ackack-rts/ackack/render/internal/effects"

// Detail is how much is drawn of what only adorns a battle.
type Detail = effects.Detail

// The details. At the lowest, water stands still too.
const (
	High   = effects.High
	Medium = effects.Medium
	Low    = effects.Low
)

// Quality is what a player chooses of the picture. The zero value shows everything.
type Quality struct {
	Detail Detail
	Calm   bool // large blasts neither shake the screen nor flash it
}

// SetQuality may be called at any time.
func (b *Battlefield) SetQuality(q Quality) {
	b.effects.SetDetail(q.Detail)
	b.effects.SetCalm(q.Calm)
	b.ground.SetStill(q.Detail == Low)
}
