//go:build !js

package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
)

// profiled runs work, and writes its CPU profile to a file, unless the path is empty.
func profiled(path string, work func() (report, error)) (report, error) {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("the profile cannot be written: %w", err)
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r, err := work()
	pprof.StopCPUProfile()
	if closing := file.Close(); err == nil {
		err = closing
	}
	return r, err
}
