package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/photo"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// sheet is a moment of a late 4v4 in the viewer, from five zooms. Somebody
// who has not seen its truth should be able to tell that from the pictures.
type sheet struct {
	palette  grid.Palette
	favoured order.Team // has more income
	victim   order.Seat // whose commander is raided
}

// favour is per cent more income.
const favour = 30

// sheetSubjects has a match of its own for each palette, so that one answer does not give away the next.
func sheetSubjects() (all []subject) {
	const raidAt = 14 * minute
	for i, s := range []sheet{{grid.Volcanic, 1, 2}, {grid.Ice, 0, 1}, {grid.Desert, 0, 5}, {grid.Temperate, 1, 7}} {
		all = append(all, subject{
			name: string(rune('a' + i)), field: "caldera", seed: uint64(4 + i), bonus: 100, sheet: &s,
			cues: cues{raidAt: (*director).raidCommander},
			from: raidAt + 3*fixed.Second, until: raidAt + 20*fixed.Second, judge: commanderAtBay,
		})
	}
	return all
}

// asSheet has the zooms at which units have all their parts, are one sprite, are icons, and are a crowd, and the map.
func asSheet(shot photo.Shot) photo.Shot {
	shot.Width, shot.Height = 1600, 900
	shot.Viewer = true
	shot.Zoom, shot.FurtherZooms = 28, []float64{13, 10, 6, 0}
	return shot
}

// raidCommander wounds the victim's commander, and sends an enemy's army at it from the middle of the map.
func (d *director) raidCommander() {
	d.World.Frame(d.sheet.victim, &d.seen)
	for _, u := range d.seen.Units {
		if u.Owner != d.sheet.victim || u.Type != d.rules.Commander {
			continue
		}
		d.World.SetHealth(u.ID, u.Health*2/3)
		d.seat, d.origin = (u.Owner+order.MaxSeats/2)%order.MaxSeats, u.Pos
		way := d.ground.Size().Scale(1, 2).Sub(u.Pos).WithLen(13 * fixed.Cell)
		army := []troop{{"tank", 14, 0}, {"heavy_tank", 8, 2}, {"skirmisher", 6, 4}, {"flak", 2, 5}, {"gunship", 5, 6}}
		d.advance(army, camera.PlaceOf(way), camera.PlaceOf(way.Scale(-1, 1)), 14)
	}
}

// commanderAtBay looks for a commander in danger, in the thick of a fight.
func commanderAtBay(m *moment) (best take) {
	for seat := range m.Players {
		c := m.watch.Of(order.Seat(seat))
		if score := float64(1+c.Enemies) * c.Health * float64(1+len(m.Shots)); c.InDanger() && c.Hit && score > best.score {
			best = take{score: score, look: c.Pos}
		}
	}
	return best
}

func saveSheet(out string, shot photo.Shot, pictures []*image.RGBA) error {
	for i, picture := range pictures {
		var data bytes.Buffer
		if err := png.Encode(&data, picture); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, fmt.Sprint(shot.Name, i+1, ".png")), data.Bytes(), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// force is some fighters.
type force struct {
	count int
	mass  rules.Amount
}

// truthOf says who is where, who leads, and how each commander stands.
func truthOf(shot photo.Shot) string {
	r, f := assets.Rules(), shot.Frames[len(shot.Frames)-1]
	var watch danger.Watch
	for _, past := range shot.Frames {
		watch.Observe(r, past)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s1 to %[1]s5: %d units at %d s; the close views look at the %s\n",
		shot.Name, len(f.Units), f.Tick/fixed.Second, regions[regionOf(shot.Map, shot.Look)])
	var armies, incomes [2]rules.Amount
	for i, player := range f.Players {
		seat := order.Seat(i)
		fmt.Fprintf(&text, "  seat %d, team %d: %s; fighters:", seat+1, player.Team+1, standing(shot.Map, watch.Of(seat)))
		for region, force := range forcesOf(r, shot.Map, f, seat) {
			armies[player.Team] += force.mass
			if force.count >= 5 {
				fmt.Fprintf(&text, " %d %s", force.count, regions[region])
			}
		}
		incomes[player.Team] += player.Economy.Income.Mass * rules.Amount(fixed.Second)
		text.WriteString("\n")
	}
	for team, hue := range []string{"blues", "reds"} {
		fmt.Fprintf(&text, "  team %d (%s): an army of %d mass, and %d mass a second\n",
			team+1, hue, armies[team]/rules.Whole, incomes[team]/rules.Whole)
	}
	return text.String()
}

func standing(m *grid.Map, c danger.Commander) string {
	if !c.Shown {
		return "no commander"
	}
	state := "safe"
	if c.InDanger() {
		state = "IN DANGER"
	}
	return fmt.Sprintf("commander %s at %.0f%% in the %s", state, 100*c.Health, regions[regionOf(m, c.Pos)])
}

func forcesOf(r *rules.Rules, m *grid.Map, f *view.Frame, seat order.Seat) (byRegion [len(regions)]force) {
	for _, u := range f.Units {
		kind := r.Type(u.Type)
		if u.Owner == seat && u.Built == view.Full && kind.Armed() && !kind.IsBuilding() && u.Type != r.Commander {
			here := &byRegion[regionOf(m, u.Pos)]
			here.count++
			here.mass += kind.Cost.Mass
		}
	}
	return byRegion
}

var regions = [...]string{
	"north-west", "north", "north-east", "west", "middle", "east", "south-west", "south", "south-east",
}

func regionOf(m *grid.Map, pos fixed.Vec) int {
	at := camera.PlaceOf(m.Clamp(pos))
	return min(int(3*at.Y/float64(m.Height)), 2)*3 + min(int(3*at.X/float64(m.Width)), 2)
}
