package maps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/maps/internal/landscape"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
