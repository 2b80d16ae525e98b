package presence

import "slices"

// A switch is a server setting that a teacher turns on or off. These names are stored.
const (
	// Closed keeps out everyone but teachers and the members of classes.
	Closed = "closed"
	// Paused stops all play. Paused followed by a class's ID stops that class.
	Paused = "paused "
)

// IsOn reports whether the named switch, such as [Paused], is enabled.
func (r *Registry) IsOn(name string) bool { return slices.Contains(*r.switches.Load(), name) }

// SyncSwitches replaces the enabled switches with those that load returns. It
// does nothing if load fails, or if an order changes the switches while load
// runs, since the order is then the newer of the two.
func (r *Registry) SyncSwitches(load func() ([]string, error)) {
	before := r.switches.Load()
	switches, err := load()
	changed := !slices.Equal(slices.Sorted(slices.Values(switches)), slices.Sorted(slices.Values(*before)))
	if err == nil && changed && r.switches.CompareAndSwap(before, &switches) {
		r.deliver(Order{Kind: Switch})
	}
}

// isPaused reports whether the switches stop a person's play.
func (r *Registry) isPaused(person Person) bool {
	classPaused := func(id string) bool { return r.IsOn(Paused + id) }
	return !person.Teacher && (r.IsOn(Paused) || slices.ContainsFunc(person.Classes, classPaused))
}

// isShutOut reports whether the server is closed to a person.
func (r *Registry) isShutOut(person Person) bool {
	return r.IsOn(Closed) && !person.Teacher && len(person.Classes) == 0
}
