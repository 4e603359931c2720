package effects

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	buildColour   = light(0.25, 1, 0.7)
	reclaimColour = light(1, 0.68, 0.2)
)

// job is a builder at work.
type job struct {
	from, to vec
	site     fixed.Vec
	reach    float32 // how far around its target the beam plays
	phase    float32
	reclaims bool
}

func (e *Effects) work(u *view.Unit) {
	from, to := vecOf(u.Pos), vecOf(u.WorkAt)
	from = from.add(to.sub(from).unit().times(0.7 * e.bodies[u.Type].radius))
	e.jobs = append(e.jobs, job{from: from, to: to, site: u.WorkAt, phase: float32(u.ID.Slot()%97) * 0.37, reclaims: u.Flags&view.Reclaiming != 0})
}

// sparkAtWork fits each job to what it builds, now that all sites are known.
func (e *Effects) sparkAtWork() {
	for i := range e.jobs {
		j := &e.jobs[i]
		j.reach = f32.AtLeast(0.7*e.sites[j.site], 0.35)
		if !j.reclaims && e.detailed(j.to) {
			when := e.start + e.dice.Between(0, tick)
			e.sparks(j.tip(when, int(e.dice.Between(0, 2))), vec{}, when, 0.55, 2, light(0.7, 1, 0.8))
		}
	}
	clear(e.sites)
}

// tip returns where one of a job's two beams ends at a moment.
func (j *job) tip(now float32, strand int) vec {
	t := now + j.phase + 3.3*float32(strand)
	return j.to.add(vec{f32.Wobble(t * 0.83), f32.Wobble(t*0.57 + 0.25)}.times(j.reach))
}

func (c *canvas) drawJobs(jobs []job) {
	for i := range jobs {
		j := &jobs[i]
		if !c.shows(j.from, 10) {
			continue
		}
		colour := buildColour
		if j.reclaims {
			colour = reclaimColour
		}
		if c.far() > 0.2 {
			c.line(shapes.Band, j.from, j.to, 1.2*c.dot, colour.Times(0.5), 0)
			continue
		}
		c.band(end{j.from, 0.1, colour.Times(0.3)}, end{j.to, 1.3 * j.reach, colour.Times(0.03)})
		c.glow(j.from, 0.3, colour.Times(0.8), 0.7)
		for strand := range 2 {
			tip := j.tip(c.now, strand)
			c.line(shapes.Band, j.from, tip, f32.AtLeast(0.06, 1.2*c.dot), colour.Times(0.65), 0.3)
			c.glow(tip, 0.36+0.07*f32.Wobble(c.now*13+float32(strand)/2), colour.Times(0.7), 0.9)
			// Matter runs out along the beam, or back.
			for mote := range 3 {
				run := c.now*1.4 + j.phase + (float32(mote)+float32(strand)/2)/3
				run -= float32(int(run))
				if j.reclaims {
					run = 1 - run
				}
				c.glow(j.from.mix(tip, run), 0.12, colour, 0.6)
			}
		}
	}
}
