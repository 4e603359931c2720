package widget

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// form is a screen with one of each control, a row each, driven by input values at a scale of 2.
type form struct {
	*UI
	now     time.Duration
	pressed []string
	text    string
	choice  int
	percent int
	dialog  bool
	more    func() // describes further controls
}

func labelled(words string) Label { return Label{"test." + words, words} }

func newForm(t *testing.T) *form {
	u, err := New()
	if err != nil {
		t.Fatal(err)
	}
	f := &form{UI: u, percent: 50}
	f.frame(Input{})
	return f
}

func (f *form) frame(in Input) {
	f.now += 16 * time.Millisecond
	in.Now = f.now
	f.Begin(in, 2048, 1200, 2)
	rows := Rect{100, 100, 216, 400}
	button := func(r Rect, label string, look Look) {
		if f.Button(r, labelled(label), look) {
			f.pressed = append(f.pressed, label)
		}
	}
	button(rows.CutTop(RowHeight, Gap), "Go", Primary)
	button(rows.CutTop(RowHeight, Gap), "Off", Disabled)
	f.Field(rows.CutTop(RowHeight, Gap), labelled("Name"), &f.text, "", 6)
	levels := Options("Easy", "Normal", "Hard")
	f.choice, _ = f.Choice(rows.CutTop(RowHeight, Gap), labelled("Level"), levels, f.choice, Plain)
	f.Slider(rows.CutTop(RowHeight, Gap), labelled("Volume"), &f.percent)
	if f.more != nil {
		f.more()
	}
	if f.dialog {
		button(f.Dialog(labelled("Sure?"), 300, 200), "Yes", Plain)
		f.dialog = !f.Key(ebiten.KeyEscape)
	}
	f.End()
}

func (f *form) over(name string) Input {
	p := f.Controls()[slices.IndexFunc(f.Controls(), func(c Control) bool { return c.Name() == name })].Rect.Middle()
	return Input{X: 2 * p.X, Y: 2 * p.Y}
}

func (f *form) click(in Input) {
	in.Left = Button{Down: true, Pressed: true, Released: true}
	f.frame(in)
	f.settle()
}

func (f *form) settle() {
	f.frame(Input{})
	f.frame(Input{})
}

func (f *form) keys(keys ...ebiten.Key) {
	for _, key := range keys {
		f.frame(Input{Pressed: []ebiten.Key{key}})
		f.settle()
	}
}

func TestAButtonNeedsPressAndReleaseOnIt(t *testing.T) {
	f := newForm(t)
	on, off := f.over("Go"), Input{}
	for _, gesture := range [][2]Input{{on, off}, {off, on}, {on, on}} {
		gesture[0].Left, gesture[1].Left = Button{Down: true, Pressed: true}, Button{Released: true}
		f.frame(gesture[0])
		f.frame(gesture[1])
	}
	f.click(f.over("Off"))
	if !slices.Equal(f.pressed, []string{"Go"}) {
		t.Errorf("pressed %v", f.pressed)
	}
}

func TestTheKeyboardReachesEveryEnabledControl(t *testing.T) {
	f := newForm(t)
	f.keys(ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyTab)
	f.frame(Input{Typed: []rune("Ann")})
	f.keys(ebiten.KeyArrowDown, ebiten.KeyEnter, ebiten.KeyArrowDown, ebiten.KeyEnter, ebiten.KeyArrowRight)
	f.keys(ebiten.KeyArrowDown, ebiten.KeyArrowLeft, ebiten.KeyTab, ebiten.KeySpace)
	if !slices.Equal(f.pressed, []string{"Go", "Go"}) || f.text != "Ann" || f.choice != 2 || f.percent != 45 {
		t.Errorf("pressed %v, typed %q, chose %d, slid to %d", f.pressed, f.text, f.choice, f.percent)
	}
}

func TestAControlIsKnownByItsIDAndNotByItsWords(t *testing.T) {
	f := newForm(t)
	words, twin := "Go", 0
	f.more = func() {
		if f.Button(Rect{500, 100, 100, RowHeight}, Label{"twin", words}, Plain) {
			f.pressed = append(f.pressed, "twin")
		}
		twin, _ = f.Choice(Rect{500, 200, 100, RowHeight}, labelled("Twins"), Options("Ann", "Ann"), twin, Plain)
	}
	f.settle()
	f.click(Input{X: 1100, Y: 220})
	words = "Los"
	f.keys(ebiten.KeyEnter, ebiten.KeyTab, ebiten.KeyEnter, ebiten.KeyArrowDown, ebiten.KeyEnter)
	if !slices.Equal(f.pressed, []string{"twin", "twin"}) || twin != 1 {
		t.Errorf("pressed %q and chose %d, want the twin twice, and the second Ann", f.pressed, twin)
	}
}

func TestADialogTakesAllInput(t *testing.T) {
	f := newForm(t)
	beneath := f.over("Go")
	f.dialog = true
	f.settle()
	f.click(beneath)
	f.keys(ebiten.KeyTab, ebiten.KeyTab, ebiten.KeyEnter)
	if !f.Covered() {
		t.Error("the window's corner is not covered")
	}
	f.keys(ebiten.KeyEscape)
	f.click(beneath)
	if !slices.Equal(f.pressed, []string{"Yes", "Go"}) {
		t.Errorf("pressed %v", f.pressed)
	}
}

func TestAListPicksOrClosesAndNothingBeneathItHears(t *testing.T) {
	f := newForm(t)
	beneath := f.over("Go")
	f.click(f.over("Level"))
	f.click(f.over("option/Easy")) // over the slider
	f.click(f.over("Level"))
	f.click(f.over("option/Hard"))
	f.click(f.over("Level"))
	f.click(beneath)
	if f.choice != 2 || f.percent != 50 || f.pressed != nil || f.Modal() {
		t.Errorf("chose %d, slid to %d, pressed %v, modal %v", f.choice, f.percent, f.pressed, f.Modal())
	}
}

func TestAFieldEditsCharactersWithinItsLimit(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("Zoë\n戦車xyz")})
	f.keys(ebiten.KeyBackspace, ebiten.KeyArrowLeft, ebiten.KeyBackspace, ebiten.KeyHome, ebiten.KeyDelete)
	if f.text != "oë車" {
		t.Errorf("got %q", f.text)
	}
	f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyA}})
	f.frame(Input{Typed: []rune("Bo")})
	if f.text != "Bo" {
		t.Errorf("typing over it all gave %q", f.text)
	}
}

func TestAFieldPastesOneCleanLineOverItsSelectionAndCuts(t *testing.T) {
	f := newForm(t)
	f.click(f.over("Name"))
	f.frame(Input{Typed: []rune("old")})
	f.frame(Input{Control: true, controlLetter: 'a', Pressed: []ebiten.Key{ebiten.KeyQ}}) // as on a French keyboard
	f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyV}})
	if !f.clipboardRequest.paste {
		t.Error("the clipboard was not asked")
	}
	f.frame(Input{Pasted: " \ufeffé\xff\x1b\r\nb\n"})
	if f.text != "é b" {
		t.Errorf("pasting gave %q", f.text)
	}
	f.frame(Input{Shift: true, Pressed: []ebiten.Key{ebiten.KeyArrowLeft}})
	f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyX}})
	if f.text != "é " || f.clipboardRequest != (clipboardRequest{copied: "b"}) {
		t.Errorf("cutting left %q, and asked for %+v", f.text, f.clipboardRequest)
	}
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	f := newForm(t)
	text := "Cannot open /a/very/long/path/that/has/no/space/in/it/at/all.toml: no such file.\nTry again."
	lines := f.Lines(text, 120, Body())
	letters := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if letters(strings.Join(lines, "")) != letters(text) {
		t.Errorf("got %q", lines)
	}
	for _, line := range lines {
		if f.Width(line, Body()) > 120.5 {
			t.Errorf("%q is too wide", line)
		}
	}
}

func TestScaleLeavesRoomForEveryScreen(t *testing.T) {
	for _, c := range []struct {
		w, h                int
		display, wish, want float64
	}{
		{1024, 600, 1, 1, 1}, {1024, 600, 1, 2, 1}, {1280, 720, 1, 0.75, 0.75}, {1920, 1080, 1, 1, 1.2},
		{2560, 1440, 2, 1, 2}, {3840, 2160, 1, 1, 2.4}, {3840, 2160, 2, 2, 3.6}, {512, 600, 1, 1, 0.5},
	} {
		if got := Scale(c.w, c.h, c.display, c.wish); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestEveryIconHasAShapeOfItsOwn(t *testing.T) {
	var seen []*image.RGBA
	for icon := NoIcon + 1; icon < logoPicture; icon++ {
		picture := icon.paint(iconUnits)
		alike := func(other *image.RGBA) bool { return slices.Equal(other.Pix, picture.Pix) }
		if !slices.Contains(picture.Pix, 255) || slices.ContainsFunc(seen, alike) {
			t.Errorf("icon %d is blank, or like another", icon)
		}
		seen = append(seen, picture)
	}
}
