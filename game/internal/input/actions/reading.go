package actions

// The actions that change how a fight is drawn.
const (
	Colours Action = "colours"
	Rings   Action = "range_rings"
)

var readingRows = section(Camera, Anywhere, []Row{
	{
		Action: Colours, Key: "Alt+I", Name: "reading.colours",
		Use: "reading.colours_use", TouchUse: "reading.colours_touch",
	},
	{Action: Rings, Key: "Alt+H", Name: "reading.rings", Use: "reading.rings_use", TouchUse: "reading.rings_touch"},
})
