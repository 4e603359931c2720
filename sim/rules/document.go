package rules

import (
	"bytes"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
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
	text := strings.TrimRight(string(phrase.Decode(data)), "\x00\x1a")
	return []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text))
}

func (d *document) line(offset int) int { return 1 + bytes.Count(d.text[:offset], []byte("\n")) }

// mistakeAt returns a mistake about the key at path.
func (d *document) mistakeAt(offset int, path []string, code msg.Code, args ...msg.Arg) *mistake {
	m := wrong("", code, args...)
	m.line = d.line(offset)
	if len(path) >= 2 && path[0] == "unit" {
		m.unit, path = path[1], path[2:]
	}
	m.field = strings.Join(path, ".")
	if !isLine(m.field, maxName) {
		m.field = quoted("Field", m.field).Text
	}
	return m
}

func (d *document) syntaxMistake(parser *unstable.Parser, err error) *mistake {
	offset := len(d.text)
	if e, ok := errors.AsType[*unstable.ParserError](err); ok && len(e.Highlight) > 0 {
		offset = int(parser.Range(e.Highlight).Offset)
	}
	line, _, _ := bytes.Cut(d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1:], []byte("\n"))
	badValue := strings.Contains(err.Error(), "at start of value") || strings.Contains(err.Error(), "expected keyword")
	var code msg.Code = "rules.syntax"
	switch {
	case bytes.Contains(line, []byte{0}):
		code = "rules.syntax_encoding"
	case bytes.ContainsAny(line, "“”„‘’"):
		code = "rules.syntax_quotes"
	case bytes.ContainsAny(line, "\u00a0\u202f\u3000"):
		code = "rules.syntax_space"
	case bytes.HasPrefix(d.text[offset:], []byte(",")):
		code = "rules.syntax_comma"
	case badValue && d.wordAt(offset):
		code = "rules.syntax_word"
	}
	line = bytes.TrimSpace(line)
	var unit []string
	if len(d.path) >= 2 && !bytes.HasPrefix(line, []byte("[")) {
		unit = d.path[:2]
	}
	return d.mistakeAt(offset, unit, code, quoted("Text", string(line)), msg.Text("Cause", err.Error()))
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
		return nil, d.mistakeAt(offset, d.path, "rules.double_brackets")
	case table.defined:
		return nil, d.duplicate(offset, table)
	}
	table.defined = true
	table.offset = offset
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
				return nil, 0, d.mistakeAt(offset, d.path, "rules.long_table", msg.Int("Limit", maxEntries))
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
	return d.mistakeAt(offset, d.path, "rules.duplicate", msg.Int("Line", d.line(first.offset)))
}

func (d *document) fill(n *node, value *unstable.Node) *mistake {
	n.kind, n.text = value.Kind, string(value.Data)
	if value.Kind == unstable.InlineTable {
		n.kind = unstable.Table
		n.defined = true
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
			return d.mistakeAt(n.offset, d.path, "rules.long_list", msg.Int("Limit", maxEntries))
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
		n = n.child(key)
		if n == nil {
			return
		}
		m.line = d.line(n.offset)
	}
}
