package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/maps/internal/landscape"
	"github.com/ackack-rts/ackack/maps/internal/relief"
	"github.com/ackack-rts/ackack/maps/internal/survey"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxAttempts is far more paintings than any recipe has been seen to need.
	maxAttempts = 200

	// generatedTolerance is stricter than the check's, in percent, so that a
	// small change in Tiled does not make the map fail.
	generatedTolerance = 5

	// leastBarriers is the percentage of cliffs and water that it takes to shape a battle.
	leastBarriers = 2

	// retryCells is how many cells may be painted and thrown away only for too few barriers. It
	// keeps the largest maps quick, and those have room for enough anyway.
	retryCells = 200_000

	// spotTolerance is by how many percent the seats' ways to their spots of one round may differ.
	spotTolerance = 15
)

// Generate returns the map of a recipe, the same on every platform. [Check] finds no problem with it.
func Generate(r Recipe) (*grid.Map, error) {
	_, m, err := generate(r)
	return m, err
}

// generate paints until a painting is fair, each more symmetric than the last, and returns that with its map.
func generate(r Recipe) (landscape.Painting, *grid.Map, error) {
	n, err := r.validate()
	if err != nil {
		return landscape.Painting{}, nil, err
	}
	style, seed := landscape.Styles()[n], fixed.Rand(r.Seed)
	random := fixed.Rand(seed.Next() + uint64(n))
	palette := style.Palettes[random.Below(int32(len(style.Palettes)))]
	for attempt := range int32(maxAttempts) {
		asymmetry := max(0, 100-15*attempt)
		p := style.Paint(int32(r.Players), int32(r.Size), palette, fixed.Rand(random.Next()), asymmetry)
		p.Name = r.String()
		var barriers int32
		if int(attempt+1)*r.Size*r.Size <= retryCells {
			barriers = max(leastBarriers, style.Barriers*asymmetry/100)
		}
		if m := fairMap(p, barriers); m != nil {
			return p, m, nil
		}
	}
	return landscape.Painting{}, nil, msg.Error("maps.recipe.unfair", msg.Text("Name", r.String()))
}

// fairMap returns the map of a painting, or nil if it is unfair or has too few
// barriers. It takes from both the rounds of spots and wrecks that favour a seat.
func fairMap(p landscape.Painting, barriers int32) *grid.Map {
	m := *p.Map
	m.Terrain, m.Levels = slices.Clone(m.Terrain), slices.Clone(m.Levels)
	if relief.Shape(&m, p.Ramps) != nil || m.Validate() != nil || barriersOf(&m) < barriers {
		return nil
	}
	ground := survey.New(&m)
	ways := waysFrom(ground, m.Starts)
	m.Spots = keepRounds(m.Spots, len(ways), func(round []fixed.Vec) bool { return sharedAlike(ways, round) })
	m.Wrecks = keepRounds(m.Wrecks, len(ways), func(round []grid.Wreck) bool {
		return !slices.ContainsFunc(round, func(w grid.Wreck) bool { return ways[0].To(w.Pos) == survey.Unreachable })
	})
	if len(m.Spots) < len(p.Spots)*3/4 || len(m.Wrecks) == 0 || len(check(&m, ways, generatedTolerance).Problems) > 0 {
		return nil
	}
	if !enemiesAlikeStepwise(&m, ground) {
		return nil
	}
	p.Spots, p.Wrecks = m.Spots, m.Wrecks
	return &m
}

// enemiesAlikeStepwise reports whether the map is fair also to one who counts
// ways in steps between cells, which makes some directions 8% longer than others.
func enemiesAlikeStepwise(m *grid.Map, ground *survey.Ground) bool {
	c := &checker{m: m}
	for _, ways := range waysFrom(ground.Stepwise(), m.Starts) {
		c.Starts = append(c.Starts, StartReport{ToEnemies: reached(ways, m.Starts)[1:]})
	}
	c.checkEnemies(tolerance - 1)
	return len(c.Problems) == 0
}

// barriersOf returns the percentage of a map that is cliffs and water.
func barriersOf(m *grid.Map) int32 {
	barriers := 0
	for _, t := range m.Terrain {
		if t == grid.Cliff || t == grid.Water {
			barriers++
		}
	}
	return int32(barriers * 100 / len(m.Terrain))
}

func keepRounds[T any](things []T, seats int, keep func(round []T) bool) (kept []T) {
	for round := range slices.Chunk(things, seats) {
		if keep(round) {
			kept = append(kept, round...)
		}
	}
	return kept
}

// sharedAlike reports whether each seat is nearest to one spot of a round, and all about equally near.
func sharedAlike(ways []survey.Distances, round []fixed.Vec) bool {
	own := make([]fixed.Dist, len(ways))
	for seat := range ways {
		isNearest := func(spot fixed.Vec) bool {
			d, rival := waysTo(ways, seat, spot)
			return d <= rival
		}
		i := slices.IndexFunc(round, isNearest)
		if i < 0 || slices.ContainsFunc(round[i+1:], isNearest) {
			return false
		}
		own[seat] = ways[seat].To(round[i])
	}
	least, most := slices.Min(own), slices.Max(own)
	allOrNoneNearby := (least <= nearby) == (most <= nearby)
	return most != survey.Unreachable && allOrNoneNearby && !exceeds(most-2*fixed.Cell, least, spotTolerance)
}

// The limits of a generated map.
const (
	MinPlayers = 2
	MinSize    = 96 // cells a side
	MaxSize    = 512
)

// Recipe is all that a generated map depends on.
type Recipe struct {
	Style   string // one of [Styles], or empty to let the seed choose
	Players int    // MinPlayers to [grid.MaxStarts]
	Size    int    // MinSize to MaxSize
	Seed    uint64
}

// Styles returns the kinds of map that can be generated.
func Styles() (names []string) {
	for _, style := range landscape.Styles() {
		names = append(names, style.Name)
	}
	return names
}

// SizeFor returns a size on which so many players have about the room of the built-in maps.
func SizeFor(players int) int { return fixed.Clamp(80+32*players, MinSize, MaxSize) }

// style returns the name of the recipe's style, or of that which its seed chooses.
func (r Recipe) style() string {
	if r.Style != "" {
		return fold(r.Style)
	}
	random := fixed.Rand(r.Seed)
	return Styles()[random.Below(int32(len(Styles())))]
}

// String returns the name of the recipe's map, such as "rivers-4-256-7". It says all, so [Open] takes it.
func (r Recipe) String() string {
	return fmt.Sprintf("%s-%d-%d-%d", r.style(), r.Players, r.Size, r.Seed)
}

// ParseRecipe reads the name of a generated map. Its numbers may be out of range.
func ParseRecipe(name string) (r Recipe, ok bool) {
	words := strings.Split(slug(name), "-")
	if len(words) != 4 || !slices.Contains(Styles(), words[0]) {
		return r, false
	}
	var errs [3]error
	r.Style = words[0]
	r.Players, errs[0] = strconv.Atoi(words[1])
	r.Size, errs[1] = strconv.Atoi(words[2])
	r.Seed, errs[2] = strconv.ParseUint(words[3], 10, 64)
	return r, errs == [3]error{}
}

// validate returns the place of the recipe's style among [Styles], or what is out of range.
func (r Recipe) validate() (style int, err error) {
	style, err = choose("maps.recipe.style", r.style(), Styles())
	return style, cmp.Or(err,
		inRange("maps.recipe.players", r.Players, MinPlayers, grid.MaxStarts),
		inRange("maps.recipe.size", r.Size, MinSize, MaxSize))
}

func inRange(wrong msg.Code, value, low, high int) error {
	if value < low || value > high {
		return msg.Error(wrong, msg.Int("Value", value), msg.Int("Min", low), msg.Int("Max", high))
	}
	return nil
}
