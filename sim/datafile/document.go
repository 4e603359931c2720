// Package datafile reads the TOML files that people write by hand: rules and scenes.
//
// It takes a file however an editor saved it, keeps the order of its keys and the exact
// value of its numbers, and words each mistake with its line and its key.
package datafile

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// maxDepth limits the lists within lists that are kept. No file has a use for deeper ones.
const maxDepth = 8

// Format is what differs between kinds of file.
type Format struct {
	MaxKeys int // in a table, so that looking one up stays quick
	MaxList int // entries in a list
	// DoubleBrackets, if set, is why the file may not have a list of tables written as [[header]].
	DoubleBrackets msg.Code
}

// Kind is the type of a value.
type Kind = unstable.Kind

// The kinds.
const (
	Tables  = unstable.ArrayTable // a list, written as [[header]]
	Keys    = unstable.Table      // a table, inline or not
	List    = unstable.Array
	String  = unstable.String
	Bool    = unstable.Bool
	Integer = unstable.Integer
	Float   = unstable.Float
)

// Node is a TOML value that remembers its order and its place in the file.
type Node struct {
	Key      string
	Kind     Kind
	Text     string  // of a string, number or boolean
	Children []*Node // of a table or a list
	Defined  bool    // a table had its own header, or was written inline
	offset   int
}

// Child returns the entry of a table, or nil.
func (n *Node) Child(key string) *Node {
	for _, c := range n.Children {
		if c.Key == key {
			return c
		}
	}
	return nil
}

// Document is a TOML file as a tree.
type Document struct {
	Root *Node
	// First is the first mistake that its tables have met. They go on after it, so that reading a field takes one line.
	First *Mistake

	format Format
	text   []byte
	breaks []int    // the offsets of the line feeds
	path   []string // the key being read, for messages
}

// Read parses a file. With a mistake, the document has what came before that.
func Read(data []byte, format Format) (*Document, *Mistake) {
	d := &Document{format: format, text: plainText(data), Root: &Node{Kind: Keys}}
	for offset, b := range d.text {
		if b == '\n' {
			d.breaks = append(d.breaks, offset)
		}
	}
	var parser unstable.Parser
	parser.Reset(d.text)
	table := d.Root
	for parser.NextExpression() {
		var m *Mistake
		if e := parser.Expression(); e.Kind == unstable.KeyValue {
			m = d.assign(table, e, 0)
		} else {
			table, m = d.header(e)
		}
		if m != nil {
			return d, m
		}
	}
	if err := parser.Error(); err != nil {
		return d, d.syntaxMistake(&parser, err)
	}
	return d, nil
}

// plainText turns a file as editors save it into UTF-8 with plain line feeds.
func plainText(data []byte) []byte {
	text := strings.TrimRight(string(phrase.Decode(data)), "\x00\x1a")
	return []byte(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text))
}

func (d *Document) line(offset int) int {
	before, _ := slices.BinarySearch(d.breaks, offset)
	return 1 + before
}

// mistakeAt returns a mistake about the key at path.
func (d *Document) mistakeAt(offset int, path []string, code msg.Code, args ...msg.Arg) *Mistake {
	return &Mistake{Place: Place{Line: d.line(offset), Path: path}, Code: code, Args: args}
}

func (d *Document) syntaxMistake(parser *unstable.Parser, err error) *Mistake {
	offset := len(d.text)
	if e, ok := errors.AsType[*unstable.ParserError](err); ok && len(e.Highlight) > 0 {
		offset = int(parser.Range(e.Highlight).Offset)
	}
	line, _, _ := bytes.Cut(d.text[bytes.LastIndexByte(d.text[:offset], '\n')+1:], []byte("\n"))
	badValue := strings.Contains(err.Error(), "at start of value") || strings.Contains(err.Error(), "expected keyword")
	var code msg.Code = "datafile.syntax"
	switch {
	case bytes.Contains(line, []byte{0}):
		code = "datafile.syntax_encoding"
	case bytes.ContainsAny(line, "“”„‘’"):
		code = "datafile.syntax_quotes"
	case bytes.ContainsAny(line, "\u00a0\u202f\u3000"):
		code = "datafile.syntax_space"
	case bytes.HasPrefix(d.text[offset:], []byte(",")):
		code = "datafile.syntax_comma"
	case badValue && d.wordAt(offset):
		code = "datafile.syntax_word"
	}
	line = bytes.TrimSpace(line)
	path := d.path
	if bytes.HasPrefix(line, []byte("[")) {
		path = nil
	}
	return d.mistakeAt(offset, path, code, Quoted("Text", string(line)), msg.Text("Cause", err.Error()))
}

func (d *Document) wordAt(offset int) bool {
	first, _ := utf8.DecodeRune(d.text[offset:])
	return unicode.IsLetter(first)
}

// header opens the table that a [header] names, or adds one to the list that a [[header]] does.
func (d *Document) header(e *unstable.Node) (*Node, *Mistake) {
	d.path = d.path[:0]
	n, offset, m := d.descend(d.Root, e)
	switch {
	case m != nil:
		return nil, m
	case e.Kind == Tables && d.format.DoubleBrackets != "":
		return nil, d.mistakeAt(offset, d.path, d.format.DoubleBrackets)
	case e.Kind == Tables && (n.Kind == Tables || n.offset == offset):
		n.Kind = Tables
		return d.extend(n, &Node{Kind: Keys, Defined: true, offset: offset})
	case e.Kind == Tables || n.Kind == Tables || n.Defined:
		return nil, d.duplicate(offset, n)
	}
	n.Defined = true
	n.offset = offset
	return n, nil
}

// extend adds an entry to a list.
func (d *Document) extend(list, entry *Node) (*Node, *Mistake) {
	if len(list.Children) == d.format.MaxList {
		return nil, d.mistakeAt(list.offset, d.path, "datafile.long_list", msg.Int("Limit", d.format.MaxList))
	}
	list.Children = append(list.Children, entry)
	return entry, nil
}

// assign adds a key and its value to a table.
func (d *Document) assign(table *Node, e *unstable.Node, depth int) *Mistake {
	outer := len(d.path)
	n, offset, m := d.descend(table, e)
	if m != nil {
		return m
	}
	if n.offset != offset {
		return d.duplicate(offset, n)
	}
	if m := d.fill(n, e.Value(), depth); m != nil {
		return m
	}
	d.path = d.path[:outer]
	return nil
}

// descend follows a dotted key, makes the tables that are missing, and returns
// the last one with the place of its key.
func (d *Document) descend(table *Node, e *unstable.Node) (_ *Node, offset int, _ *Mistake) {
	for keys := e.Key(); keys.Next(); {
		if table.Kind == Tables {
			table = table.Children[len(table.Children)-1]
		}
		key := string(keys.Node().Data)
		offset = int(keys.Node().Raw.Offset)
		d.path = append(d.path, key)
		next := table.Child(key)
		if next == nil {
			if len(table.Children) == d.format.MaxKeys {
				return nil, 0, d.mistakeAt(offset, d.path, "datafile.long_table", msg.Int("Limit", d.format.MaxKeys))
			}
			next = &Node{Key: key, Kind: Keys, offset: offset}
			table.Children = append(table.Children, next)
		}
		if next.Kind != Keys && next.Kind != Tables {
			return nil, 0, d.duplicate(offset, next)
		}
		table = next
	}
	return table, offset, nil
}

func (d *Document) duplicate(offset int, first *Node) *Mistake {
	return d.mistakeAt(offset, d.path, "datafile.duplicate", msg.Int("Line", d.line(first.offset)))
}

// fill gives a node its value. It lies within so many lists.
func (d *Document) fill(n *Node, value *unstable.Node, depth int) *Mistake {
	n.Kind, n.Text = value.Kind, string(value.Data)
	if value.Kind == unstable.InlineTable {
		n.Kind = Keys
		n.Defined = true
	}
	for children := value.Children(); depth < maxDepth && children.Next(); {
		var m *Mistake
		if child := children.Node(); child.Kind == unstable.KeyValue {
			m = d.assign(n, child, depth)
		} else {
			m = d.addEntry(n, child, depth+1)
		}
		if m != nil {
			return m
		}
	}
	return nil
}

func (d *Document) addEntry(list *Node, value *unstable.Node, depth int) *Mistake {
	entry, m := d.extend(list, &Node{offset: max(list.offset, int(value.Raw.Offset))})
	if m != nil {
		return m
	}
	m = d.fill(entry, value, depth)
	if entry.Kind == List && len(entry.Children) > 0 { // the parser does not tell where a list begins
		entry.offset = entry.Children[0].offset
	}
	return m
}

// LineOf returns the line of the key at path, or else of the nearest table around that, or 0.
func (d *Document) LineOf(path []string) (line int) {
	n := d.Root
	for _, key := range path {
		n = n.Child(key)
		if n == nil {
			break
		}
		line = d.line(n.offset)
	}
	return line
}
