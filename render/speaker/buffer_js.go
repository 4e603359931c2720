package speaker

import (
	"time"

	"github.com/ackack-rts/ackack/assets/sound"
)

// deviceBuffer is long in a browser, where sound shares a thread with the whole
// game. It is 4,096 frames, rounded up: a page served over plain HTTP has only
// the old ScriptProcessor, which throws on a size that is no power of two.
const deviceBuffer = (4096*time.Second + sound.Rate - 1) / sound.Rate
