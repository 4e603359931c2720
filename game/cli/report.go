package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/ackack-rts/ackack/sim/order"
)

// report is a command's result, in the order in which it is printed. Scripts
// depend on its keys.
type report []field

type field struct {
	key   string
	value any // anything that encoding/json takes
}

// lines is a list that has a line for each item, when printed as text.
type lines []string

// table is a list in a report that people read as lines of their own.
type table interface{ text() string }

// columns aligns rows whose cells are parted by tabs.
func columns(rows []string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, row) // a builder takes all
	}
	_ = w.Flush()
	return text.String()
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
		} else if list, ok := f.value.(lines); ok && !asJSON {
			text = fmt.Appendf(text, "%-*s  %s\n", width, f.key, strings.Join(list, "\n"+strings.Repeat(" ", width+2)))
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

// numbers keeps seats from being printed as bytes.
func numbers(seats []order.Seat) []int {
	list := make([]int, len(seats))
	for i, seat := range seats {
		list[i] = int(seat)
	}
	return list
}
