package canvas

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestShortenedNamesStayApart(t *testing.T) {
	random, style := rand.New(rand.NewPCG(1, 2)), TextStyle{Size: 13}
	words := []string{"measurement", "température", "a", "b", " ", "_", "2019", "2020", "群"}
	for range 3000 {
		names, width := []string{""}, vg.Length(40+random.IntN(120))
		for len(names) < 6 {
			name := names[random.IntN(len(names))]
			for range 1 + random.IntN(4) {
				name += words[random.IntN(len(words))]
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		short := FitApart(names, style, width)
		for i, text := range short {
			if slices.Index(short, text) != i || Width(text, style) > width+1e-9 || strings.ToValidUTF8(text, "") != text {
				t.Fatalf("%q at %v px became %q", names, width, short)
			}
		}
	}
}
