package store

import (
	"errors"
	"slices"
	"strings"
)

// Graphics is how richly a battle is drawn.
type Graphics string

// The levels of graphics.
const (
	High   Graphics = "high"
	Medium Graphics = "medium"
	Low    Graphics = "low"
)

// tidy takes a level in any letter case.
func (g *Graphics) tidy() error {
	if *g = Graphics(strings.ToLower(strings.TrimSpace(string(*g)))); !slices.Contains([]Graphics{High, Medium, Low}, *g) {
		return errors.New(`graphics must be "high", "medium" or "low"`)
	}
	return nil
}
