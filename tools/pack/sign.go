//go:build !js

package main

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/pkg/codesign"
	"github.com/blacktop/go-macho/pkg/codesign/types"
)

// sealResources returns a bundle's CodeResources: the hash of each resource, under the rules that Apple's codesign
// gives every app. The list "files" is for old systems, and a seal without it is refused by new ones too.
func sealResources(resources []file) []byte {
	var files, files2 strings.Builder
	encode := base64.StdEncoding.EncodeToString
	for _, f := range resources {
		name, short, long := html.EscapeString(f.name), sha1.Sum(f.content), sha256.Sum256(f.content)
		fmt.Fprintf(&files, "\t\t<key>%s</key><data>%s</data>\n", name, encode(short[:]))
		fmt.Fprintf(&files2, "\t\t<key>%s</key><dict><key>hash2</key><data>%s</data></dict>\n", name, encode(long[:]))
	}
	lists := strings.NewReplacer("@FILES@", files.String(), "@FILES2@", files2.String())
	return []byte(lists.Replace(string(text("CodeResources.plist"))))
}

// signAdHoc signs a program for one processor as the main one of a bundle, with no certificate. The
// linker's own signature covers nothing around it, and macOS calls an app that has only that damaged.
func signAdHoc(program, infoPlist, codeResources []byte) ([]byte, error) {
	f, err := macho.NewFile(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	seal := sha256.Sum256(codeResources)
	config := codesign.Config{ID: bundleID, Flags: types.ADHOC, InfoPlist: infoPlist, ResourceDirSlotHash: seal[:]}
	if err := f.CodeSign(&config); err != nil {
		return nil, err
	}
	var saved bytes.Buffer
	if err := f.SaveBuffer(&saved); err != nil {
		return nil, err
	}
	// Saving drops the gaps that Go's linker leaves between segments,
	// so only the two ends, which signing changes, are taken from it.
	const headerSize = 32
	commandsEnd := headerSize + int(f.SizeCommands)
	last := f.Segment("__LINKEDIT")
	head, tail := saved.Bytes()[:commandsEnd], saved.Bytes()[saved.Len()-int(last.Filesz):]
	return slices.Concat(head, program[commandsEnd:last.Offset], tail), nil
}
