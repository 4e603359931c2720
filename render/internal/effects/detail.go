package effects

// Detail is how much is drawn of what only adorns a battle. Shots, beams, hits, deaths and shields always show.
type Detail uint8

// The details, falling.
const (
	High   Detail = iota
	Medium        // a third of the particles, and no tracks, dust or light on the ground
	Low           // only the particles that show a hit or a death
)

// SetDetail holds for the particles that are yet to come.
func (e *Effects) SetDetail(d Detail) { e.detail = d }

// SetCalm says whether large blasts leave the screen unshaken and without a flash.
func (e *Effects) SetCalm(calm bool) { e.calm = calm }

// budget returns the most particles that a layer takes at the detail.
func (e *Effects) budget(l layer) int {
	return l.capacity() / [...]int{High: 1, Medium: 3, Low: 4}[e.detail]
}

func (d Detail) shows(p *particle) bool {
	switch {
	case p.vital || d == High:
		return true
	case d == Medium:
		return p.layer() != trackLayer && p.layer() != floorLayer
	}
	return false
}
