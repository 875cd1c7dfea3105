package notation

import (
	"encoding/json"
	"os"
	"testing"
)

// The scripts are held to the same cases, whose values come from Python's datetime.
func TestDatesAndTimesAreWrittenAsInThePage(t *testing.T) {
	var cases []struct {
		Scale, Text string
		Value       float64
	}
	file, err := os.ReadFile("testdata/typed.json")
	if err == nil {
		err = json.Unmarshal(file, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := map[string]Scale{"date": Dates, "time": Hours}[c.Scale].Typed(c.Value); got != c.Text {
			t.Errorf("got %s, want %s", got, c.Text)
		}
	}
}
