package actions

// orderRows are the actions about orders that are no row of the table of commands.
var orderRows = section(Orders, InMatch, []Row{})
