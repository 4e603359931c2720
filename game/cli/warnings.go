package cli

// warnings are what a check finds in a file that works, but not as its author is likely to have meant.
type warnings []string

func (l warnings) text() (text string) {
	for _, warning := range l {
		text += "warning: " + warning + "\n"
	}
	return text
}

// warningsField is a list in JSON even when it is empty.
func warningsField(list []string) field { return field{"warnings", append(warnings{}, list...)} }

// warnOf tells a file's warnings, for the commands that have no place for them in their report.
func (e *env) warnOf(file string, list []string) {
	for _, warning := range list {
		e.progress("warning: %s: %s", file, warning)
	}
}
