package widget

import (
	"image"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font"
	"pgregory.net/rapid"
)

func TestNamesInOtherScriptsHaveInkAtEverySize(t *testing.T) {
	f := newForm(t)
	ink := func(r rune, size float64) []uint8 {
		picture := image.NewAlpha(image.Rect(-10, -60, 70, 20))
		face := f.fonts.face(faceKey{size: size}).(*text.GoXFace).UnsafeInternal()
		(&font.Drawer{Dst: picture, Src: image.White, Face: face}).DrawString(string(r))
		return picture.Pix
	}
	for _, size := range []float64{11, 14, 28, 50} {
		box := ink('😀', size)
		for _, r := range "aЖΩ漢あ한שب" {
			if got := ink(r, size); slices.Max(got) < 128 || slices.Equal(got, box) {
				t.Errorf("%c does not show at %v pixels", r, size)
			}
		}
	}
	if plain, marked := f.Width("e", Body()), f.Width("e\u0301\u200d\ufe0f", Body()); plain != marked {
		t.Errorf("marks widen a letter from %v to %v", plain, marked)
	}
}

func TestArabicJoinsAndRunsLeftWithoutMovingTheWordsAroundIt(t *testing.T) {
	f := newForm(t)
	for line, want := range map[string]string{
		"plain (text) 12":  "plain (text) 12",
		"אבג has left":     "גבא has left",
		"Ping: אב 12 (ג)ד": "Ping: ד(ג) 12 בא",
		"سلام: 5":          "\ufee1\ufefc\ufeb3: 5",
		"ب\u064eي":         "\ufef2\ufe91\u064e",
		"پی\u200cب":        "\ufe8f\ufbfd\ufb58",
	} {
		var got []rune
		for _, l := range f.fonts.shaper.letters(line) {
			got = append(got, l.rune)
		}
		if string(got) != want {
			t.Errorf("%+q shows as %+q, want %+q", line, string(got), want)
		}
	}
}

func TestAnyTextIsCutBetweenCharactersToFit(t *testing.T) {
	f := newForm(t)
	letters := rapid.RuneFrom([]rune("aß ı1(\n\u2028\u200d\u202e\u0301\u064eلابא漢😀"))
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.OneOf(rapid.String(), rapid.StringOf(letters)).Draw(t, "line")
		f.Text(Rect{W: 80}, line, Heading(12))
		if shown := f.Texts()[len(f.Texts())-1]; !utf8.ValidString(shown) || strings.ContainsRune(shown, '\n') {
			t.Errorf("%+q shows as %+q", line, shown)
		}
		if end := f.fitting(line, 80, Body()); !utf8.ValidString(line[:end]) {
			t.Errorf("%+q is cut at byte %d", line, end)
		}
	})
}

func TestALineThatKeepsShowingIsLaidOutOnce(t *testing.T) {
	f := newForm(t)
	steady := f.fonts.run("Mass", f.face(Body()))
	for i := range 3 * maxRuns {
		f.Width(strconv.Itoa(i), Body())
		if f.fonts.run("Mass", f.face(Body())) != steady || len(f.fonts.recent)+len(f.fonts.older) > 2*maxRuns {
			t.Fatalf("after %d other lines it is laid out again, or too many are kept", i)
		}
	}
}

func TestAnInputMethodComposesInPlaceAndFinishesWithinTheLimit(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("ab"), Pressed: []ebiten.Key{ebiten.KeyArrowLeft}})
	f.frame(Input{Composing: "にほん"})
	want := caretPlace{"test.Name", "a", "b"}
	if f.text != "ab" || !slices.Contains(f.Texts(), "aにほんb") || f.caret.place != want {
		t.Errorf("%q shows as %q, with the caret at %+v", f.text, f.Texts(), f.caret.place)
	}
	f.frame(Input{Edits: []Edit{{Text: "日本"}, {Text: "e"}, {Text: "é", Before: 1}}})
	leave := f.over("Go")
	leave.Left, leave.Edits = Button{Down: true, Pressed: true}, []Edit{{Text: "語です"}}
	f.frame(leave)
	if f.text != "a日本é語b" || f.caret != (caret{}) {
		t.Errorf("got %q, with the caret at %+v", f.text, f.caret)
	}
}

func TestWhatTheInputMethodDidIsNotDoneAgainByItsKeys(t *testing.T) {
	c := composer{caret: caret{place: caretPlace{"Name", "né", "!"}}}
	c.commit("n", "", "!")
	in := Input{Typed: []rune("x"), Pressed: []ebiten.Key{ebiten.KeyBackspace, ebiten.KeyEnter}}
	c.deliver(&in, true)
	if want := (Input{Edits: []Edit{{Before: 1}}, Pressed: []ebiten.Key{ebiten.KeyEnter}}); !reflect.DeepEqual(in, want) {
		t.Errorf("got %+v", in)
	}
	in = Input{Typed: []rune("x"), Pressed: []ebiten.Key{ebiten.KeyBackspace}}
	c.deliver(&in, false)
	if len(in.Typed) != 1 || len(in.Pressed) != 1 {
		t.Errorf("without an input method, %+v is left", in)
	}
}

func TestControlTakesWholeWords(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("ab cd ")})
	f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyBackspace}})
	if f.text != "ab " {
		t.Errorf("got %q", f.text)
	}
}

func TestLinesNeverOverlapOnTheSheetWhichStartsAfreshOnceFull(t *testing.T) {
	var p painter
	if err := p.load(); err != nil {
		t.Fatal(err)
	}
	random, restarts := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		lines := make([]textLine, 10)
		for i := range lines {
			lines[i].run = &run{ink: image.Rect(-random.IntN(3), -random.IntN(40), random.IntN(2200), 1+random.IntN(9))}
		}
		before := len(p.text.holds)
		p.text.add(lines)
		restarts += b2i(len(p.text.holds) < before)
		var taken []image.Rectangle
		for r, pen := range p.text.holds {
			at := r.ink.Add(pen)
			if !at.In(p.text.image.Bounds()) || slices.ContainsFunc(taken, at.Overlaps) {
				t.Fatalf("%v is off the sheet, or on one of %v", at, taken)
			}
			taken = append(taken, at)
		}
	}
	if restarts < 10 {
		t.Errorf("the sheet started afresh %d times", restarts)
	}
}
