package widget

// Named is a label whose words are not in the catalogue.
func Named(words string) Label { return Label{ID: words, Text: words} }
