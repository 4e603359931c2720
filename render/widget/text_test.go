package widget

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestNamesInOtherScriptsHaveInkAtEverySize(t *testing.T) {
	f := newForm(t)
	for _, size := range []float64{11, 14, 28, 50} {
		box := f.fonts.mask(glyph{letter: letter{rune: '😀'}, size: size})
		for _, r := range "aЖΩ漢あ한שب" {
			mask := f.fonts.mask(glyph{letter: letter{rune: r}, size: size})
			if mask == nil || slices.Max(mask.Pix) < 128 || reflect.DeepEqual(mask, box) {
				t.Errorf("%c does not show at %v pixels", r, size)
			}
		}
	}
	if plain, marked := f.Width("e", Body()), f.Width("e\u0301\u200d\ufe0f", Body()); plain != marked {
		t.Errorf("marks widen a letter from %v to %v", plain, marked)
	}
}

func TestArabicJoinsAndRunsLeftWithoutMovingTheWordsAroundIt(t *testing.T) {
	for line, want := range map[string]string{
		"plain (text) 12":  "plain (text) 12",
		"אבג has left":     "גבא has left",
		"Ping: אב 12 (ג)ד": "Ping: ד(ג) 12 בא",
		"سلام: 5":          "\ufee1\ufe8e\ufee0\ufeb3: 5",
		"ب\u064eي":         "\ufef2\ufe91\u064e",
	} {
		var letters []rune
		for _, r := range joined(line) {
			letters = append(letters, r)
		}
		if arrange(letters); string(letters) != want {
			t.Errorf("%+q shows as %+q, want %+q", line, string(letters), want)
		}
	}
}

func TestAnInputMethodComposesInPlaceAndFinishesWithinTheLimit(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("ab"), Pressed: []ebiten.Key{ebiten.KeyArrowLeft}})
	f.frame(Input{Composing: "にほん"})
	if want := (caretPlace{"Name", "a", "b"}); f.text != "ab" || !slices.Contains(f.Texts(), "aにほんb") || f.caret.place != want {
		t.Errorf("%q shows as %q, with the caret at %+v", f.text, f.Texts(), f.caret.place)
	}
	f.frame(Input{Edits: []Edit{{Text: "日本"}, {Text: "e"}, {Text: "é", Before: 1}}})
	leave := f.over("Go")
	leave.Left, leave.Edits = Button{Down: true, Pressed: true}, []Edit{{Text: "語です"}}
	if f.frame(leave); f.text != "a日本é語b" || f.caret != (caret{}) {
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
	if c.deliver(&in, false); len(in.Typed) != 1 || len(in.Pressed) != 1 {
		t.Errorf("without an input method, %+v is left", in)
	}
}

func TestControlTakesWholeWords(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("ab cd ")})
	if f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyBackspace}}); f.text != "ab " {
		t.Errorf("got %q", f.text)
	}
}
