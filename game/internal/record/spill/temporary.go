package spill

import (
	"errors"
	"os"
)

// createTemporary returns a file that goes when it is closed. Where an open file
// can lose its name, which is all but Windows, not even a crash leaves it behind.
func createTemporary(dir string) (file, error) {
	f, err := os.CreateTemp(dir, "ackack-spill-")
	if err != nil {
		return nil, err
	}
	if os.Remove(f.Name()) == nil {
		return f, nil
	}
	return named{f}, nil
}

// named is a temporary file that still has its name.
type named struct{ *os.File }

func (n named) Close() error { return errors.Join(n.File.Close(), os.Remove(n.Name())) }
