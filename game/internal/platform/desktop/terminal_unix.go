//go:build unix

package desktop

// JoinTerminal has work only on Windows.
func JoinTerminal(func() bool) {}

// Alert has work only on Windows. Other systems give every program a standard error.
func Alert(string) {}
