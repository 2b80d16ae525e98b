package cluster

var refreshCall = call[struct{}, struct{}]("levels.refresh")

func (n *Node) serveLevels() error {
	return refreshCall.serve(n, func(struct{}) struct{} {
		_ = n.Library.Refresh() // the library's own watch logs a fault, and tries again
		return struct{}{}
	})
}

// RefreshOthers has the other nodes read the level folder now, and not at their next look.
func (n *Node) RefreshOthers() { refreshCall.askAll(n.ctx, n, answerTime, struct{}{}) }
