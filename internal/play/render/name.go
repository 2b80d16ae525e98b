package render

// PlayerName returns a player's name, with a mark if it is their bot that is playing. A name can
// hold neither a space nor a bracket, so no person's name can look like a bot's.
func PlayerName(name string, isBot bool) string {
	if isBot {
		return name + " (bot)"
	}
	return name
}
