package teach

var liveCommands []command
