//go:build !js

package main

import (
	"bytes"
	"crypto/sha256"
	"debug/macho"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The checks here are those of strict validation in Apple's Security framework. They share no code with the signer.

// contents are the files of a bundle, by their paths within its folder Contents.
type contents map[string][]byte

func contentsOf(files []file) contents {
	c := contents{}
	for _, f := range files {
		c[strings.TrimPrefix(f.name, "AckAck.app/Contents/")] = f.content
	}
	return c
}

// plist is an element of a property list.
type plist struct {
	XMLName  xml.Name
	Text     string  `xml:",chardata"`
	Children []plist `xml:",any"`
}

func parsePlist(data []byte) map[string]plist {
	var root plist
	if xml.Unmarshal(data, &root) != nil || len(root.Children) != 1 {
		return nil
	}
	return root.Children[0].dict()
}

func (p plist) dict() map[string]plist {
	entries := map[string]plist{}
	for pair := range slices.Chunk(p.Children, 2) {
		entries[pair[0].Text] = pair[1]
	}
	return entries
}

func (p plist) isTrue() bool { return p.XMLName.Local == "true" }

const (
	sealName          = "_CodeSignature/CodeResources"
	loadCodeSignature = 0x1d
)

func (c contents) verify() error {
	info := parsePlist(c["Info.plist"])
	main := "MacOS/" + info["CFBundleExecutable"].Text
	fat, err := macho.NewFatFile(bytes.NewReader(c[main]))
	if err != nil {
		return err
	}
	for _, slice := range fat.Arches {
		program := c[main][slice.Offset:][:slice.Size]
		if err := c.verifyProgram(slice.File, program, info["CFBundleIdentifier"].Text); err != nil {
			return fmt.Errorf("%v: %w", slice.Cpu, err)
		}
	}
	return c.verifyResources(main)
}

// codeDirectory is the start of one, as xnu's cs_blobs.h has it.
type codeDirectory struct {
	Magic, Length, Version, Flags, HashOffset, IdentOffset, SpecialSlots, CodeSlots, CodeLimit uint32
	HashSize, HashType, Platform, PageBits                                                     uint8
	_                                                                                          [24]byte
	ExecSegBase, ExecSegLimit, ExecSegFlags                                                    uint64
}

// blobsOf returns the parts of a program's signature by their slots, and where that begins.
func blobsOf(f *macho.File, program []byte) (blobs map[uint32][]byte, start uint32, err error) {
	const superBlob = 0xfade0cc0
	little, big := binary.LittleEndian.Uint32, binary.BigEndian.Uint32
	i := slices.IndexFunc(f.Loads, func(l macho.Load) bool { return little(l.Raw()) == loadCodeSignature })
	if i < 0 {
		return nil, 0, errors.New("it is not signed")
	}
	start, size, last := little(f.Loads[i].Raw()[8:]), little(f.Loads[i].Raw()[12:]), f.Segment("__LINKEDIT")
	if end := len(program); int(start+size) != end || int(last.Offset+last.Filesz) != end || last.Memsz < last.Filesz {
		return nil, 0, errors.New("the signature is not the end of the file and of its last segment")
	}
	signature := program[start:]
	if start%16 != 0 || big(signature) != superBlob || big(signature[4:]) > size {
		return nil, 0, errors.New("the signature is malformed")
	}
	blobs = map[uint32][]byte{}
	for entry := range slices.Chunk(signature[12:][:8*big(signature[8:])], 8) {
		blob := signature[big(entry[4:]):big(signature[4:])]
		blobs[big(entry)] = blob[:big(blob[4:])]
	}
	return blobs, start, nil
}

func (c contents) verifyProgram(f *macho.File, program []byte, id string) error {
	const magic, adHoc, bySHA256, mainBinary = 0xfade0c02, 2, 2, 1
	blobs, start, err := blobsOf(f, program)
	if err != nil {
		return err
	}
	var d codeDirectory
	must(binary.Decode(blobs[0], binary.BigEndian, &d))
	code, pages := f.Segment("__TEXT"), slices.Collect(slices.Chunk(program[:start], 1<<d.PageBits))
	name, _, _ := bytes.Cut(blobs[0][d.IdentOffset:], []byte{0})
	switch {
	case d.Magic != magic || d.Flags != adHoc || d.HashType != bySHA256 || d.HashSize != sha256.Size || string(name) != id:
		return fmt.Errorf("it is not signed ad hoc as %s: %q, %+v", id, name, d)
	case d.CodeLimit != start || int(d.CodeSlots) != len(pages) || d.SpecialSlots != 3:
		return fmt.Errorf("the signature does not cover all: %+v", d)
	case d.ExecSegBase != code.Offset || d.ExecSegLimit != code.Filesz || d.ExecSegFlags != mainBinary:
		return fmt.Errorf("it is no main program: %+v", d)
	}
	// The slots -3 to -1 come before the pages'.
	for i, hashed := range append([][]byte{c[sealName], blobs[2], c["Info.plist"]}, pages...) {
		if sum := sha256.Sum256(hashed); !bytes.HasPrefix(blobs[0][int(d.HashOffset)+(i-3)*sha256.Size:], sum[:]) {
			return fmt.Errorf("slot %d has another hash", i-3)
		}
	}
	return nil
}

func (c contents) verifyResources(main string) error {
	seal := parsePlist(c[sealName])
	rules, sealed := seal["rules2"].dict(), seal["files2"].dict()
	if len(seal["rules"].Children) == 0 || len(seal["files"].Children) == 0 || !rules["^.*"].isTrue() {
		return errors.New("the seal is incomplete")
	}
	mayOmit := []string{`^(.*/)?\.DS_Store$`, `^Info\.plist$`, `^PkgInfo$`, `^Resources/.*\.lproj/locversion.plist$`}
	for pattern, rule := range rules {
		if rule.dict()["omit"].isTrue() && !slices.Contains(mayOmit, pattern) {
			return fmt.Errorf("the rule %s is weak", pattern)
		}
	}
	for name, content := range c {
		rule := heaviestRule(rules, name)
		if name == main || name == sealName || rule["omit"].isTrue() {
			continue
		}
		sum := sha256.Sum256(content)
		if rule["nested"].isTrue() || sealed[name].dict()["hash2"].Text != base64.StdEncoding.EncodeToString(sum[:]) {
			return fmt.Errorf("%s is added or changed", name)
		}
		delete(sealed, name)
	}
	if len(sealed) > 0 {
		return fmt.Errorf("%d resources are missing", len(sealed))
	}
	return nil
}

func heaviestRule(rules map[string]plist, name string) (best map[string]plist) {
	most := -1.0
	for pattern, rule := range rules {
		weight, _ := strconv.ParseFloat(rule.dict()["weight"].Text, 64) // one without is the lightest
		if weight > most && regexp.MustCompile(pattern).MatchString(name) {
			best, most = rule.dict(), weight
		}
	}
	return best
}

// macPrograms returns what Go's linker makes for each processor. It signs the one for arm64 alone.
func macPrograms(t *testing.T) (programs [][]byte) {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o600))
	for _, processor := range []string{"amd64", "arm64"} {
		cmd := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", processor, "main.go")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOOS=darwin", "GOARCH="+processor, "CGO_ENABLED=0")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		programs = append(programs, must(os.ReadFile(filepath.Join(dir, processor))))
	}
	return programs
}

func TestTheBundleIsSignedAndSealed(t *testing.T) {
	programs, licences := macPrograms(t), []file{{name: "Q&A.txt", content: []byte("text")}}
	signed := contentsOf(must(bundle(programs, licences)))
	if err := signed.verify(); err != nil {
		t.Fatal(err)
	}
	if !maps.EqualFunc(signed, contentsOf(must(bundle(programs, licences))), bytes.Equal) {
		t.Error("signing again gives other bytes")
	}
	for i, slice := range must(macho.NewFatFile(bytes.NewReader(signed["MacOS/ackack"]))).Arches {
		requireSameProgram(t, must(macho.NewFile(bytes.NewReader(programs[i]))), slice.File)
	}

	for name, spoil := range map[string]func(contents){
		"only the linker's signature": func(c contents) { c["MacOS/ackack"] = must(universal(programs[1:])) },
		"a changed program": func(c contents) {
			c["MacOS/ackack"] = bytes.ReplaceAll(c["MacOS/ackack"], []byte("panic"), []byte("peace"))
		},
		"a changed property list": func(c contents) { c["Info.plist"] = append(slices.Clone(c["Info.plist"]), '\n') },
		"a changed resource":      func(c contents) { c["Resources/Q&A.txt"] = nil },
		"an added resource":       func(c contents) { c["Resources/more"] = nil },
		"a missing resource":      func(c contents) { delete(c, "Resources/AckAck.icns") },
		"no seal":                 func(c contents) { delete(c, sealName) },
	} {
		spoilt := maps.Clone(signed)
		spoil(spoilt)
		if spoilt.verify() == nil {
			t.Errorf("a bundle with %s passes", name)
		}
	}
}

// requireSameProgram allows changes to the signature, and to the size of the segment that holds it.
func requireSameProgram(t *testing.T, linked, signed *macho.File) {
	for i, load := range linked.Loads {
		segment, _ := load.(*macho.Segment)
		isSignature := binary.LittleEndian.Uint32(load.Raw()) == loadCodeSignature
		mayChange := isSignature || segment != nil && segment.Name == "__LINKEDIT"
		if !mayChange && !bytes.Equal(load.Raw(), signed.Loads[i].Raw()) {
			t.Errorf("%v: load command %d has changed", linked.Cpu, i)
		}
	}
	for i, section := range linked.Sections {
		if section.Offset > 0 && !bytes.Equal(must(section.Data()), must(signed.Sections[i].Data())) {
			t.Errorf("%v: the section %s has changed", linked.Cpu, section.Name)
		}
	}
	if !slices.Equal(must(linked.ImportedSymbols()), must(signed.ImportedSymbols())) {
		t.Errorf("%v: the imports have changed", linked.Cpu)
	}
}
