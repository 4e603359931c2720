// Package build tells which source the program was made from.
package build

import "runtime/debug"

// Commit is what the Go toolchain noted of the clone. "go run" notes nothing.
func Commit() string {
	revision, state := "unknown", ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			switch {
			case s.Key == "vcs.revision":
				revision = s.Value[:min(12, len(s.Value))]
			case s.Key == "vcs.modified" && s.Value == "true":
				state = "+changes"
			}
		}
	}
	return revision + state
}
