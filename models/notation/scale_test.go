package notation

import (
	"strings"
	"testing"
)

func TestValuesAreWrittenAsTheyAreTyped(t *testing.T) {
	for want, got := range map[string]string{
		"2021-01-01":       Dates.Typed(2021),
		"2021-07-02 12:00": Dates.Typed(2021.5),
		"-5":               Dates.Typed(-5),
		"8:00":             Hours.Typed(8),
		"26:00:36":         Hours.Typed(26.01),
		"1000":             Log.Typed(3),
		"0.002":            Log.Typed(-2.6989700043360187),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestFormulasHoldForWhatTheAxesShow(t *testing.T) {
	for want, got := range map[string]string{
		"log₁₀ y = 1 + 2 log₁₀ x − 3 (log₁₀ x)²": OnScales("y = 1 + 2 x − 3 x²", Log, Log),
		"y = 2 u, where u = (log₁₀ x − 3)/2":     OnScales("y = 2 u, where u = (x − 3)/2", Log, Plain),
		"y = Σ αᵢ k(log₁₀ xᵢ, log₁₀ x)":          OnScales("y = Σ αᵢ k(xᵢ, x)", Log, Plain),
		"y = 2 x, x in hours":                    OnScales("y = 2 x", Hours, Plain),
		"":                                       OnScales("", Log, Log),
	} {
		if strings.ReplaceAll(got, "\u00a0", " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
