package library

import (
	_ "embed"
	"errors"
	"slices"
	"syscall/js"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/record"
)

//go:embed testdata/safari.js
var safariScript string

// inSafari returns an empty library in a new stand-in, and the stand-in's controls.
func inSafari() (*Library, js.Value) { return Open(""), js.Global().Call("eval", safariScript) }

func TestInAPageRecordingOutlastsSafarisBackground(t *testing.T) {
	l, safari := inSafari()
	file, want := begin(t, l, "", Automatic, "live"), content("live")
	defer file.Close()
	for name, happen := range map[string]func(){
		"between two writes": func() { safari.Call("background") },
		"during one":         func() { safari.Set("interrupt", true) },
		"and it is slow to return": func() {
			safari.Call("background")
			safari.Set("failedOpenings", 2)
		},
	} {
		happen()
		if _, err := file.Write([]byte(name)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		want = append(want, name...)
	}
	safari.Call("background")
	if got, err := l.Read(list(t, l)[0]); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestInAPageStorageThatStaysAwayIsNamedAndTriedAgainLater(t *testing.T) {
	l, safari := inSafari()
	safari.Set("failedOpenings", maxReopenings+1)
	if _, err := l.Save("Mine", content("a")); !errors.Is(err, errLost) {
		t.Errorf("got %v", err)
	}
	e, err := l.Save("Mine", content("a"))
	check(t, err)
	requireContent(t, l, e, "a")
}

func TestInAPageARecordThatWasErasedIsNotContinuedWithoutItsBeginning(t *testing.T) {
	l, safari := inSafari()
	file := begin(t, l, "", Automatic, "live")
	defer file.Close()
	safari.Call("erase")
	if _, err := file.Write([]byte("more")); err == nil || len(list(t, l)) != 0 {
		t.Errorf("got %v, and %+v", err, list(t, l))
	}
}

func TestInAPagePersistenceIsAskedForOnlyOnPurposeAndItsAnswerHeard(t *testing.T) {
	l, safari := inSafari()
	check(t, begin(t, l, "", Automatic, "live").Close())
	if asked := safari.Get("asked").Int(); asked != 0 {
		t.Errorf("a match asked %d times", asked)
	}
	refused := Persist()
	safari.Set("grants", true)
	granted := Persist()
	js.Global().Get("navigator").Delete("storage") // as at a plain http address
	if refused || !granted || Persist() {
		t.Errorf("refused gives %v, granted %v, and not being able to ask %v", refused, granted, Persist())
	}
	Download("My: save", content("a"))
	if got := safari.Get("downloads").Index(0).String(); got != "My%3A save"+record.Extension {
		t.Errorf("the download is %q", got)
	}
}

func TestInAPageSafarisPickerOffersARecord(t *testing.T) {
	_, safari := inSafari()
	safari.Set("file", js.Global().Get("File").New([]any{byteArray(content("a"))}, "duel.ackack"))
	if name, data, err := Choose(); name != "duel.ackack" || !slices.Equal(data, content("a")) || err != nil {
		t.Errorf("got %q, %q, %v", name, data, err)
	}
}

func TestInAPageTheNewestReportOfADesyncWaitsForALaterVisit(t *testing.T) {
	l, _ := inSafari()
	check(t, l.KeepReport("desync-1-tick5.zip", content("Ann's")))
	check(t, l.KeepReport("desync-1-tick5.zip", content("Ann's and Bo's")))
	later := Open("")
	all, err := later.ListAll()
	if err != nil || len(all) != 1 || all[0].Name != "desync-1-tick5" || len(list(t, later)) != 0 {
		t.Fatalf("got %+v, %v", all, err)
	}
	requireContent(t, later, all[0], "Ann's and Bo's")
}
