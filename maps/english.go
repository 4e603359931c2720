package maps

import (
	"io/fs"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Find is [Lookup] with its warnings in English.
func Find(nameOrPath, dir string) (*grid.Map, []string, error) {
	return inEnglish(Lookup(nameOrPath, dir))
}

// OpenFS is [ReadFS] with its warnings in English.
func OpenFS(files fs.FS, name string) (*grid.Map, []string, error) {
	return inEnglish(ReadFS(files, name))
}

func inEnglish(m *grid.Map, warnings []msg.Message, err error) (_ *grid.Map, words []string, _ error) {
	for _, warning := range warnings {
		words = append(words, msg.Words(warning))
	}
	return m, words, err
}

// String gives the problem with its cell.
func (p Problem) String() string {
	return msg.Words(Problem{Cell: p.Cell, Message: msg.Literal(p.Text)}.WithCell())
}
