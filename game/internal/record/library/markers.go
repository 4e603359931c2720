//go:build !js

package library

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Neither its name nor its content tells a record that the game made here from a friend's that was copied in.
// So each that may be pruned has a marker: a small file, in a hidden folder, with the record's first bytes.
const (
	markerFolder = ".made"
	markerSuffix = ".made"
	markerSize   = 64 // enough for the time and the seat in a header
)

func (b *backend) marker(e Entry) string {
	return filepath.Join(b.root, markerFolder, string(e.Kind), e.file+markerSuffix)
}

// markMade may fail, and the record then stays for good.
func (b *backend) markMade(e Entry, first []byte) {
	if makeFolder(filepath.Dir(b.marker(e))) == nil {
		_ = os.WriteFile(b.marker(e), first[:min(len(first), markerSize)], 0o600)
	}
}

// made reports whether a file is still the one that the game made under its name.
func (b *backend) made(e Entry) bool {
	want, err := os.ReadFile(b.marker(e))
	if err != nil || len(want) == 0 {
		return false
	}
	file, err := os.Open(b.path(e))
	if err != nil {
		return false
	}
	defer file.Close()
	got := make([]byte, len(want))
	_, err = io.ReadFull(file, got)
	return err == nil && bytes.Equal(got, want)
}

// dropStaleMarkers removes those of records that are gone, so that one which the player puts back is the player's.
func (b *backend) dropStaleMarkers(kind Kind) {
	markers, _ := os.ReadDir(filepath.Join(b.root, markerFolder, string(kind))) // or there are none
	for _, marker := range markers {
		e := Entry{Kind: kind, file: strings.TrimSuffix(marker.Name(), markerSuffix)}
		if _, err := os.Lstat(b.path(e)); errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(b.marker(e)) // or it goes next time
		}
	}
}
