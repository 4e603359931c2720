package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// brush spreads the amounts of many units over a field. It first adds up those
// in each sector, so that a crowd costs no more than one unit at its middle.
type brush struct {
	blots []blot // by sector
	wet   []sectorID
}

// blot holds sums that are weighted by amount.
type blot struct{ amount, x, y, radius int64 }

func (b *brush) add(l *land, p fixed.Vec, radius fixed.Dist, amount int32) {
	if b.blots == nil {
		b.blots = make([]blot, l.sectors())
	}
	if amount <= 0 {
		return
	}
	s, n := l.sectorAt(p), int64(amount)
	was := &b.blots[s]
	if was.amount == 0 {
		b.wet = append(b.wet, s)
	}
	*was = blot{was.amount + n, was.x + n*int64(p.X), was.y + n*int64(p.Y), was.radius + n*int64(radius)}
}

// paint adds all that the brush holds to a field, and leaves it clean.
func (b *brush) paint(l *land, field []int32) {
	for _, s := range b.wet {
		sum := b.blots[s]
		middle := fixed.Vec{X: fixed.Dist(sum.x / sum.amount), Y: fixed.Dist(sum.y / sum.amount)}
		l.spread(field, middle, fixed.Dist(sum.radius/sum.amount), int32(sum.amount))
		b.blots[s] = blot{}
	}
	b.wet = b.wet[:0]
}

// spread adds amount to each sector whose middle is within about radius of p.
func (l *land) spread(field []int32, p fixed.Vec, radius fixed.Dist, amount int32) {
	const side = sectorSide * fixed.Cell
	radius = max(radius, side*3/4)
	west, east := max(p.X-radius+side/2, 0)/side, min((p.X+radius-side/2)/side, fixed.Dist(l.columns-1))
	for y := max(p.Y-radius+side/2, 0) / side; y <= min((p.Y+radius-side/2)/side, fixed.Dist(l.rows-1)); y++ {
		down := int64(y*side + side/2 - p.Y)
		room, row := int64(radius)*int64(radius)-down*down, field[int32(y)*l.columns:]
		for x := west; x <= east && room >= 0; x++ {
			if across := int64(x*side + side/2 - p.X); across*across <= room {
				row[x] += amount
			}
		}
	}
}
