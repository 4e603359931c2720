package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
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

// table is a list that scripts get as its items, and people as rows, whose cells are parted by tabs.
type table struct {
	items []any
	rows  []string
}

func (t *table) add(item any, row string) {
	t.items = append(t.items, item)
	t.rows = append(t.rows, row)
}

// MarshalJSON gives a list even if there are no items.
func (t table) MarshalJSON() ([]byte, error) { return marshal(append([]any{}, t.items...)) }

// MarshalJSON gives an object that keeps the order of the keys.
func (r report) MarshalJSON() ([]byte, error) {
	members := make([]string, len(r))
	for i, f := range r {
		value, err := marshal(f.value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.key, err)
		}
		members[i] = fmt.Sprintf("%q:%s", f.key, value)
	}
	return fmt.Appendf(nil, "{%s}", strings.Join(members, ",")), nil
}

// marshal is [json.Marshal] without the escapes for HTML.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

func (r report) print(out io.Writer, asJSON bool) error {
	if asJSON {
		text, err := marshal(r)
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n", text)
		}
		return err
	}
	width := 0
	for _, f := range r {
		width = max(width, len(f.key))
	}
	var text bytes.Buffer
	for _, f := range r {
		switch value := f.value.(type) {
		case table:
			columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
			for _, row := range value.rows {
				_, _ = fmt.Fprintln(columns, row) // a buffer takes all
			}
			_ = columns.Flush()
		case lines:
			fmt.Fprintf(&text, "%-*s  %s\n", width, f.key, strings.Join(value, "\n"+strings.Repeat(" ", width+2)))
		default:
			encoded, err := marshal(value)
			if err != nil {
				return fmt.Errorf("%s: %w", f.key, err)
			}
			fmt.Fprintf(&text, "%-*s  %s\n", width, f.key, bytes.Trim(encoded, `"`))
		}
	}
	_, err := text.WriteTo(out) // writes nothing if empty: a program with a window may have no standard output
	return err
}
