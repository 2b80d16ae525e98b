package presence

// A Reach says whom players meet: in a lobby, in a quick race, in the list of who is online, and by watching.
type Reach string

// The reaches. Each is also the name of a switch, and so is stored.
const (
	Everyone   Reach = "lobby on"
	Classmates Reach = "lobby class"
	Nobody     Reach = "lobby off"
)

// Reaches lists every reach, with the narrowest first.
var Reaches = []Reach{Nobody, Classmates, Everyone}

// ChosenReach returns the reach that a teacher has chosen, or "" if none has. While it is being
// changed two switches are on, and the narrower counts.
func (r *Registry) ChosenReach() Reach {
	for _, reach := range Reaches {
		if r.IsOn(string(reach)) {
			return reach
		}
	}
	return ""
}
