package actions

// The actions that change how a fight is drawn.
const (
	Colours Action = "colours"
)

var readingRows = section(Camera, Anywhere, []Row{
	{
		Action: Colours, Key: "Alt+I", Name: "reading.colours",
		Use: "reading.colours_use", TouchUse: "reading.colours_touch",
	},
})
