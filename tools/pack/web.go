//go:build !js

package main

func webFiles(b *builder) ([]file, error) {
	licences, err := b.licences()
	return append(licences, b.site...), err
}
