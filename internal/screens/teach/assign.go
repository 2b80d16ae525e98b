package teach

var assignmentCommands []command
