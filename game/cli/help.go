package cli

import (
	"cmp"
	"flag"
	"fmt"
	"strings"
)

func (c command) title() string { return strings.TrimSpace("ackack " + c.name) }

func (c command) help() string {
	synopsis := append([]string{c.title(), "[flags]"}, c.args...)
	if c.bind == nil {
		synopsis[1] = "COMMAND [flags]"
	}
	text := fmt.Sprintf("Usage: %s\n\n%s\n", strings.Join(synopsis, " "), cmp.Or(c.details, c.summary))

	var list string
	for _, other := range commands() {
		if other.bind != nil && strings.HasPrefix(other.title(), c.title()+" ") {
			list += fmt.Sprintf("  %-24s%s\n", strings.Join(append([]string{other.name}, other.args...), " "), other.summary)
		}
	}
	if list != "" {
		text += "\nCommands (each has its own --help):\n" + list
	}

	text += "\nFlags:\n"
	flags, _ := c.flags(new(env))
	flags.VisitAll(func(f *flag.Flag) {
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "0" && !isSwitch(f) {
			usage += " (default " + f.DefValue + ")"
		}
		text += fmt.Sprintf("  %-24s%s\n", "--"+f.Name+" "+value, usage)
	})
	return text + "\nExample:\n  " + strings.ReplaceAll(c.example, "\n", "\n  ") + "\n"
}
