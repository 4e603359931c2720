package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/ackack-rts/ackack/sim/msg"
)

// zstdDecoder is shared, since it is costly to make and an infinite map has thousands of chunks.
var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
})

// gids returns so many global tile ids, row by row, from any of the forms that Tiled writes.
func (d tmxData) gids(cells int) (gids []uint32, err error) {
	switch fold(d.encoding) {
	case "csv":
		gids, err = fromCSV(d.text, cells)
	case "base64":
		gids, err = fromBase64(d, cells)
		err = msg.Wrap(err, "maps.layer.packed")
	case "":
		gids = d.listed
	default:
		err = msg.Error("maps.layer.encoding", quoted("Value", d.encoding))
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > cells:
		return nil, msg.Error("maps.layer.long", msg.Int("Size", cells))
	case len(gids) < cells:
		return nil, msg.Error("maps.layer.short", msg.Count(len(gids)), msg.Int("Size", cells))
	}
	return gids, nil
}

// fromCSV stops one tile past the end.
func fromCSV(text string, cells int) ([]uint32, error) {
	gids := make([]uint32, 0, min(cells, len(text)))
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, msg.Error("maps.layer.tile_id", msg.Int("Number", len(gids)+1), quoted("Value", field))
		}
		gids = append(gids, uint32(gid))
		if len(gids) > cells {
			break
		}
	}
	return gids, nil
}

// fromBase64 stops one tile past the end, however far the data would inflate.
func fromBase64(d tmxData, cells int) ([]uint32, error) {
	var text []byte
	for word := range strings.FieldsSeq(d.text) {
		text = append(text, word...)
	}
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, err
	}
	raw, err := inflate(fold(d.compression), packed, (cells+1)*4)
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, gids)
	return gids, err
}

// inflate returns at most limit bytes.
func inflate(compression string, packed []byte, limit int) (raw []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zstd":
		return fromZstd(packed, limit)
	default:
		err = msg.Error("maps.layer.compression", quoted("Value", compression))
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(limit)))
}

// fromZstd decodes into a buffer of its own, so that the data cannot ask for a large window.
func fromZstd(packed []byte, limit int) (raw []byte, err error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	room := make([]byte, limit)
	if raw, err = decoder.DecodeAll(packed, room[:0]); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return room, nil
	}
	return raw, err
}
