package widget

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unicode has the shapes of the Arabic letters in the letters' own order: for each, the
// lone one, then as far as it has them the final, the initial and the medial.
const (
	firstArabic      = 0x0621
	firstArabicShape = 0xfe80
	arabicShapes     = "122224242444442222444444440000004444444224" // how many each letter has
)

// shapesOf returns an Arabic letter's first shape and how many it has, or for any other none.
func shapesOf(r rune) (first rune, count int) {
	i := int(r) - firstArabic
	if i < 0 || i >= len(arabicShapes) {
		return r, 0
	}
	first = firstArabicShape
	for _, n := range arabicShapes[:i] {
		first += n - '0'
	}
	return first, int(arabicShapes[i] - '0')
}

func isMark(r rune) bool { return r >= 0x300 && unicode.Is(unicode.Mn, r) }

// joined yields the place and the shape of each letter: in Arabic that depends on its neighbours.
func joined(line string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		reaches := false // the letter before can join this one
		for i, r := range line {
			first, count := shapesOf(r)
			if count > 1 {
				next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line[i+utf8.RuneLen(r):], isMark))
				_, nextCount := shapesOf(next)
				r = first + rune(b2i(reaches)+2*b2i(count == 4 && nextCount > 1))
			}
			reaches = count == 4 || reaches && isMark(r)
			if !yield(i, r) {
				return
			}
		}
	}
}

func runsLeft(r rune) bool {
	return r >= 0x590 && unicode.In(r, unicode.Hebrew, unicode.Arabic) && !unicode.IsDigit(r)
}

// arrange puts a line's letters in the order in which they stand from the left. The line as a
// whole runs to the right, so no name can move the words around it.
func arrange(letters []rune) {
	for from := 0; from < len(letters); from++ {
		if !runsLeft(letters[from]) {
			continue
		}
		to := from
		for i := from; i < len(letters) && (runsLeft(letters[i]) || !unicode.IsLetter(letters[i])); i++ {
			if runsLeft(letters[i]) || i == to+1 && isMark(letters[i]) {
				to = i
			}
		}
		mirror(letters[from : to+1])
		from = to
	}
}

// mirror turns a run around, but not its numbers, and leaves each mark after its letter.
func mirror(run []rune) {
	const brackets = "()[]{}<>"
	for i := 0; i < len(run); {
		end := i + 1
		for end < len(run) && (isMark(run[end]) || unicode.IsDigit(run[i]) && unicode.IsDigit(run[end])) {
			end++
		}
		if at := strings.IndexRune(brackets, run[i]); at >= 0 {
			run[i] = rune(brackets[at^1])
		}
		slices.Reverse(run[i:end])
		i = end
	}
	slices.Reverse(run)
}
