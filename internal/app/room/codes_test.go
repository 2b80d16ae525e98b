package room

import "testing"

func TestEverySlotHasCodesForAllItsRooms(t *testing.T) {
	var codes [Slots]int
	var extend func(code string, unused string)
	extend = func(code, unused string) {
		if len(code) == codeLength {
			if !suggestive.MatchString(code) {
				codes[SlotOf(code)]++
			}
			return
		}
		for i := range unused {
			extend(code+unused[i:i+1], unused[:i]+unused[i+1:])
		}
	}
	extend("", codeLetters)
	for slot, count := range codes {
		if count < MaxRoomsInSlot {
			t.Errorf("slot %d has %d codes", slot, count)
		}
	}
}
