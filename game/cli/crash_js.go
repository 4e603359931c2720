package cli

// watchWindow has no work in a browser, where the page shows why the game has ended.
func (*env) watchWindow(*Launch) (ended func(error)) { return func(error) {} }
