package speaker

import "time"

// deviceBuffer is longer in a browser, where mixing shares its thread with
// drawing and the simulation. More is asked for when half of it is left.
const deviceBuffer = 90 * time.Millisecond
