package datadir

// AsOwner only calls act, because on Windows a new file inherits its folder's permissions.
func (Dir) AsOwner(act func() error) error { return act() }
