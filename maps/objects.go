package maps

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/msg"
)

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
