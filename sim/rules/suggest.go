package rules

import "strings"

// suggestion returns the end of a message that offers the name nearest to a
// mistyped one, or nothing if none is near.
func suggestion(typed string, names []string) string {
	if len(typed) > maxKey {
		return ""
	}
	best, bestEdits := "", len(typed)/3+2
	for _, name := range names {
		if len(name) > maxKey {
			continue
		}
		if n := edits(strings.ToLower(typed), strings.ToLower(name)); n < bestEdits {
			best, bestEdits = name, n
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + quote(best) + "?"
}

// edits returns the Levenshtein distance between a and b.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
