package maps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/maps/internal/landscape"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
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
	style, err = choose("the style", r.style(), Styles()...)
	switch {
	case err != nil:
	case r.Players < MinPlayers || r.Players > grid.MaxStarts:
		err = fmt.Errorf("a generated map is for %d to %d players, not %d", MinPlayers, grid.MaxStarts, r.Players)
	case r.Size < MinSize || r.Size > MaxSize:
		err = fmt.Errorf("a generated map has %d to %d cells a side, not %d", MinSize, MaxSize, r.Size)
	}
	return style, err
}
