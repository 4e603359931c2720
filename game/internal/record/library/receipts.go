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
// So each that may be pruned has a receipt: a small file, in a hidden folder, with the record's first bytes.
const (
	receiptFolder = ".made"
	receiptSuffix = ".made"
	receiptSize   = 64 // enough for the time and the seat in a header
)

func (s *shelves) receipt(e Entry) string {
	return filepath.Join(s.root, receiptFolder, string(e.Kind), e.file+receiptSuffix)
}

// markMade may fail, and the record then stays for good.
func (s *shelves) markMade(e Entry, first []byte) {
	if makeFolder(filepath.Dir(s.receipt(e))) == nil {
		_ = os.WriteFile(s.receipt(e), first[:min(len(first), receiptSize)], 0o600)
	}
}

// made reports whether a file is still the one that the game made under its name.
func (s *shelves) made(e Entry) bool {
	want, err := os.ReadFile(s.receipt(e))
	if err != nil || len(want) == 0 {
		return false
	}
	file, err := os.Open(s.path(e))
	if err != nil {
		return false
	}
	defer file.Close()
	got := make([]byte, len(want))
	_, err = io.ReadFull(file, got)
	return err == nil && bytes.Equal(got, want)
}

// sweep removes the receipts of records that are gone, so that one which the player puts back is the player's.
func (s *shelves) sweep(kind Kind) {
	receipts, _ := os.ReadDir(filepath.Join(s.root, receiptFolder, string(kind))) // or there are none
	for _, receipt := range receipts {
		e := Entry{Kind: kind, file: strings.TrimSuffix(receipt.Name(), receiptSuffix)}
		if _, err := os.Lstat(s.path(e)); errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(s.receipt(e)) // or it goes next time
		}
	}
}
