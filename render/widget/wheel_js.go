package widget

// wheelUnit turns the pixels that browsers report into notches of the wheel.
const wheelUnit = 1.0 / 100
