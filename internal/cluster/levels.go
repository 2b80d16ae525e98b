package cluster

import "errors"

var (
	refreshCall   = call[struct{}, struct{}]("levels.refresh")
	publishedCall = call[struct{}, struct{}]("levels.published")
)

func (r *Responder) serveLevels() error {
	return errors.Join(refreshCall.serve(r.node, func(struct{}) struct{} {
		_ = r.local.Library.Refresh() // if this fails, the library's next scan logs the error
		return struct{}{}
	}), publishedCall.serve(r.node, func(struct{}) struct{} {
		r.local.Shelf.Refresh()
		return struct{}{}
	}))
}

// RefreshLevels has the other nodes read the level folder now, without waiting for
// their next scan.
func (n *Node) RefreshLevels() { refreshCall.askAll(n.ctx, n, answerTime, struct{}{}) }

// RefreshPublished has the other nodes read the published levels now.
func (n *Node) RefreshPublished() { publishedCall.askAll(n.ctx, n, answerTime, struct{}{}) }
