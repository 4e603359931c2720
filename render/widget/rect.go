package widget

// Point is a place in the window, in points from its top left corner.
type Point struct{ X, Y float64 }

// Rect is an area of the window, in points. Screens are laid out by cutting strips off one.
type Rect struct{ X, Y, W, H float64 }

// Right returns the x of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Middle returns the centre.
func (r Rect) Middle() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X < r.Right() && p.Y >= r.Y && p.Y < r.Bottom()
}

// Inset returns r with x taken off the left and right, and y off the top and bottom.
func (r Rect) Inset(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Moved returns r shifted by x and y.
func (r Rect) Moved(x, y float64) Rect { return Rect{r.X + x, r.Y + y, r.W, r.H} }

// Centred returns a rectangle of the given size with the same centre.
func (r Rect) Centred(w, h float64) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// Fitted returns the largest rectangle of the proportions w:h in the centre of r.
func (r Rect) Fitted(w, h float64) Rect {
	scale := min(r.W/w, r.H/h)
	return r.Centred(w*scale, h*scale)
}

// CutTop takes a strip of height h off the top and returns it. A further gap is dropped.
func (r *Rect) CutTop(h, gap float64) Rect {
	strip := Rect{r.X, r.Y, r.W, h}
	r.Y, r.H = r.Y+h+gap, r.H-h-gap
	return strip
}

// CutBottom is [Rect.CutTop] for the bottom.
func (r *Rect) CutBottom(h, gap float64) Rect {
	strip := Rect{r.X, r.Bottom() - h, r.W, h}
	r.H -= h + gap
	return strip
}

// CutLeft is [Rect.CutTop] for the left side.
func (r *Rect) CutLeft(w, gap float64) Rect {
	strip := Rect{r.X, r.Y, w, r.H}
	r.X, r.W = r.X+w+gap, r.W-w-gap
	return strip
}

// CutRight is [Rect.CutTop] for the right side.
func (r *Rect) CutRight(w, gap float64) Rect {
	strip := Rect{r.Right() - w, r.Y, w, r.H}
	r.W -= w + gap
	return strip
}

// Cell returns the i-th cell, in reading order, of a grid that fills r.
func (r Rect) Cell(i, columns, rows int, gap float64) Rect {
	w, h := (r.W+gap)/float64(columns), (r.H+gap)/float64(rows)
	return Rect{r.X + float64(i%columns)*w, r.Y + float64(i/columns)*h, w - gap, h - gap}
}

// Around returns the square of the given side whose centre is p.
func (p Point) Around(side float64) Rect { return Rect{p.X - side/2, p.Y - side/2, side, side} }
