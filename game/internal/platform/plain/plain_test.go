package plain

import (
	"flag"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

type point struct {
	X, Y int16
	Seen bool
}

type sample struct {
	Name   string
	Points []point
	Rows   [2][]string
	Best   *point
	Share  float64
}

func TestDataComesBackAsItWasWhateverWasThereBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := rapid.Make[sample]().Draw(t, "want"), rapid.Make[sample]().Draw(t, "before")
		data := Append(nil, &want)
		if err := Decode(data, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v and %v", got, err)
		}
		if cut := rapid.IntRange(0, len(data)-1).Draw(t, "cut"); Decode(data[:cut], &got) == nil {
			t.Fatalf("the first %d of %d bytes were taken for all", cut, len(data))
		}
	})
}

func TestWhatIsNotPlainIsRefusedEvenIfEmpty(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("an error value was written")
		}
	}()
	Append(nil, &struct{ Err error }{})
}

func TestEncodingIntoSpareMemoryAllocatesNothing(t *testing.T) {
	samples := make([]sample, 64)
	data := Append(nil, &samples)
	if n := testing.AllocsPerRun(10, func() { data = Append(data[:0], &samples) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
