package teach

var levelCommands []command
