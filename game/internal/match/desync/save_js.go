package desync

import "syscall/js"

// Downloads says that saving goes through the browser, so it should wait for the player's word.
const Downloads = true

// store offers the one file that holds all reports. A browser asks before a page may download several.
func store(_ string, _ []File, all File) (Saved, error) {
	content := js.Global().Get("Uint8Array").New(len(all.Data))
	js.CopyBytesToJS(content, all.Data)
	blob := js.Global().Get("Blob").New([]any{content}, map[string]any{"type": "application/zip"})
	link := js.Global().Get("document").Call("createElement", "a")
	link.Set("href", js.Global().Get("URL").Call("createObjectURL", blob))
	link.Set("download", all.Name)
	link.Call("click")
	return Saved{Each: []string{all.Name}, All: all.Name}, nil
}
