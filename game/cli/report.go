package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// report is a command's result, in the order in which it is printed. Scripts
// depend on its keys.
type report []field

type field struct {
	key   string
	value any // anything that encoding/json takes
}

func (r report) print(out io.Writer, asJSON bool) error {
	var text []byte
	width := 0
	for _, f := range r {
		width = max(width, len(f.key))
	}
	for _, f := range r {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(f.value); err != nil {
			return fmt.Errorf("%s: %w", f.key, err)
		}
		value := bytes.TrimSpace(encoded.Bytes())
		if t, ok := f.value.(table); ok && !asJSON {
			text = append(text, t.text()...)
		} else if asJSON {
			text = fmt.Appendf(text, ",%q:%s", f.key, value)
		} else {
			text = fmt.Appendf(text, "%-*s  %s\n", width, f.key, bytes.Trim(value, `"`))
		}
	}
	if asJSON {
		text = fmt.Appendf(nil, "{%s}\n", bytes.TrimPrefix(text, []byte(",")))
	}
	if len(text) == 0 {
		return nil // a program with a window may have no standard output
	}
	_, err := out.Write(text)
	return err
}
