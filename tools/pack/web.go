//go:build !js

package main

func webFiles(w *workshop) ([]file, error) {
	papers, err := w.papers()
	return append(papers, w.site...), err
}
