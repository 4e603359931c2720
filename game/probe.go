//go:build !e2e

package game

// probe tells end-to-end tests what the screen shows. Only their builds have it.
func probe(*app) {}
