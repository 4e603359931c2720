package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

type markerKind uint8

const (
	startMarker markerKind = iota
	massMarker
	wreckMarker
	markerKinds
)

var markerNames = []string{"start", "mass", "wreck"}

const errNoStart msg.Code = "maps.object.no_start"

// marker is an object of the file: a start, a mass spot or a wreck.
type marker struct {
	id      int32
	kind    markerKind
	pos     fixed.Vec
	seat    int // of a start, from 1; 0 if the file does not say
	unit    string
	heading fixed.Angle
	hidden  bool
}

// startGap is the least distance between starts: commanders must not overlap.
const startGap = 4 * fixed.Cell

// markers reads the object layers. As with tiles, hidden objects count only
// where none of their kind is visible.
func (r *reader) markers(layers []layer) ([]marker, error) {
	var markers []marker
	var visible [markerKinds]bool
	for _, l := range layers {
		for i := range l.Objects {
			k, ok, err := r.marker(&l.Objects[i], l)
			if err != nil {
				return nil, l.locate(msg.Wrap(err, "maps.in.object", msg.Int("Number", l.Objects[i].ID)))
			}
			if !ok {
				continue
			}
			if len(markers) == grid.MaxStarts+grid.MaxSpots+grid.MaxWrecks {
				return nil, msg.Error("maps.object.too_many",
					msg.Int("Starts", grid.MaxStarts), msg.Int("Spots", grid.MaxSpots), msg.Int("Wrecks", grid.MaxWrecks))
			}
			markers = append(markers, k)
			visible[k.kind] = visible[k.kind] || !k.hidden
		}
	}
	return slices.DeleteFunc(markers, func(k marker) bool { return k.hidden && visible[k.kind] }), nil
}

// marker returns false for a note or a decoration.
func (r *reader) marker(file *tmxObject, l layer) (k marker, ok bool, err error) {
	o, err := r.complete(file)
	if err != nil || o.note {
		return k, false, err
	}
	hidden := l.hidden || o.hidden
	class := cmp.Or(o.class, o.name)
	if !slices.Contains(markerNames, fold(class)) && (o.class == "" || hidden) {
		return k, false, nil
	}
	kind, err := choose("maps.object.class", class, markerNames)
	if err != nil {
		return k, false, err
	}
	x, y := r.inCells(pixel{o.middle.x + l.offset.x, o.middle.y + l.offset.y})
	if onMap := x >= 0 && x < float64(r.m.Width) && y >= 0 && y < float64(r.m.Height); !onMap {
		cell := fmt.Sprintf("(%.6g, %.6g)", math.Floor(x), math.Floor(y))
		return k, false, msg.Error("maps.object.off_map", msg.Text("Cell", cell))
	}
	k = marker{id: file.ID, kind: markerKind(kind), pos: r.m.Clamp(fixed.Vec{X: toDist(x), Y: toDist(y)}), hidden: hidden}
	return k, true, k.describe(&o)
}

// describe reads what only one kind of marker has.
func (k *marker) describe(o *object) (err error) {
	switch k.kind {
	case startMarker:
		if text := o.property("seat"); text != "" {
			if k.seat, err = strconv.Atoi(text); err != nil || k.seat < 1 || k.seat > grid.MaxStarts {
				return msg.Error("maps.object.seat", quoted("Value", text), msg.Int("Max", grid.MaxStarts))
			}
		}
	case massMarker:
		k.pos = grid.Footprint(k.pos, grid.SpotSize).Centre()
	case wreckMarker:
		k.unit = fold(o.property("unit"))
		if k.unit == "" {
			return msg.Error("maps.object.no_unit")
		}
		k.heading = fixed.Angle(int32(math.Round(math.Mod(o.rotation, 360) / 180 * float64(fixed.Half))))
	}
	return nil
}

func toDist(cells float64) fixed.Dist { return fixed.Dist(math.Round(cells * float64(fixed.Cell))) }

// placeMarkers puts the objects on the map. Starts go by their seats, and those
// without one follow in the order of the file.
func placeMarkers(m *grid.Map, markers []marker) error {
	var byKind [markerKinds][]marker
	for _, k := range markers {
		byKind[k.kind] = append(byKind[k.kind], k)
	}
	for _, k := range byKind[wreckMarker] {
		m.Wrecks = append(m.Wrecks, grid.Wreck{Unit: k.unit, Pos: k.pos, Heading: k.heading})
	}
	starts, spots := byKind[startMarker], byKind[massMarker]
	if len(starts) == 0 {
		return errNoStart
	}
	if len(starts) > grid.MaxStarts {
		return msg.Error("maps.object.starts", msg.Int("Found", len(starts)), msg.Int("Max", grid.MaxStarts))
	}
	const last = grid.MaxStarts + 1
	slices.SortStableFunc(starts, func(a, b marker) int { return cmp.Or(a.seat, last) - cmp.Or(b.seat, last) })
	for i, k := range starts {
		for _, other := range starts[:i] {
			if k.seat != 0 && k.seat == other.seat {
				return clash("maps.object.same_seat", other, k, msg.Int("Seat", k.seat))
			}
			if k.pos.Sub(other.pos).LenSquared() < startGap.Squared() {
				return clash("maps.object.close_starts", other, k, msg.Int("Cells", startGap/fixed.Cell))
			}
		}
		m.Starts = append(m.Starts, k.pos)
	}
	for i, k := range spots {
		for _, other := range spots[:i] {
			if grid.Footprint(k.pos, grid.SpotSize).Overlaps(grid.Footprint(other.pos, grid.SpotSize)) {
				return clash("maps.object.overlap", other, k)
			}
		}
		m.Spots = append(m.Spots, k.pos)
	}
	return nil
}

// clash is an error about two objects, at the cell of the second.
func clash(code msg.Code, first, second marker, more ...msg.Arg) error {
	at := cellArg("Cell", grid.CellAt(second.pos))
	return msg.Error(code, append(more, msg.Int("First", first.id), msg.Int("Second", second.id), at)...)
}

// stray is the tiles of one kind of marker on one tile layer, where they count for nothing.
type stray struct {
	layer *tmxLayer
	kind  markerKind
	first grid.Cell
	count int
}

func (s stray) message() msg.Message {
	codes := [markerKinds]msg.Code{"maps.stray.start", "maps.stray.mass", "maps.stray.wreck"}
	return msg.New(codes[s.kind], quoted("Layer", s.layer.Name), msg.Count(s.count), cellArg("Cell", s.first))
}

// noteStray counts a marker's tile. Layers must come one after another.
func (r *reader) noteStray(l *tmxLayer, kind markerKind, c grid.Cell) {
	for i := len(r.strays) - 1; i >= 0 && r.strays[i].layer == l; i-- {
		if r.strays[i].kind == kind {
			r.strays[i].count++
			return
		}
	}
	r.strays = append(r.strays, stray{l, kind, c, 1})
}

// explainByStray adds to an error the first stray that would explain it, if there is one.
func (r *reader) explainByStray(err error, explains func(stray) bool) error {
	if i := slices.IndexFunc(r.strays, explains); i >= 0 {
		return msg.Wrap(err, "maps.explained", msg.Part("Hint", r.strays[i].message()))
	}
	return err
}

// warnings lists what is ignored in the file: one at most for each known property, and for each stray.
func (r *reader) warnings() (all []msg.Message) {
	for _, known := range []string{"format", "name", "palette"} {
		for _, p := range r.file.Properties {
			if phrase.Misspells(fold(p.Name), known) {
				all = append(all, msg.New("maps.header.misspelt", quoted("Name", p.Name), msg.Text("Known", known)))
				break
			}
		}
	}
	for _, s := range r.strays {
		all = append(all, s.message())
	}
	return all
}

// objectTemplate is an object in a file of its own, with the tileset that it shows.
type objectTemplate struct {
	object tmxObject
	tiles  tileIndex
}

// object is an object of the file, with all that it inherits.
type object struct {
	name, class string
	middle      pixel
	rotation    float64 // degrees
	hidden      bool
	note        bool         // the author's text
	properties  []properties // its own, its template's and its tile's
}

func (o *object) property(name string) string {
	for _, ps := range o.properties {
		if value := ps.get(name); value != "" {
			return value
		}
	}
	return ""
}

// complete fills in what an object leaves to its template and its tile.
func (r *reader) complete(o *tmxObject) (object, error) {
	base, shown := &tmxObject{}, r.tiles.find(o.GID)
	if o.Template != "" {
		t, err := r.template(resolve(".", o.Template))
		if err != nil {
			return object{}, msg.Wrap(err, "maps.in.template", quoted("Name", o.Template))
		}
		base = &t.object
		if o.GID == 0 {
			shown = t.tiles.find(base.GID)
		}
	}
	inherited := func(own, base *float64) float64 { return *cmp.Or(own, base, new(float64)) }
	rotation := inherited(o.Rotation, base.Rotation)
	alignment := "topleft"
	if cmp.Or(o.GID, base.GID) != 0 {
		alignment = shown.alignment
	}
	arm := toMiddle(alignment, inherited(o.Width, base.Width), inherited(o.Height, base.Height))
	sin, cos := math.Sincos(rotation * math.Pi / 180)
	return object{
		name:       cmp.Or(o.Name, base.Name),
		class:      cmp.Or(o.Class, o.Type, base.Class, base.Type, shown.Class, shown.Type),
		middle:     pixel{o.X + arm.x*cos - arm.y*sin, o.Y + arm.x*sin + arm.y*cos},
		rotation:   rotation,
		hidden:     isFalse(cmp.Or(o.Visible, base.Visible)),
		note:       cmp.Or(o.Text, base.Text) != nil,
		properties: []properties{o.Properties, base.Properties, shown.Properties},
	}, nil
}

// toMiddle returns the way from an object's anchor, around which it turns, to its middle.
func toMiddle(alignment string, width, height float64) (arm pixel) {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	if strings.HasSuffix(alignment, "left") {
		arm.x = width / 2
	} else if strings.HasSuffix(alignment, "right") {
		arm.x = -width / 2
	}
	if strings.HasPrefix(alignment, "top") {
		arm.y = height / 2
	} else if strings.HasPrefix(alignment, "bottom") {
		arm.y = -height / 2
	}
	return arm
}

func (r *reader) template(name string) (*objectTemplate, error) {
	if t := r.templates[name]; t != nil {
		return t, nil
	}
	if !slices.Contains([]string{".tx", ".tj", ".xml", ".json"}, fold(path.Ext(name))) {
		return nil, msg.Error("maps.template.extension")
	}
	data, from, err := r.folder.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, msg.Error("maps.template.missing")
	}
	if err != nil {
		return nil, err
	}
	file, err := decode[tmxTemplate](data, "template")
	if err != nil {
		return nil, err
	}
	t := &objectTemplate{object: file.Object}
	if file.Tileset != nil {
		if t.tiles, err = r.indexTiles(from, *file.Tileset); err != nil {
			return nil, err
		}
	}
	r.templates[name] = t
	return t, nil
}
