// Package plain carries plain data between two programs of one build, as a page and its workers are.
//
// Plain data is numbers, truth values and text, and structs, arrays, slices and unshared pointers of
// those. What holds no pointer is copied as it lies in memory, so a frame of thousands of units costs
// a few copies, and a new field needs no code. The bytes have no version and no checks beyond their
// length: never store them, and never take them from a peer. Package codec is for that.
package plain

import (
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

var errDamaged = errors.New("the data does not fit its type")

// Append adds the bytes of what v points to. It panics on a function, a channel, a map or an interface.
func Append[T any](dst []byte, v *T) []byte { return AppendValue(dst, reflect.ValueOf(v).Elem()) }

// Decode fills what v points to, and reuses the memory of its slices. It keeps none of data.
func Decode[T any](data []byte, v *T) error { return DecodeValue(data, reflect.ValueOf(v).Elem()) }

// MustDecode is [Decode] for bytes from the other end of a port. It returns v, and panics if they do not fit.
func MustDecode[T any](data []byte, v *T) *T {
	if err := Decode(data, v); err != nil {
		panic(err)
	}
	return v
}

// AppendValue is [Append] for an addressable value whose type is known only at run time.
func AppendValue(dst []byte, v reflect.Value) []byte {
	if flat(v.Type()) {
		return append(dst, memory(v.Addr(), v.Type().Size())...)
	}
	switch v.Kind() {
	case reflect.String:
		return append(binary.AppendUvarint(dst, uint64(v.Len())), v.String()...)
	case reflect.Pointer:
		if v.IsNil() {
			return append(dst, 0)
		}
		return AppendValue(append(dst, 1), v.Elem())
	case reflect.Slice:
		if v.IsNil() {
			return append(dst, 0)
		}
		dst = binary.AppendUvarint(dst, uint64(v.Len())+1)
		if item := v.Type().Elem(); flat(item) {
			return append(dst, memory(v, item.Size()*uintptr(v.Len()))...)
		}
	}
	for i := range countParts(v) {
		dst = AppendValue(dst, part(v, i))
	}
	return dst
}

// DecodeValue is [Decode] for an addressable value.
func DecodeValue(data []byte, v reflect.Value) error {
	r := reader{rest: data}
	r.fill(v)
	if r.failed || len(r.rest) > 0 {
		return errDamaged
	}
	return nil
}

type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fill(v reflect.Value) {
	if flat(v.Type()) {
		r.copyTo(memory(v.Addr(), v.Type().Size()))
		return
	}
	switch v.Kind() {
	case reflect.String:
		text := make([]byte, r.length())
		r.copyTo(text)
		v.SetString(string(text))
		return
	case reflect.Pointer:
		v.SetZero()
		if r.length() > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			r.fill(v.Elem())
		}
		return
	case reflect.Slice:
		r.resize(v)
		if item := v.Type().Elem(); flat(item) {
			r.copyTo(memory(v, item.Size()*uintptr(v.Len())))
			return
		}
	}
	for i := range countParts(v) {
		r.fill(part(v, i))
	}
}

// resize reads a slice's length plus one, or zero for nil.
func (r *reader) resize(v reflect.Value) {
	switch n := r.length() - 1; {
	case n < 0:
		v.SetZero()
	case v.IsNil():
		v.Set(reflect.MakeSlice(v.Type(), n, n))
	default:
		v.SetLen(0)
		v.Grow(n)
		v.SetLen(n)
	}
}

// length is never more than the bytes that are left could bear out.
func (r *reader) length() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > uint64(len(r.rest)) {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) copyTo(dst []byte) {
	r.failed = r.failed || len(dst) > len(r.rest)
	r.rest = r.rest[copy(dst, r.rest):]
}

// flatStructs remembers [flat] by type, since to walk a struct's fields allocates.
var flatStructs sync.Map

// flat reports whether a type holds no pointer of any kind.
func flat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return flat(t.Elem())
	case reflect.Struct:
		known, ok := flatStructs.Load(t)
		if !ok {
			known = !slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return !flat(f.Type) })
			flatStructs.Store(t, known)
		}
		return known.(bool)
	}
	return t.Kind() <= reflect.Complex128
}

// memory returns the first bytes of what a pointer or a slice refers to.
func memory(ref reflect.Value, size uintptr) []byte {
	return unsafe.Slice((*byte)(ref.UnsafePointer()), size)
}

func countParts(v reflect.Value) int {
	switch v.Kind() {
	case reflect.Struct:
		return v.NumField()
	case reflect.Slice, reflect.Array:
		return v.Len()
	}
	panic("plain: " + v.Type().String() + " is not plain data")
}

// part returns an item or a field, which can be set even if it is not exported.
func part(v reflect.Value, i int) reflect.Value {
	if v.Kind() != reflect.Struct {
		return v.Index(i)
	}
	field := v.Field(i)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
