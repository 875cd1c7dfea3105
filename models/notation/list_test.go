package notation

import (
	"slices"
	"testing"
)

func TestParseList(t *testing.T) {
	for text, want := range map[string][]float64{
		"10, 100, 1,000": {10, 100, 1000}, "10 100 1,000": {10, 100, 1000}, "10; 1,000,000": {10, 1e6}, "1,000": {1000},
		"0.5, 2,500, 1,250.5": {0.5, 2500, 1250.5}, "0.5 2,500": {0.5, 2500}, "1,10,100": {1, 10, 100},
		"0,5; 2,500": {0.5, 2.5}, "0,001 1,5": {0.001, 1.5}, "0,5, 1,5": {0.5, 1.5}, "−1, 0,": {-1, 0}, " ": nil,
		"2,500; 3": nil, "1,10, 100": nil, "10,100,1,000": nil, "10, 1 000": nil, "1, two": nil,
	} {
		if got, err := ParseList(text); !slices.Equal(got, want) || (err != nil) != (want == nil && text != " ") {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
}
