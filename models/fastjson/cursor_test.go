package fastjson

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

// checkNumber holds a cursor to the standard library: at the end of a text, and where more follows.
func checkNumber(t *testing.T, text string) {
	t.Helper()
	var want *float64
	valid := json.Unmarshal([]byte(text), &want) == nil && want != nil
	for _, tail := range []string{"", ",1234567890"} {
		c := Cursor{Text: []byte(text + tail)}
		got := c.Number()
		c.Next()
		read := !c.Failed && c.At == len(text)
		if read != valid || valid && math.Float64bits(got) != math.Float64bits(*want) {
			t.Errorf("%q is read as %v (%v)", text, got, read)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, text := range []string{
		"", "-", "0", "-0", "-0.0", "01", "1.", ".5", "+1", "1e", "1e+", "1E-2", "1e5e", "1e999", "1e-999", " 2 ", "0x10",
		"1_0", "NaN", "1/", "1:", "9007199254740993", "9007199254740993.001", "4503599627370496.5", "4503599627370497.5",
		"9999999999999999999", "18446744073709551616", "0.000000000000000001", "0.1234567890123456789012",
	} {
		f.Add(text)
	}
	f.Fuzz(checkNumber)
}

func TestNumbersAreRoundedAsStrconvRoundsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		value := random.NormFloat64() * math.Pow10(random.IntN(22)-4)
		checkNumber(t, strconv.FormatFloat(value, 'f', random.IntN(21)-1, 64))
	}
}
