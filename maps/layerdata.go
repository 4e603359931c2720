package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// maxZstdMemory is what a layer may make the decompressor allocate. Tiled's highest level asks for this window.
const maxZstdMemory = 128 << 20

// gids returns a layer's global tile ids, row by row, in any of the forms that Tiled writes.
func (d *tmxData) gids(cells int) (gids []uint32, err error) {
	switch d.Encoding {
	case "csv":
		gids, err = d.fromCSV(cells)
	case "base64":
		if gids, err = d.fromBase64(cells); err != nil {
			err = fmt.Errorf("its tiles cannot be unpacked: %w", err)
		}
	case "":
		for _, t := range d.Tiles {
			gids = append(gids, t.GID)
		}
	default:
		err = fmt.Errorf("its encoding %.20q is unknown", d.Encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > cells:
		return nil, fmt.Errorf("it has more tiles than the map's %d", cells)
	case len(gids) < cells:
		return nil, fmt.Errorf("it has %d tiles, but the map has %d", len(gids), cells)
	}
	return gids, nil
}

// fromCSV stops one tile past the map's end.
func (d *tmxData) fromCSV(cells int) ([]uint32, error) {
	gids := make([]uint32, 0, cells)
	for field := range strings.FieldsFuncSeq(d.Text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("its tile number %d is %.20q, which is not a tile id", len(gids)+1, field)
		}
		if gids = append(gids, uint32(gid)); len(gids) > cells {
			break
		}
	}
	return gids, nil
}

// fromBase64 stops one tile past the map's end, however far the data would inflate.
func (d *tmxData) fromBase64(cells int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(d.Text), ""))
	if err != nil {
		return nil, err
	}
	r, err := decompress(d.Compression, bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	raw, err := io.ReadAll(io.LimitReader(r, int64(cells+1)*4))
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(raw)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return gids, nil
}

func decompress(compression string, r io.Reader) (io.ReadCloser, error) {
	switch compression {
	case "":
		return io.NopCloser(r), nil
	case "zlib":
		return zlib.NewReader(r)
	case "gzip":
		return gzip.NewReader(r)
	case "zstd":
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxZstdMemory))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression %.20q is unknown", compression)
}
