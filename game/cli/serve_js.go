package cli

// serveCommands keeps the server out of the browser build.
func serveCommands() []command { return nil }
