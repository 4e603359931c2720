package wasm

// Opcodes, and the ends of their ranges.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opGlobalSet    = 0x24
	opI32Load      = 0x28
	opI64Store32   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI64Extend32S = 0xc4
	opPrefix       = 0xfc

	// After the prefix.
	opLastTruncSat = 7
	opMemoryCopy   = 10
	opMemoryFill   = 11
)

// skipOperands fails at an instruction that Go does not emit, which might hide a function's index.
func (r *reader) skipOperands(op byte) {
	within := func(first, last byte) bool { return first <= op && op <= last }
	switch {
	case within(opLocalGet, opGlobalSet), within(opMemorySize, opI64Const),
		within(opBlock, opIf), within(opBr, opBrIf):
		r.skipNumbers(1)
	case within(opI32Load, opI64Store32), op == opCallIndirect:
		r.skipNumbers(2)
	case within(opI32Eqz, opI64Extend32S), within(opUnreachable, opNop), within(opDrop, opSelect),
		op == opElse, op == opEnd, op == opReturn:
		// These have none.
	case op == opBrTable:
		r.skipNumbers(r.count() + 1)
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opPrefix:
		r.skipPrefixed()
	default:
		r.failed = true
	}
}

func (r *reader) skipPrefixed() {
	switch op := r.number(); op {
	case opMemoryCopy:
		r.skipNumbers(2)
	case opMemoryFill:
		r.skipNumbers(1)
	default:
		r.require(op <= opLastTruncSat)
	}
}

// skipNumbers passes numbers of any size and sign.
func (r *reader) skipNumbers(n int) {
	for n > 0 {
		if r.byte() < 0x80 {
			n--
		}
	}
}
