package maps

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxLinked limits the tilesets and templates that one map reads.
	maxLinked = 128

	// maxPath limits the path of one, in bytes.
	maxPath = 1024
)

// folder reads the files that a map refers to. Its paths have slashes, and
// start from the map's own folder unless they are absolute.
type folder struct {
	files fs.FS // nil for a map that may open nothing
	home  string
	// What was read so far.
	linked, bytes int
}

// disk is the machine's files. Unlike [os.DirFS] it lets a path lead upwards,
// as Tiled's do when maps share a tileset.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(filepath.FromSlash(name)) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// resolve returns the path that source means in the file at from.
func resolve(from, source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if isAbsolute(source) {
		return path.Clean(source)
	}
	return path.Join(path.Dir(from), source)
}

func isAbsolute(name string) bool {
	return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/"
}

// read returns a linked file. A map made on another machine may spell its path
// in another letter case, or name a folder that was not passed on with it, so
// the file is also looked for beside the map. From is where its own paths start.
func (f *folder) read(name string) (data []byte, from string, err error) {
	f.linked++
	switch {
	case f.linked > maxLinked:
		return nil, "", msg.Error("maps.linked.too_many", msg.Int("Max", maxLinked))
	case len(name) > maxPath:
		return nil, "", msg.Error("maps.linked.long_path", msg.Int("Max", maxPath))
	case f.files == nil:
		return nil, "", fs.ErrNotExist
	}
	whole := name
	if !isAbsolute(name) {
		whole = path.Join(f.home, name)
	}
	found, ok := matchCase(f.files, whole)
	if !ok {
		name = path.Base(name)
		if found, ok = matchCase(f.files, path.Join(f.home, name)); !ok {
			return nil, "", fs.ErrNotExist
		}
	}
	data, err = readFile(f.files, found)
	f.bytes += len(data)
	if f.bytes > maxFileSize {
		return nil, "", msg.Error("maps.linked.oversize", msg.Int("Mebibytes", maxFileSize>>20))
	}
	return data, name, err
}

// matchCase returns a path in the letter case in which it exists.
func matchCase(files fs.FS, name string) (string, bool) {
	if _, err := fs.Stat(files, name); err == nil {
		return name, true
	}
	if path.Dir(name) == name {
		return "", false
	}
	dir, ok := matchCase(files, path.Dir(name))
	if !ok {
		return "", false
	}
	if info, err := fs.Stat(files, dir); err != nil || !info.IsDir() {
		return "", false
	}
	entries, _ := fs.ReadDir(files, dir) // what cannot be listed is as good as missing
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), path.Base(name)) {
			return path.Join(dir, entry.Name()), true
		}
	}
	return "", false
}

// readFile reads one byte more than the limit, so that decoding can tell a file that is too large.
func readFile(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, msg.Error("maps.file.not_plain")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	return data, errors.Join(err, file.Close())
}

// stem returns a file's name without its folder and extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
