package board

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestEveryCommandHasAnIconAndUnitsThatHeedIt(t *testing.T) {
	for _, command := range commands.All {
		if orderIcon(command.Kind) == widget.NoIcon || command.Kind.Spec().Heeds == order.NoUnits {
			t.Errorf("%s has the icon %q, and is %+v", command.Setting, command.Icon, command.Kind.Spec())
		}
		if command.Choice == nil {
			continue
		}
		for _, value := range command.Choice.Values {
			if icon := command.Choice.Option(value).Icon; icon != "" && icons[icon] == widget.NoIcon {
				t.Errorf("a value of %s has the icon %q", command.Setting, icon)
			}
		}
	}
}
