package notation

import "testing"

func TestNumber(t *testing.T) {
	for value, want := range map[float64]string{
		0: "0", 0.36149: "0.361", -2.5: "−2.5", 1234.5678: "1235", 999999: "999999", 1e6: "1e6",
		-1.2345e-7: "−1.23e−7", 0.0001: "0.0001", 0.99999: "1",
	} {
		if got := Number(value, 3); got != want {
			t.Errorf("%v: got %s, want %s", value, got, want)
		}
	}
}

func TestCountsAndScores(t *testing.T) {
	for _, c := range [][2]string{
		{Thousands(25000), "25,000"}, {Thousands(1002003), "1,002,003"}, {Score(-0.0001), "0.000"}, {Score(-0.25), "−0.250"},
		{Subscript(12), "₁₂"}, {Clock(9.5, false), "9:30"}, {Clock(9.9999, false), "10:00"}, {Clock(-0.5125, true), "−0:30:45"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
