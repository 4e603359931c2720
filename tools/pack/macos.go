//go:build !js

package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"slices"
)

func macFiles(w *workshop) ([]file, error) {
	platforms := []platform{{"darwin", "amd64"}, {"darwin", "arm64"}}
	var programs [][]byte
	for _, p := range platforms {
		program, err := w.compile(p, ".")
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	program, err := universal(programs)
	if err != nil {
		return nil, err
	}
	papers, err := w.papers(platforms...)
	readme := []file{{name: "README.txt", content: text("readme-macos.txt")}}
	return slices.Concat(readme, papers, bundle(program, papers)), err
}

// bundle has the papers too, since people keep nothing else of the folder.
func bundle(program []byte, papers []file) []file {
	return under("AckAck.app/Contents", append(under("Resources", papers),
		file{name: "Info.plist", content: text("Info.plist")},
		file{name: "MacOS/ackack", content: program, executable: true},
		file{name: "Resources/AckAck.icns", content: icns()},
	))
}

// universal joins programs for different processors into one file: a table, then each
// unchanged. So the one for arm64 keeps the linker's signature, without which it could not run.
func universal(programs [][]byte) ([]byte, error) {
	const (
		pageBits = 14
		page     = 1 << pageBits
	)
	table := []uint32{macho.MagicFat, uint32(len(programs))}
	out := make([]byte, page)
	for _, program := range programs {
		f, err := macho.NewFile(bytes.NewReader(program))
		if err != nil {
			return nil, err
		}
		out = append(out, make([]byte, -len(out)&(page-1))...)
		table = append(table, uint32(f.Cpu), f.SubCpu, uint32(len(out)), uint32(len(program)), pageBits)
		out = append(out, program...)
	}
	_, err := binary.Encode(out, binary.BigEndian, table)
	return out, err
}
