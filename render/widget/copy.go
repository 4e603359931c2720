package widget

// Copy puts text on the system's clipboard.
func (u *UI) Copy(text string) { u.clipping = clipping{copied: text} }
