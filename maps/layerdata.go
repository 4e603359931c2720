package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/zstd"
)

// unpacker decodes the tiles of layers. It keeps its Zstandard decoder, which
// is costly to make, since an infinite map has thousands of chunks.
type unpacker struct{ zstd *zstd.Decoder }

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
}

// gids returns so many global tile ids, row by row, from any of the forms that Tiled writes.
func (u *unpacker) gids(d tmxData, cells int) (gids []uint32, err error) {
	switch fold(d.encoding) {
	case "csv":
		gids, err = fromCSV(d.text, cells)
	case "base64":
		if gids, err = u.fromBase64(d, cells); err != nil {
			err = fmt.Errorf("its tiles cannot be unpacked: %w", err)
		}
	case "":
		gids = d.listed
	default:
		err = fmt.Errorf("its encoding %.20q is unknown", d.encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > cells:
		return nil, fmt.Errorf("it has more tiles than the %d of its size", cells)
	case len(gids) < cells:
		return nil, fmt.Errorf("it has %d tiles, but its size asks for %d", len(gids), cells)
	}
	return gids, nil
}

// fromCSV stops one tile past the end.
func fromCSV(text string, cells int) ([]uint32, error) {
	gids := make([]uint32, 0, min(cells, len(text)))
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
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

// fromBase64 stops one tile past the end, however far the data would inflate.
func (u *unpacker) fromBase64(d tmxData, cells int) ([]uint32, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, d.text))
	if err != nil {
		return nil, err
	}
	raw, err := u.inflate(fold(d.compression), packed, (cells+1)*4)
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(raw)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return gids, nil
}

// inflate returns at most limit bytes.
func (u *unpacker) inflate(compression string, packed []byte, limit int) (raw []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zstd":
		return u.fromZstd(packed, limit)
	default:
		err = fmt.Errorf("the compression %.20q is unknown", compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(limit)))
}

// fromZstd decodes into a buffer of its own, so that the data cannot ask for a large window.
func (u *unpacker) fromZstd(packed []byte, limit int) (raw []byte, err error) {
	if u.zstd == nil {
		if u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true)); err != nil {
			return nil, err
		}
	}
	room := make([]byte, limit)
	if raw, err = u.zstd.DecodeAll(packed, room[:0]); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return room, nil
	}
	return raw, err
}
