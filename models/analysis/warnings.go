package analysis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"marginalia/models/internal/words"
)

var numberInText = regexp.MustCompile(`\d+(?:[.,]\d+)*(?:e[-+]?\d+)?`)

// A notice is one wording, with the numbers that each fit puts between its words.
type notice struct {
	words, fits []string
	numbers     [][]string
}

// Warnings gathers the fits' warnings, each wording once. One that does not hold for all fits starts with their names.
func (e *Evaluation) Warnings() (messages []string) {
	var notices []*notice
	for _, fit := range e.Fits {
		name, earlier := cmp.Or(fit.Label, fit.Title), len(notices)
		for _, message := range fit.messages() {
			wording := numberInText.Split(message, -1)
			at := slices.IndexFunc(notices[:earlier], func(n *notice) bool {
				return slices.Equal(n.words, wording) && !slices.Contains(n.fits, name)
			})
			if at < 0 {
				at, notices = len(notices), append(notices, &notice{words: wording})
			}
			n := notices[at]
			n.fits, n.numbers = append(n.fits, name), append(n.numbers, numberInText.FindAllString(message, -1))
		}
	}
	for _, n := range notices {
		messages = append(messages, n.text(len(e.Fits)))
	}
	return messages
}

func (n *notice) text(fitsInCell int) string {
	parts, named := []string{n.words[0]}, len(n.fits) < fitsInCell
	for place, after := range n.words[1:] {
		var values []string
		for _, numbers := range n.numbers {
			values = append(values, numbers[place])
		}
		value := values[0]
		if slices.Min(values) != slices.Max(values) {
			value, named = words.List(values)+" respectively", true
		}
		parts = append(parts, value, after)
	}
	if named {
		return words.List(n.fits) + ": " + strings.Join(parts, "")
	}
	return strings.Join(parts, "")
}
