package teach

var playerCommands []command
