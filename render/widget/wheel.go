//go:build !js

package widget

// wheelUnit turns what the platform reports into notches of the wheel.
const wheelUnit = 1
