// Package assets holds the built-in rules. The art and the sound have no files: code makes them when the game starts.
package assets

import (
	_ "embed"

	"github.com/ackack-rts/ackack/sim/rules"
)

//go:embed units.toml
var rulesText string

// RulesText returns the built-in rules file, for a player to copy and change.
func RulesText() string { return rulesText }

// Rules compiles the built-in rules. Each call returns a copy of its own.
func Rules() *rules.Rules {
	r, err := rules.Parse([]byte(rulesText))
	if err != nil {
		panic("assets/units.toml has a mistake, which `go test ./assets` puts into words: " + err.Error())
	}
	return r
}
