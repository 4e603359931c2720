// Package e2e tests the built program from outside, with real processes, a real
// browser and a real display. The tests are behind a build tag:
//
//	go test -tags e2e -timeout 30m ./tools/e2e
//
// They need Linux, iproute2 and Chromium, and root or user namespaces: they run
// in a network namespace of their own, so no packet leaves the machine.
package e2e
