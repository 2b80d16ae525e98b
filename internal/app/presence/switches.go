package presence

import (
	"context"
	"slices"
	"strings"
)

// A switch is a server setting that a teacher turns on or off. These names are stored.
const (
	// Closed keeps out everyone but teachers and the members of classes.
	Closed = "closed"
	// Paused stops all play. Paused followed by a class's ID stops that class.
	Paused = "paused "
)

// IsOn reports whether the named switch, such as [Paused], is enabled.
func (r *Registry) IsOn(name string) bool { return slices.Contains(*r.switches.Load(), name) }

// unsavedPrefix marks a switch whose state may not be in the database yet. While that is so, the
// list of enabled switches also holds the prefix followed by the switch's name, whether the switch
// is on or off. The mark reaches other nodes with the list, and is never stored.
const unsavedPrefix = "unsaved "

// Pauses returns the names of the enabled switches that pause the server or a class.
func (r *Registry) Pauses() []string {
	return slices.DeleteFunc(slices.Clone(*r.switches.Load()), func(name string) bool { return !strings.HasPrefix(name, Paused) })
}

// SetSwitches turns the named switches on or off on all nodes, before they are saved.
// [Registry.SyncSwitches] leaves them that way until the database agrees.
func (r *Registry) SetSwitches(ctx context.Context, names []string, on bool) {
	r.changeSwitches(func(switches []string) []string {
		for _, name := range names {
			switches = withSwitch(withSwitch(switches, name, on), unsavedPrefix+name, true)
		}
		return switches
	})
	r.deliver(Order{Kind: Switch})
	r.shareSwitches(ctx)
}

// SwitchesSaved tells all nodes that a change made by [Registry.SetSwitches] is in the
// database. It also syncs with load, in case this node has missed another node's order.
func (r *Registry) SwitchesSaved(ctx context.Context, names []string, on bool, load func() ([]string, error)) {
	r.changeSwitches(func(switches []string) []string {
		for _, name := range names {
			if slices.Contains(switches, name) == on { // or else the mark belongs to a later change
				switches = withSwitch(switches, unsavedPrefix+name, false)
			}
		}
		return switches
	})
	r.SyncSwitches(load)
	r.shareSwitches(ctx)
}

// changeSwitches replaces the list of switches with what change makes of a copy of it. It calls
// change again if the list is replaced in the meantime.
func (r *Registry) changeSwitches(change func([]string) []string) {
	for {
		before := r.switches.Load()
		after := change(slices.Clone(*before))
		if r.switches.CompareAndSwap(before, &after) {
			return
		}
	}
}

func (r *Registry) shareSwitches(ctx context.Context) {
	r.others.Send(ctx, Order{Kind: Switch, Switches: *r.switches.Load()})
}

// withSwitch adds a name to a list or removes it. It may modify the list.
func withSwitch(switches []string, name string, on bool) []string {
	switches = slices.DeleteFunc(switches, func(other string) bool { return other == name })
	if on {
		return append(switches, name)
	}
	return switches
}

// SyncSwitches replaces the enabled switches with those that load returns, except for
// any whose change is still waiting to be saved. It does nothing if load fails, or if an
// order changes the switches while load runs, since the order is then the newer of the two.
func (r *Registry) SyncSwitches(load func() ([]string, error)) {
	before := r.switches.Load()
	switches, err := load()
	if err != nil {
		return
	}
	for _, mark := range *before {
		name, unsaved := strings.CutPrefix(mark, unsavedPrefix)
		if on := slices.Contains(*before, name); unsaved && on != slices.Contains(switches, name) {
			switches = append(withSwitch(switches, name, on), mark)
		}
	}
	changed := !slices.Equal(slices.Sorted(slices.Values(switches)), slices.Sorted(slices.Values(*before)))
	if changed && r.switches.CompareAndSwap(before, &switches) {
		r.deliver(Order{Kind: Switch})
	}
}

// pausesOf returns the sorted names of the enabled switches that stop a person's play.
func (r *Registry) pausesOf(person Person) (names []string) {
	if person.Teacher {
		return nil
	}
	for _, name := range *r.switches.Load() {
		if classID, isPause := strings.CutPrefix(name, Paused); isPause && (classID == "" || slices.Contains(person.Classes, classID)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// isShutOut reports whether the server is closed to a person.
func (r *Registry) isShutOut(person Person) bool {
	return r.IsOn(Closed) && !person.Teacher && len(person.Classes) == 0
}
