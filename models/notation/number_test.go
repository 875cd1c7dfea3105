package notation

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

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

func TestAPlainNumberIsItsRoundedValueInFull(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		digits := 1 + random.IntN(17)
		mantissa := []float64{1, 2.5, 9.9999999, 1 + 9*random.Float64()}[random.IntN(4)]
		v := mantissa * math.Pow10(random.IntN(digits+4)-4)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
		if got, want := Number(v, digits), strconv.FormatFloat(rounded, 'f', -1, 64); v < 1e15 && got != want {
			t.Fatalf("%v to %d digits: got %s, want %s", v, digits, got, want)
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
