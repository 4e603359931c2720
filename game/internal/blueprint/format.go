package blueprint

import (
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// Version is that of the format that this game writes.
	Version = 1
	// MaxFileSize is in bytes. The largest blueprint fits it in UTF-16 too.
	MaxFileSize = 128 << 10

	maxKeys = 64 // in a table
	maxUnit = 40 // bytes in a unit's key
	maxSize = 8  // of a building, as in a rules file
)

// ErrNewer is the cause of a file's refusal if a later version of the game has made it.
const ErrNewer msg.Code = "blueprint_file.newer"

// The words of the file. They must never change.
var (
	doorNames = []string{
		grid.AnySide: "any", grid.South: "south", grid.West: "west", grid.North: "north", grid.East: "east",
	}
	roleNames = []string{
		NoRole: "none", Extractor: "extractor", LandFactory: "land_factory", AirFactory: "air_factory",
		Defence: "defence", AntiAir: "anti_air", Shield: "shield", Radar: "radar", Energy: "energy", Storage: "storage",
	}
)

// Encode returns the blueprint's file.
func (b *Blueprint) Encode() ([]byte, error) {
	type row struct {
		Unit string   `toml:"unit"`
		At   [2]int32 `toml:"at"`
		Size int32    `toml:"size"`
		Role string   `toml:"role"`
		Door string   `toml:"door,omitempty"`
	}
	file := struct {
		Version   int    `toml:"version"`
		Name      string `toml:"name"`
		Buildings []row  `toml:"buildings,inline,multiline"`
	}{Version: Version, Name: b.Name}
	for _, one := range b.Buildings {
		r := row{Unit: one.Unit, At: [2]int32{one.Corner.X, one.Corner.Y}, Size: one.Size, Role: roleNames[one.Role]}
		if one.Door != grid.AnySide {
			r.Door = doorNames[one.Door]
		}
		file.Buildings = append(file.Buildings, r)
	}
	return toml.Marshal(file)
}

// Parse reads a file, however an editor has saved it. An error names the line of the first mistake.
func Parse(data []byte) (Blueprint, error) {
	doc, mistake := datafile.Read(data[:min(len(data), MaxFileSize)], datafile.Format{
		MaxKeys: maxKeys, MaxList: MaxBuildings,
	})
	// A later format may break every other rule of this one.
	if n := doc.Root.Child("version"); n != nil {
		if version, _ := strconv.Atoi(n.Text); version > Version {
			return Blueprint{}, msg.Error(ErrNewer, msg.Int("Format", version), msg.Int("Newest", Version))
		}
	}
	if len(data) > MaxFileSize {
		return Blueprint{}, msg.Error("store.oversize", msg.Int("Kilobytes", MaxFileSize>>10))
	}
	if mistake != nil {
		return Blueprint{}, mistake.Err()
	}
	b := readBlueprint(doc.Top())
	if doc.First != nil {
		return Blueprint{}, doc.First.Err()
	}
	return b, nil
}

func readBlueprint(top *datafile.Table) (b Blueprint) {
	const key = "buildings"
	defer top.Close()
	top.Version(datafile.MustHave, Version)
	top.Text("name", datafile.MayHave, &b.Name)
	b.Name = CleanName(b.Name)
	list := top.Take(key, datafile.MustHave)
	if !top.Is(key, list, "blueprint_file.not_buildings", datafile.List, datafile.Tables) {
		return b
	}
	if len(list.Children) == 0 {
		top.Fail(list, key, "blueprint_file.no_buildings")
	}
	for _, entry := range list.Children {
		if !top.Is(key, entry, "blueprint_file.not_buildings", datafile.Keys) {
			break
		}
		building := readBuilding(top.Open(key, entry))
		covered := func(other Building) bool { return other.site().Overlaps(building.site()) }
		if i := slices.IndexFunc(b.Buildings, covered); i >= 0 {
			top.Fail(entry, key, "blueprint_file.overlap", msg.Int("Line", top.Open(key, list.Children[i]).Place("at").Line))
		}
		b.Buildings = append(b.Buildings, building)
	}
	return b
}

func readBuilding(t *datafile.Table) (b Building) {
	defer t.Close()
	whole := func(key string, n *datafile.Node, low, high datafile.Decimal) int32 {
		value, _ := t.Number(key, n, datafile.Range{Low: low * datafile.One, High: high * datafile.One, Step: datafile.One})
		return int32(value / datafile.One)
	}
	t.Text("unit", datafile.MustHave, &b.Unit)
	if b.Unit == "" || len(b.Unit) > maxUnit || CleanName(b.Unit) != b.Unit {
		t.Fail(nil, "unit", "datafile.not_unit_key")
	}
	switch at := t.Take("at", datafile.MustHave); {
	case at == nil:
	case at.Kind != datafile.List || len(at.Children) != 2:
		t.Fail(at, "at", "blueprint_file.not_place")
	default:
		b.Corner.X = whole("at", at.Children[0], -grid.MaxDrawnSide, grid.MaxDrawnSide)
		b.Corner.Y = whole("at", at.Children[1], -grid.MaxDrawnSide, grid.MaxDrawnSide)
	}
	b.Size = whole("size", t.Take("size", datafile.MustHave), 1, maxSize)
	b.Role = Role(t.Choice("role", t.Take("role", datafile.MayHave), roleNames...))
	b.Door = grid.Side(t.Choice("door", t.Take("door", datafile.MayHave), doorNames...))
	return b
}
