package wasm

import (
	"bytes"
	"slices"
)

// orderFunctions puts functions that are alike side by side, since gzip sees only the last 32 KB.
//
// That changes their indices, which stand in calls, exports and the table. Go's own
// addresses of functions, as in its stack traces, are places in the table, and stay as they are.
func (m module) orderFunctions() (ok bool) {
	imported, ok := m.countImports()
	types, code := m.read(functionSection), m.read(codeSection)
	bodies := make([][]byte, code.count())
	signatures := make([]int, len(bodies))
	types.require(types.count() == len(bodies))
	for i := range bodies {
		bodies[i] = code.sized()
		signatures[i] = types.number()
	}
	if !ok || !types.done() || !code.done() || m.index(startSection) >= 0 || m.hasNames() {
		return false
	}

	order := bySimilarity(bodies)
	indices := make([]int, imported+len(order))
	for i := range imported {
		indices[i] = i
	}
	for to, from := range order {
		indices[imported+from] = imported + to
	}
	newTypes, newCode := appendNumber(nil, len(order)), appendNumber(nil, len(order))
	for _, from := range order {
		body, known := renumber(bodies[from], indices, (*renumberer).body)
		ok = ok && known
		newTypes = appendNumber(newTypes, signatures[from])
		newCode = appendSized(newCode, body)
	}
	exports, exportsKnown := renumber(m.read(exportSection).rest, indices, (*renumberer).exports)
	table, tableKnown := renumber(m.read(elementSection).rest, indices, (*renumberer).table)
	m.replace(functionSection, newTypes)
	m.replace(codeSection, newCode)
	m.replace(exportSection, exports)
	m.replace(elementSection, table)
	return ok && exportsKnown && tableKnown
}

// functionKind marks an import or an export as a function.
const functionKind = 0

// countImports returns how many functions are imported. They have the first indices.
func (m module) countImports() (n int, ok bool) {
	r := m.read(importSection)
	n = r.count()
	for range n {
		r.sized() // from where
		r.sized() // the name
		r.require(r.byte() == functionKind)
		r.number() // the signature
	}
	return n, r.done()
}

// hasNames reports whether functions are named, which is done by their indices.
func (m module) hasNames() bool {
	return slices.ContainsFunc(m, func(s section) bool {
		return s.id == customSection && bytes.HasPrefix(s.content, []byte("\x04name"))
	})
}

// renumberer copies what it reads, but for the indices of functions.
type renumberer struct {
	reader
	indices  []int
	out      []byte
	uncopied []byte
}

func renumber(content []byte, indices []int, walk func(*renumberer)) (_ []byte, ok bool) {
	r := renumberer{reader: reader{rest: content}, indices: indices, uncopied: content}
	walk(&r)
	return append(r.out, r.uncopied...), r.done()
}

func (r *renumberer) functionIndex() {
	r.out = append(r.out, r.uncopied[:len(r.uncopied)-len(r.rest)]...)
	index := r.number()
	r.require(index < len(r.indices))
	if !r.failed {
		r.out = appendNumber(r.out, r.indices[index])
	}
	r.uncopied = r.rest
}

func (r *renumberer) exports() {
	for range r.count() {
		r.sized() // the name
		if r.byte() == functionKind {
			r.functionIndex()
		} else {
			r.number()
		}
	}
}

func (r *renumberer) table() {
	for range r.count() {
		r.segmentStart()
		for range r.count() {
			r.functionIndex()
		}
	}
}

func (r *renumberer) body() {
	r.skipNumbers(2 * r.count()) // how many locals of each type
	for r.more() {
		if op := r.byte(); op == opCall {
			r.functionIndex()
		} else {
			r.skipOperands(op)
		}
	}
}
