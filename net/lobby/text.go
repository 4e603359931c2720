package lobby

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	// MaxName is the most characters in a name.
	MaxName = 24
	// maxMarks is how many accents one letter may carry. Piles of them would cover the lines around it.
	maxMarks = 4
)

// CleanName makes any text fit to show as a name: one line of at most [MaxName]
// characters, none of which steers a terminal or the direction of other text.
func CleanName(name string) string {
	if name = cleanText(name, MaxName); outline(name) == "" {
		return "Player"
	}
	return name
}

// CleanLine does the same for a line of at most [MaxLine] characters.
func CleanLine(line string) string { return cleanText(line, MaxLine) }

func cleanText(text string, limit int) string {
	marks := 0
	text = strings.Map(func(r rune) rune {
		switch {
		case !unicode.IsSpace(r) && (unicode.In(r, unicode.Cc, unicode.Bidi_Control) || r == '\ufeff'):
			return -1
		case !unicode.IsMark(r):
			marks = 0
		case marks == maxMarks:
			return -1
		default:
			marks++
		}
		return r
	}, text)
	runes := []rune(strings.Join(strings.Fields(text), " "))
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}

// Each letter of strangers looks like the one at its place in latins, in one case or the other.
const (
	strangers = "авеѕіјкмнорстухαβεζηικμνορτυχ01l|"
	latins    = "abesijkmhopctyxabezhikmnoptyxoiii"
)

// outline is what a reader sees of a name at a glance: no case, nothing invisible, and one letter for all that look alike.
func outline(name string) string {
	alike := []rune(strangers)
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\u2800' || unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		r = unicode.ToLower(r)
		if i := slices.Index(alike, r); i >= 0 {
			return rune(latins[i])
		}
		return r
	}, name)
}

// Distinct returns a name, with a number if it could be mistaken for one of the others.
func Distinct(wish string, others []string) string {
	name := wish
	for n := 2; slices.ContainsFunc(others, func(other string) bool { return outline(other) == outline(name) }); n++ {
		number := " " + strconv.Itoa(n)
		name = cleanText(wish, MaxName-len(number)) + number
	}
	return name
}
