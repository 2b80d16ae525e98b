package main

// asOwner has nothing to arrange: a new file inherits its folder's rights.
func (folders) asOwner(act func() error) error { return act() }
