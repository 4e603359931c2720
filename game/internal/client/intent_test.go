package client

import (
	"flag"
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestEveryIntentHasANumberAndComesBackFromItsBytes(t *testing.T) {
	source, err := os.ReadFile("intent.go")
	if got := strings.Count(string(source), ") intent()"); err != nil || got != len(intents) {
		t.Errorf("%d types are intents, and %d are listed (%v)", got, len(intents), err)
	}
	for _, want := range append(intents, Save("A name"), Give{Units: []order.UnitID{7, 9}}, Seek(1200), Pause(true)) {
		if got, err := DecodeIntent(AppendIntent(nil, want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v and %v, want %#v", got, err, want)
		}
	}
}

// pointerIn returns the path to a part of a type that is more than plain values and lists of them.
func pointerIn(t reflect.Type, seen map[reflect.Type]bool) string {
	if seen[t] {
		return ""
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		return pointerIn(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if path := pointerIn(field.Type, seen); path != "" {
				return field.Name + "." + path
			}
		}
	case reflect.Pointer, reflect.Func, reflect.Interface, reflect.Map, reflect.Chan:
		return t.String()
	}
	return ""
}

func TestAllThatCrossesIsPlainData(t *testing.T) {
	types := []reflect.Type{reflect.TypeFor[Frame](), reflect.TypeFor[Status](), reflect.TypeFor[File]()}
	for _, intent := range intents {
		types = append(types, reflect.TypeOf(intent))
	}
	for _, typ := range types {
		if path := pointerIn(typ, map[reflect.Type]bool{}); path != "" {
			t.Errorf("%v holds %s", typ, path)
		}
	}
}

func TestAFrameComesBackWholeInTheMemoryOfAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := rapid.Make[Frame]().Draw(t, "want"), rapid.Make[Frame]().Draw(t, "recycled")
		if err := plain.Decode(plain.Append(nil, &want), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v and %v", got, err)
		}
	})
}

// BenchmarkAFrameCrosses is what a page's own thread does for a tick of 8,000 units.
func BenchmarkAFrameCrosses(b *testing.B) {
	f := Frame{
		Frame: view.Frame{Units: make([]view.Unit, 8000), Orders: make([]view.Order, 4000), Shots: make([]view.Shot, 2000)},
	}
	data := plain.Append(nil, &f)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if err := plain.Decode(data, &f); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAFeedMayBeLeftTwice(t *testing.T) {
	f := NewFeed(Status{})
	for _, intent := range append(intents, Leave{}) {
		f.Send(intent)
	}
	select {
	case <-f.Done():
	default:
		t.Error("it has not ended")
	}
}
