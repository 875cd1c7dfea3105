package room

import (
	"slices"
	"strings"
	"testing"
)

// The walks edit one thing at a time. After an outage, one post can hold several edits.
func TestSeveralEditsAtOnceKeepEachChoiceItsOwn(t *testing.T) {
	for edit, want := range map[string][]int{
		"Yes,Noo,Maybe > Yes!,No,Perhaps":    {0, 1, 2},
		"Yes,Noo,Maybe > No,Maybe":           {1, 2},
		"Yes,Noo,Maybe > Yes,Never,No,Maybe": {0, -1, 1, 2},
		"Case A,Case B > Case B,Case C":      {1, -1},
		"Yes,No > No,No":                     {0, 1},
		"Yes,No > ,No":                       {0, 1},
		"Yes,No > No,Yes":                    {1, 0},
	} {
		before, now, _ := strings.Cut(edit, " > ")
		if got := origins(strings.Split(before, ","), strings.Split(now, ",")); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", edit, got, want)
		}
	}
}
