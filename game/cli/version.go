package cli

// Version is the game's number. The packages carry it in their names.
const Version = "1.0.0"
