package teach

var classCommands []command
