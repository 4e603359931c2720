//go:build !js

package main

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"slices"
)

const bundleID = "io.github.ackack-rts.ackack"

func macFiles(b *builder) ([]file, error) {
	platforms := []platform{{"darwin", "amd64"}, {"darwin", "arm64"}}
	var programs [][]byte
	for _, p := range platforms {
		program, err := b.compile(p, ".")
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	licences, err := b.licences(platforms...)
	if err != nil {
		return nil, err
	}
	app, err := bundle(programs, licences)
	readme := []file{{name: "README.txt", content: text("readme-macos.txt")}}
	return slices.Concat(readme, licences, app), err
}

// bundle signs the programs, and seals all else. It has the licences too, since people keep nothing else of the folder.
func bundle(programs [][]byte, licences []file) ([]file, error) {
	resources := under("Resources", slices.Concat([]file{{name: "AckAck.icns", content: icns()}}, licences))
	info := bytes.ReplaceAll(text("Info.plist"), []byte("@ID@"), []byte(bundleID))
	seal := sealResources(resources)
	var signed [][]byte
	for _, program := range programs {
		program, err := signAdHoc(program, info, seal)
		if err != nil {
			return nil, fmt.Errorf("cannot sign: %w", err)
		}
		signed = append(signed, program)
	}
	program, err := universal(signed)
	return under("AckAck.app/Contents", append(resources,
		file{name: "Info.plist", content: info},
		file{name: "MacOS/ackack", content: program, executable: true},
		file{name: "_CodeSignature/CodeResources", content: seal},
	)), err
}

// universal joins programs for different processors into one file: a table, then each unchanged, so with its signature.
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
