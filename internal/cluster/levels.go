package cluster

var refreshCall = call[struct{}, struct{}]("levels.refresh")

func (r *Responder) serveLevels() error {
	return refreshCall.serve(r.node, func(struct{}) struct{} {
		_ = r.local.Library.Refresh() // if this fails, the library's next scan logs the error
		return struct{}{}
	})
}

// RefreshLevels has the other nodes read the level folder now, without waiting for
// their next scan.
func (n *Node) RefreshLevels() { refreshCall.askAll(n.ctx, n, answerTime, struct{}{}) }
