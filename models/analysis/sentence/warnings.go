package sentence

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"marginalia/models"
	"marginalia/models/analysis"
	"marginalia/models/internal/words"
	"marginalia/models/lists"
	"marginalia/models/notebook"
)

var numberInText = regexp.MustCompile(`\d+(?:[.,]\d+)*(?:e[-+]?\d+)?`)

// A notice is one wording, with the numbers that each fit puts between its words.
type notice struct {
	words, fits []string
	numbers     [][]string
}

// Warnings gathers the fits' warnings, each wording once. One that does not hold for all fits starts with their names.
func Warnings(e *analysis.Evaluation) (messages []string) {
	var notices []*notice
	for _, fit := range e.Fits {
		name, earlier := cmp.Or(fit.Label, fit.Title), len(notices)
		for _, message := range messagesOf(fit) {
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
		values := lists.Map(n.numbers, func(numbers []string) string { return numbers[place] })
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

// messagesOf lists a fit's problem, or else its warnings and the classes that have no points.
func messagesOf(f *analysis.Fit) (messages []string) {
	if f.Problem != nil && len(f.Sample.Points) > 0 {
		return []string{f.Problem.Message}
	} else if !f.OK() {
		return nil
	}
	for _, warning := range f.Warnings {
		// The page writes the equation, which loses nothing.
		if warning.Code != models.WarnWeightsLeftOut {
			messages = append(messages, warning.Message)
		}
	}
	for class, name := range f.Data.Classes {
		ofClass := func(p notebook.Point) bool { return p.Class == class }
		if f.Sample.Classified && !slices.ContainsFunc(f.Data.Points, ofClass) {
			messages = append(messages,
				fmt.Sprintf("Class “%s” has no points, so it is never predicted. Add some, or remove it under Data.", name))
		}
	}
	return messages
}
