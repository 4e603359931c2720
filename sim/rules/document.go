package rules

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// maxEntries limits a table or a list, so that looking up a key stays quick.
const maxEntries = 1000

// node is a TOML value that remembers its order and its place in the file.
type node struct {
	key      string
	offset   int
	kind     unstable.Kind // inline tables are Table too
	text     string        // of a string, number or boolean
	children []*node       // of a table or a list
	defined  bool          // a table had its own header, or was written inline
}

// child returns the entry of a table, or nil.
func (n *node) child(key string) *node {
	for _, c := range n.children {
		if c.key == key {
			return c
		}
	}
	return nil
}

// document is a TOML file as a tree.
type document struct {
	text []byte
	root *node
	path []string // the key being read, for messages
}

func readDocument(data []byte) (*document, *mistake) {
	d := &document{text: plainText(data), root: &node{kind: unstable.Table}}
	var parser unstable.Parser
	parser.Reset(d.text)
	table := d.root
	for parser.NextExpression() {
		var m *mistake
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			m = d.assign(table, e)
		} else {
			table, m = d.header(e)
		}
		if m != nil {
			return nil, m
		}
	}
	if err := parser.Error(); err != nil {
		return nil, d.syntaxMistake(&parser, err)
	}
	return d, nil
}

// plainText turns a file as editors save it into UTF-8 with plain line feeds.
func plainText(data []byte) []byte {
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	text := strings.TrimRight(strings.TrimLeft(string(data), "\ufeff"), "\x00\x1a")
	return []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text))
}

// utf16Order tells UTF-16 by its byte order mark, or by the zero half of its first character.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case data[0] == 0xff && data[1] == 0xfe, data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0:
		return binary.BigEndian
	}
	return nil
}

func (d *document) line(offset int) int { return 1 + bytes.Count(d.text[:offset], []byte("\n")) }

// mistakeAt returns a mistake about the key at path.
func (d *document) mistakeAt(offset int, path []string, format string, args ...any) *mistake {
	m := wrong("", format, args...)
	m.line = d.line(offset)
	if len(path) >= 2 && path[0] == "unit" {
		m.unit, path = path[1], path[2:]
	}
	m.field = strings.Join(path, ".")
	if !isLine(m.field, maxName) {
		m.field = quote(m.field)
	}
	return m
}

func (d *document) syntaxMistake(parser *unstable.Parser, err error) *mistake {
	offset := len(d.text)
	if e, ok := errors.AsType[*unstable.ParserError](err); ok && len(e.Highlight) > 0 {
		offset = int(parser.Range(e.Highlight).Offset)
	}
	line, _, _ := bytes.Cut(d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1:], []byte("\n"))
	cause := err.Error()
	switch {
	case !utf8.Valid(line):
		cause = "save the file as UTF-8"
	case bytes.ContainsAny(line, "“”„‘’"):
		cause = `write plain quotes, like "this"`
	case bytes.ContainsAny(line, "\u00a0\u202f\u3000"):
		cause = "it has a no-break or wide space; type a plain one"
	case bytes.HasPrefix(d.text[offset:], []byte(",")):
		cause = "write numbers like 1.5 or 1000, and lists in [brackets]"
	case d.wordAt(offset) && (strings.Contains(cause, "at start of value") || strings.Contains(cause, "expected keyword")):
		cause = `write words in quotes, like "this"; only true and false go without`
	}
	var unit []string
	if len(d.path) >= 2 && !bytes.HasPrefix(bytes.TrimSpace(line), []byte("[")) {
		unit = d.path[:2]
	}
	return d.mistakeAt(offset, unit, "cannot read %s: %s", quote(string(bytes.TrimSpace(line))), cause)
}

func (d *document) wordAt(offset int) bool {
	first, _ := utf8.DecodeRune(d.text[offset:])
	return unicode.IsLetter(first)
}

// header opens the table that a [header] names.
func (d *document) header(e *unstable.Node) (*node, *mistake) {
	d.path = d.path[:0]
	table, offset, m := d.descend(d.root, e)
	switch {
	case m != nil:
		return nil, m
	case e.Kind == unstable.ArrayTable:
		return nil, d.mistakeAt(offset, d.path, "has double brackets; a unit starts like [unit.tank]")
	case table.defined:
		return nil, d.duplicate(offset, table)
	}
	table.defined, table.offset = true, offset
	return table, nil
}

// assign adds a key and its value to a table.
func (d *document) assign(table *node, e *unstable.Node) *mistake {
	depth := len(d.path)
	n, offset, m := d.descend(table, e)
	if m != nil {
		return m
	}
	if n.offset != offset {
		return d.duplicate(offset, n)
	}
	m = d.fill(n, e.Value())
	d.path = d.path[:depth]
	return m
}

// descend follows a dotted key, makes the tables that are missing, and returns
// the last one with the place of its key.
func (d *document) descend(table *node, e *unstable.Node) (_ *node, offset int, _ *mistake) {
	for keys := e.Key(); keys.Next(); {
		key := string(keys.Node().Data)
		offset = int(keys.Node().Raw.Offset)
		d.path = append(d.path, key)
		next := table.child(key)
		if next == nil {
			if len(table.children) == maxEntries {
				return nil, 0, d.mistakeAt(offset, d.path, "goes past the limit of %d entries in a table", maxEntries)
			}
			next = &node{key: key, offset: offset, kind: unstable.Table}
			table.children = append(table.children, next)
		}
		if next.kind != unstable.Table {
			return nil, 0, d.duplicate(offset, next)
		}
		table = next
	}
	return table, offset, nil
}

func (d *document) duplicate(offset int, first *node) *mistake {
	return d.mistakeAt(offset, d.path, "is already defined on line %d", d.line(first.offset))
}

func (d *document) fill(n *node, value *unstable.Node) *mistake {
	n.kind, n.text = value.Kind, string(value.Data)
	if value.Kind == unstable.InlineTable {
		n.kind, n.defined = unstable.Table, true
	}
	for children := value.Children(); children.Next(); {
		child := children.Node()
		if child.Kind == unstable.KeyValue {
			if m := d.assign(n, child); m != nil {
				return m
			}
			continue
		}
		if len(n.children) == maxEntries {
			return d.mistakeAt(n.offset, d.path, "goes past the limit of %d entries in a list", maxEntries)
		}
		// No field is a list of lists or tables, so what those hold is never needed.
		offset := max(n.offset, int(child.Raw.Offset))
		n.children = append(n.children, &node{offset: offset, kind: child.Kind, text: string(child.Data)})
	}
	return nil
}

// locate gives a mistake the line of its field, or else of the nearest table around that.
func (d *document) locate(m *mistake) {
	path := strings.Split(m.field, ".")
	if m.unit != "" {
		path = append([]string{"unit", m.unit}, path...)
	}
	n := d.root
	for _, key := range path {
		if n = n.child(key); n == nil {
			return
		}
		m.line = d.line(n.offset)
	}
}
