package lists

import (
	"slices"
	"strconv"
	"testing"
)

func TestEachFunctionLeavesItsListAlone(t *testing.T) {
	list, even := []int{3, 8, 3, 2}, func(n int) bool { return n%2 == 0 }
	for name, c := range map[string][2][]int{
		"Keep":     {Keep(list, even), {8, 2}},
		"Drop":     {Drop(list, even), {3, 3}},
		"Where":    {Where(list, even), {1, 3}},
		"Distinct": {Distinct(list), {3, 8, 2}},
		"Make":     {Make(3, func(i int) int { return i * i }), {0, 1, 4}},
		"the list": {list, {3, 8, 3, 2}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s is %v, want %v", name, c[0], c[1])
		}
	}
	if first, found := Find(list, even); first != 8 || !found || Count(list, even) != 2 || Every(list, even) || Tally(list)[3] != 2 {
		t.Errorf("Find, Count, Every or Tally is wrong about %v", list)
	}
}

// A column with nil for its texts holds numbers.
func TestNoItemsMapToNil(t *testing.T) {
	if texts := Map([]int{}, strconv.Itoa); texts != nil {
		t.Errorf("got %#v", texts)
	}
}
